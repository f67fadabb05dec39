"""The report: one HTML file with no scripts, which loads nothing from anywhere."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from companion.cards import FACES
from companion.home.people import ROBOT_LOOK, Person, colour_of, looks_in
from companion.language import current_language, tr
from companion.log.game_log import GameLog
from companion.review import captions, chart, praise, table_map, wording
from companion.review.analysis import analyse
from companion.review.files import write_report
from companion.review.steps import game_steps, stolen_cards


@dataclass(frozen=True)
class Photo:
    jpeg: bytes
    width: int
    height: int
    """Both as it is shown."""
    turned: bool


def write_html(log: GameLog, path: Path, family: Sequence[Person] = ()) -> None:
    write_report(path, render_html(log, family).encode(), log.path)


def render_html(log: GameLog, family: Sequence[Person] = ()) -> str:
    game = log.game
    analysis = analyse(game)
    steps = game_steps(game, analysis)
    cards = {*game.faces, *(card.card for turn in game.turns for card in turn.cards)}
    looks = looks_in(family, game.options).items()
    templates = Environment(
        loader=PackageLoader("companion.review"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["data_url"] = lambda jpeg: f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
    return templates.get_template("report.html").render(
        tr=tr,
        language=current_language().replace("_", "-"),
        colours={name: "robot" if look == ROBOT_LOOK else f"seat{colour_of(look)}" for name, look in looks},
        game=game,
        started=log.started,
        analysis=analysis,
        steps=steps,
        scores=chart.score_chart(steps, game.options.players),
        card_photos={card: photo for card in sorted(cards) if (photo := _card_photo(log, card))},
        table_jpeg=log.table_jpeg,
        playing_cards=FACES,
        words=wording,
        captions=captions,
        praise=praise,
        maps=table_map,
        spread=chart.spread,
        stolen_cards=stolen_cards,
    )


def _card_photo(log: GameLog, card: int) -> Photo | None:
    jpeg, image = log.card_jpeg(card), log.card_photo(card)
    if not jpeg or image is None:
        return None
    height, width = image.shape[:2]
    turned = width > table_map.OBLONG * height
    return Photo(jpeg, height, width, turned) if turned else Photo(jpeg, width, height, turned)
