"""Brings the catalogues up to date with the source: `python -m companion.language.updating [NEW_CODE]`."""

import sys
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from companion.language.catalogue import ENGLISH, FOLDER, available_languages, read_catalogue

_PACKAGE = Path(__file__).parents[1]
_METHODS = [("**.py", "python"), ("**/templates/*.html", "jinja2.ext:babel_extract")]


def marked_texts() -> Catalog:
    """Every text that the source and the templates mark."""
    template = Catalog(project="Table Companion")
    for file, _, text, comments, context in extract_from_dir(
        _PACKAGE,
        _METHODS,
        {pattern: {"silent": "false"} for pattern, _ in _METHODS},
        keywords={"tr": None, "later": None, "tr_n": (1, 2), "later_n": (1, 2), "tr_in": ((1, "c"), 2)},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        template.add(text, locations=[(Path(file).as_posix(), 0)], auto_comments=comments, context=context)
    return template


def is_translated(message: Message) -> bool:
    forms = (message.string,) if isinstance(message.string, str) else message.string or ("",)
    return all(forms) and not message.fuzzy


def update(new_codes: list[str]) -> None:
    template = marked_texts()
    catalogues = {code: Catalog(code, project="Table Companion", fuzzy=False) for code in new_codes}
    catalogues |= {code: read_catalogue(code) for code in available_languages() if code != ENGLISH}
    FOLDER.mkdir(exist_ok=True)
    for code, catalogue in catalogues.items():
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with (FOLDER / f"{code}.po").open("wb") as file:
            write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
        missing = sum(not is_translated(message) for message in catalogue)
        print(f"{code}: {len(catalogue)} texts, {missing} to translate")


if __name__ == "__main__":
    update(sys.argv[1:])
