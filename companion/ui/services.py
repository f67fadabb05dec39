"""What the pages share."""

from dataclasses import dataclass

from companion.ui.background import Errands
from companion.ui.preferences import Preferences
from companion.ui.speech.voice import Voice
from companion.ui.start import Demo, PrintDeck


@dataclass(frozen=True)
class Services:
    errands: Errands
    preferences: Preferences
    voice: Voice
    demo: Demo
    print_deck: PrintDeck
