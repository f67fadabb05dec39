"""`--language`, for the commands that show the window or write a page."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from babel import default_locale

from companion.errors import CompanionError
from companion.language import available_languages, set_language

if TYPE_CHECKING:
    from companion.home.settings import Settings


def _checked(code: str | None) -> str | None:
    if code is not None and code.lower() not in map(str.lower, available_languages()):
        raise CompanionError(f"--language is {code!r}; choose one of {', '.join(available_languages())}.")
    return next((known for known in available_languages() if code and known.lower() == code.lower()), None)


Language: TypeAlias = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(available_languages()),
        callback=_checked,
        help="The language of the window, the voice and the pages. Default: as in the settings.",
        show_default=False,
    ),
]


def use_stored_language(wish: str | None) -> "Settings":
    """The wish, or else the language of the settings or of the environment."""
    from companion.home.settings import Settings, load_settings

    settings = Settings()
    with suppress(CompanionError):  # A page is worth having even where the settings cannot be read.
        settings = load_settings()
    set_language(wish, settings.language, default_locale("LC_MESSAGES"))
    return settings
