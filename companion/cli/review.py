"""`companion review`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import options, terminal
from companion.cli.languages import Language, use_stored_language
from companion.cli.window import open_window
from companion.errors import CompanionError
from companion.language import set_language


def review(
    log: options.ExistingLog,
    as_json: options.AsJson = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report for a browser.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the turns for a spreadsheet.")
    ] = None,
    in_terminal: Annotated[
        bool, typer.Option("--terminal", help="List the turns in the terminal, as where there is no display.")
    ] = False,
    language: Language = None,
) -> None:
    """Look back on a logged game, in the window or as a report."""
    from companion.cli.commentary import Commentary, standing
    from companion.log.game_log import GameLog
    from companion.review.csv import write_csv
    from companion.review.document import review_document
    from companion.review.files import check_report_path
    from companion.ui.start import Start, has_display

    with GameLog.open(log) as opened:
        # Both are checked first, so that a bad second name does not leave the first file behind.
        for report in filter(None, (html, csv)):
            check_report_path(report, log)
        if html and csv and html.resolve() == csv.resolve():
            raise CompanionError(f"--html and --csv both name {csv}.")
        if html:
            from companion.review.html import write_html

            write_html(opened, html, use_stored_language(language).people)
            set_language()  # What programs read is always in English.
        if csv:
            write_csv(opened, csv)
    terminal.note(*(f"Wrote {report}" for report in (html, csv) if report))
    if as_json:
        terminal.print_json(review_document(opened.game))
    elif in_terminal or not (html or csv or has_display()):
        terminal.say(*Commentary().rest(opened.game), "", *standing(opened.game))
    elif not (html or csv):
        open_window(Start(review=log, language=language))
