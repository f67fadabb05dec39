"""The texts that users see, in their language. Private to the program.

Write whole sentences, as literals, with named places for the values:

    tr("A pair for {player}!", player=name)
    tr_n("{count} card is left.", "{count} cards are left.", len(centre))
    tr_in("button", "Pair")             # where one English word has two meanings
    TITLES = {kind: later("Miss")}      # at import no language is chosen yet: show it with tr(TITLES[kind])
    text = later("Was it {player}?", player=name)   # for a log or JSON: English; show it with retold(text)

A comment that starts with "Translators:" on the line before goes into the catalogues.
"""

from companion.language.catalogue import available_languages, current_language, set_language
from companion.language.formats import date_text, decimal_text, language_name, listed, time_text
from companion.language.texts import later, later_n, retold, tr, tr_in, tr_n

__all__ = [
    "available_languages",
    "current_language",
    "date_text",
    "decimal_text",
    "language_name",
    "later",
    "later_n",
    "listed",
    "retold",
    "set_language",
    "time_text",
    "tr",
    "tr_in",
    "tr_n",
]
