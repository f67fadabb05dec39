import ast
from importlib.util import resolve_name
from itertools import combinations
from pathlib import Path

import cv2
import pytest

import companion
from companion.rules.options import GameOptions
from companion.simulate.difficulty import ODD_DESIGNS
from companion.simulate.held_out_decks import make_deck
from companion.simulate.scenario import NAMES, Design, Scenario

ROOT = Path(companion.__file__).parent.parent


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def reached_from(paths):
    reached, queue = set(), list(paths)
    while queue:
        for name in set(imports(queue.pop())) - reached:
            reached.add(name)
            stem = ROOT.joinpath(*name.split("."))
            queue += [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]
    return reached


def held_out(names):
    return {name for name in names if name.startswith(("companion.simulate.held_out", "companion.printing"))}


def test_training_cannot_reach_the_held_out_art():
    assert held_out(reached_from([ROOT / "companion/simulate/demo.py"])), "the search finds indirect imports"
    training = [*(ROOT / "companion/training").rglob("*.py"), *ROOT.glob("scripts/train.py")]
    reached = reached_from(training)
    assert "companion.simulate.art.paint" in reached
    assert not held_out(reached)


@pytest.mark.parametrize(
    ("kind", "design"), [(kind, design) for kind, designs in ODD_DESIGNS.items() for design in designs]
)
def test_every_face_differs_from_the_back_and_from_other_faces(kind, design):
    deck = make_deck(Scenario(1, GameOptions(NAMES[:2], kind), 20, design=design))
    sides = {deck.cards[card].face: deck.cards[card].draw() for card in deck.pack(0)} | {"": deck.backs[0]}
    for first, second in combinations(sides.values(), 2):
        assert (cv2.absdiff(first, second).max(axis=2) > 25).mean() > 0.005
    assert all(any(deck.match(card, other) for other in deck.pack(0)) for card in deck.pack(0))
    assert deck.readable == (design not in (Design.UNO, Design.REGIONAL))
