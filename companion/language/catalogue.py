"""The gettext catalogues, and which of them is in use. It is English until one is chosen."""

import gettext
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER = Path(__file__).parent / "catalogues"

_current = ENGLISH


def available_languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def current_language() -> str:
    return _current


def set_language(*wishes: str | None) -> str:
    """Takes the first wish that can be met, such as "de" for "de-AT", or else English."""
    global _current
    tags = [wish.replace("-", "_") for wish in wishes if wish]
    codes = (code for tag in tags for code in (tag, tag.partition("_")[0]))
    available = available_languages()
    _current = next((code for code in codes if code in available), ENGLISH)
    return _current


@cache
def read_catalogue(code: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file)


@cache
def translations(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so that a language is one file and nothing has to be built."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, read_catalogue(code))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
