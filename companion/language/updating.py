"""Brings the catalogues up to date with the source: `python -m companion.language.updating [NEW_CODE]`."""

import ast
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from companion.language.catalogue import ENGLISH, FOLDER, available_languages, read_catalogue

_PACKAGE = Path(__file__).parents[1]
_PROJECT = "Table Companion"
_MARKS: dict[str, Any] = {
    "tr": None,
    "later": None,
    "tr_n": (1, 2),
    "later_n": (1, 2),
    "tr_in": ((1, "c"), 2),
}
_NOTE = "# Translators: "


def marked_texts() -> Catalog:
    """Every text that the source and the templates mark."""
    methods: list[Any] = [("**.py", _marks_in_python), ("**/templates/*.html", "jinja2.ext:babel_extract")]
    options = {pattern: {"silent": "false"} for pattern, _ in methods}
    template = Catalog(project=_PROJECT)
    for file, _, text, notes, context in extract_from_dir(_PACKAGE, methods, options, _MARKS):
        template.add(text, locations=[(Path(file).as_posix(), 0)], auto_comments=notes, context=context)
    return template


def _marks_in_python(
    file: IO[bytes], marks: Collection[str], comment_tags: object, options: object
) -> Iterator[tuple[int, str, tuple[object, ...], list[str]]]:
    """Babel's own reader overlooks a mark inside an f-string before Python 3.12."""
    source = file.read().decode()
    nodes, lines = list(ast.walk(ast.parse(source))), ["", *source.splitlines()]
    notes = {
        inner: [before.removeprefix(_NOTE)]
        for node in nodes
        if isinstance(node, ast.stmt) and (before := lines[node.lineno - 1].strip()).startswith(_NOTE)
        for inner in ast.walk(node)
    }
    calls = (node for node in nodes if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in marks:
            texts = tuple(each.value if isinstance(each, ast.Constant) else None for each in call.args)
            yield call.lineno, call.func.id, texts, notes.get(call, [])


def is_translated(message: Message) -> bool:
    forms = (message.string,) if isinstance(message.string, str) else message.string or ("",)
    return all(forms) and not message.fuzzy


def update(new_codes: list[str]) -> None:
    template = marked_texts()
    catalogues = {code: Catalog(code, project=_PROJECT, fuzzy=False) for code in new_codes}
    catalogues |= {code: read_catalogue(code) for code in available_languages() if code != ENGLISH}
    for code, catalogue in catalogues.items():
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with (FOLDER / f"{code}.po").open("wb") as file:
            write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
        missing = sum(not is_translated(message) for message in catalogue)
        print(f"{code}: {len(catalogue)} texts, {missing} to translate")


if __name__ == "__main__":
    update(sys.argv[1:])
