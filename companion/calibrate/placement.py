"""How much table a deal takes, and how high a camera must be to see it."""

import math
from dataclasses import dataclass

from companion.language import tr, tr_n

PLAYING_CARD_CM = (6.3, 8.8)
PICTURE_CARD_CM = (6.0, 6.0)
_GAP_CM = 1.5
# Bare table around the cards, in which arms are seen coming.
_MARGIN_CM = 6.0
# Along the picture's long side. Phones and webcams have between 60 and 75 degrees.
_VIEW_DEGREES = 65
_ASPECT = 16 / 9
# Phones do not focus much closer, and hands need room.
_LOWEST_CM = 40


@dataclass(frozen=True)
class Placement:
    cards: int
    columns: int
    width_cm: float
    depth_cm: float

    @property
    def view_cm(self) -> float:
        """How much table the picture must show along its long side."""
        return max(self.width_cm + 2 * _MARGIN_CM, (self.depth_cm + 2 * _MARGIN_CM) * _ASPECT)

    @property
    def height_cm(self) -> int:
        exact = self.view_cm / 2 / math.tan(math.radians(_VIEW_DEGREES / 2))
        return max(_LOWEST_CM, _rounded_up(exact))

    @property
    def text(self) -> str:
        room = tr_n(
            "{count} card takes about {width} × {depth} cm, in rows of {columns}.",
            "{count} cards take about {width} × {depth} cm, in rows of {columns}.",
            self.cards,
            width=_rounded_up(self.width_cm),
            depth=_rounded_up(self.depth_cm),
            columns=self.columns,
        )
        height = tr(
            "Put the camera about {height} cm above them, with the rows along the picture’s long side.",
            height=self.height_cm,
        )
        return f"{room} {height}"


def placement_for(cards: int, card_cm: tuple[float, float] = PLAYING_CARD_CM) -> Placement:
    """In the rows that let the camera come closest."""

    def in_rows_of(columns: int) -> Placement:
        rows = math.ceil(cards / columns)
        width, depth = columns * (card_cm[0] + _GAP_CM), rows * (card_cm[1] + _GAP_CM)
        return Placement(cards, columns, width - _GAP_CM, depth - _GAP_CM)

    return min(map(in_rows_of, range(1, cards + 1)), key=lambda each: each.view_cm)


def _rounded_up(centimetres: float) -> int:
    return 5 * math.ceil(centimetres / 5)
