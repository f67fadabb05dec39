"""Asking where to save a report."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from companion.errors import CompanionError
from companion.language import later, tr
from companion.log.game_log import GameLog
from companion.review.csv import write_csv, write_json
from companion.review.html import write_html
from companion.ui.looks import family


@dataclass(frozen=True)
class Export:
    name: str
    suffix: str
    write: Callable[[GameLog, Path], None]


EXPORTS = (
    Export(later("Web page (HTML)"), ".html", lambda log, path: write_html(log, path, family())),
    Export(later("Spreadsheet (CSV)"), ".csv", write_csv),
    Export(later("Data (JSON)"), ".json", write_json),
)


def ask_and_export(parent: QWidget, log: GameLog, export: Export) -> Path | None:
    """The file that was written, or None if the user thought better of it."""
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    offer = (
        documents if documents.is_dir() else Path.home()
    ) / f"game-{log.started:%Y-%m-%d-%H%M}{export.suffix}"
    chosen, _ = QFileDialog.getSaveFileName(
        parent, tr("Export the game"), str(offer), f"{tr(export.name)} (*{export.suffix})"
    )
    if not chosen:
        return None
    path = Path(chosen)
    if not path.suffix:
        path = path.with_suffix(export.suffix)
        # The dialog asked about replacing the name as it was typed, and not about this one.
        if path.exists():
            raise CompanionError(
                tr("{path} exists already. Choose it by its full name to replace it.", path=path)
            )
    export.write(log, path)
    return path
