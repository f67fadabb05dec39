"""Lists, numbers and dates as the language writes them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from babel import Locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal

from companion.language.catalogue import ENGLISH, current_language


def listed(names: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    """ "Ann, Ben and Cy"."""
    return format_list(list(names), style, _locale())


def decimal_text(number: float, places: int = 1) -> str:
    return format_decimal(number, f"0.{'0' * places}", _locale())


def date_text(moment: datetime, length: Literal["medium", "long", "full"] = "long") -> str:
    return format_date(moment, length, _locale())


def time_text(moment: datetime) -> str:
    return format_time(moment.time(), "short", locale=_locale())


def language_name(code: str) -> str:
    """In that language itself, so that its speakers find it."""
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


def _locale() -> str:
    return "en_GB" if current_language() == ENGLISH else current_language()
