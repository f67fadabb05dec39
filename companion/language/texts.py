"""Marks a text for the catalogues, and looks it up."""

import re
from functools import cache
from string import Formatter

from companion.language.catalogue import ENGLISH, current_language, read_catalogue, translations


def tr(text: str, /, **values: object) -> str:
    return _filled(translations(current_language()).gettext(text) if text else "", values)


def tr_n(one: str, many: str, count: int, /, **values: object) -> str:
    """`{count}` in the texts is filled in too."""
    return _filled(translations(current_language()).ngettext(one, many, count), {"count": count} | values)


def tr_in(context: str, text: str, /, **values: object) -> str:
    return _filled(translations(current_language()).pgettext(context, text), values)


def later(text: str, /, **values: object) -> str:
    """Stays English, for `tr` to translate, or for `retold` if there are values."""
    return _filled(text, values)


def later_n(one: str, many: str, count: int, /, **values: object) -> str:
    return _filled(one if count == 1 else many, {"count": count} | values)


def retold(sentence: str) -> str:
    """A sentence that was stored in English, with its values filled in. An unknown one stays as it is."""
    if current_language() == ENGLISH:
        return sentence
    for pattern, forms in _patterns(current_language()):
        if found := pattern.fullmatch(sentence):
            values = found.groupdict()
            if len(forms) == 1:
                return tr(forms[0], **values)
            return tr_n(forms[0], forms[1], int(values.pop("count", 1)), **values)
    return sentence


def _filled(text: str, values: dict[str, object]) -> str:
    return text.format(**values) if values else text


@cache
def _patterns(code: str) -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
    """Those with the most fixed words first, so that "{player} wins!" takes no longer sentence's place."""
    found = []
    for message in read_catalogue(code):
        forms = (message.id,) if isinstance(message.id, str) else tuple(message.id)
        if not message.context:
            found += [(_fixed_length(form), _pattern(form), forms) for form in forms if form]
    return [(pattern, forms) for _, pattern, forms in sorted(found, key=lambda each: -each[0])]


def _fixed_length(text: str) -> int:
    return sum(len(words) for words, *_ in Formatter().parse(text))


def _pattern(text: str) -> re.Pattern[str]:
    pattern = ""
    for words, name, *_ in Formatter().parse(text):
        pattern += re.escape(words)
        if name:
            value = r"\d+" if name == "count" else ".+?"
            pattern += f"(?P={name})" if f"(?P<{name}>" in pattern else f"(?P<{name}>{value})"
    return re.compile(pattern)
