"""Art from Debian's packages, used for training only."""

import struct
import subprocess
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.cards import RANKS, SUITS
from companion.errors import CompanionError
from companion.simulate.art.paint import blend, filled, resized
from companion.training.clipart import clipart

PACKAGES = (
    "gnome-cards-data librsvg2-bin tuxpaint-stamps-default gimp-data mate-backgrounds fonts-dejavu "
    "fonts-liberation fonts-freefont-ttf fonts-urw-base35 fonts-roboto-slab fonts-open-sans fonts-sil-charis "
    "fonts-oldstandard openclipart-png"
)
SHARE = Path("/usr/share")
CARD = (160, 224)

ANGLO = ("anglo", "anglo_bitmap", "anglo_modern", "anglo_poker", "tigullio")
PARIS = ("ancient_french", "bellot", "paris")
OTHER = (
    *("atlasnye", "atlasnye_skat", "berlin", "dondorf", "guyenne-classic", "lattmann", "neoclassical"),
    *("orell", "plastic", "rheinland", "slavic_costumes", "tarocco"),
)
NOVELTY = ("ornamental", "simplistic", "tango", "tango_nuevo")
"""Decks that count as whole cards, but whose parts do not stand where they can be cut out."""
FONTS = (
    *("DejaVuS*", "LiberationS*", "LiberationMono*", "FreeS*", "FreeMonoBold*", "C059*", "Nimbus*", "P052*"),
    *("URW*", "RobotoSlab*", "OpenSans*", "CharisSIL*", "OldStandard*"),
)


class Library:
    """Loads each kind of art on first use, keeping rasterised decks under `work`."""

    def __init__(self, work: Path) -> None:
        self._sheets = work / "sheets"

    @cached_property
    def decks(self) -> dict[str, dict[str, Image]]:
        """For each deck, its cards on white by face, with "joker", "red joker" and "back"."""
        return {name: self._deck(name) for name in ANGLO + PARIS + OTHER + NOVELTY}

    @cached_property
    def swiss_faces(self) -> list[Image]:
        """Acorns, bells, roses and shields."""
        deck = self._deck("swiss-xvii")
        return [deck[rank + suit] for rank in RANKS for suit in SUITS]

    @cached_property
    def stamps(self) -> list[Array]:
        """BGRA pictures of animals and things."""
        stamps = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in _files("tuxpaint/stamps", "*.png"))
        return [
            _at_most(stamp, 128)
            for stamp in stamps
            if stamp is not None and stamp.shape[2:] == (4,) and stamp.dtype == np.uint8
        ] + clipart(held_out=False)

    @cached_property
    def textures(self) -> list[Image]:
        """Small tileable patterns: wood, stone, cloth."""
        return [_gimp_pattern(path.read_bytes()) for path in _files("gimp", "*.pat")]

    @cached_property
    def photos(self) -> list[Image]:
        photos = (
            cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_4) for path in _files("backgrounds/mate", "*.jpg")
        )
        return [_at_most(photo, 640) for photo in photos if photo is not None]

    @cached_property
    def fonts(self) -> list[Path]:
        unfit = ("Italic", "Oblique", "BdIta", "Light", "Thin")
        return [
            path
            for path in _files("fonts", "*.[ot]tf")
            if any(path.match(name) for name in FONTS) and not any(word in path.name for word in unfit)
        ]

    def _deck(self, name: str) -> dict[str, Image]:
        width, height = CARD
        path = self._sheets / f"{name}.png"
        if not path.exists():
            source = _files("aisleriot/cards", f"{name}.svgz")[0]
            command = ["rsvg-convert", "-w", str(13 * width), "-h", str(5 * height), str(source)]
            self._sheets.mkdir(parents=True, exist_ok=True)
            path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
        sheet = np.asarray(cv2.imread(str(path), cv2.IMREAD_UNCHANGED))
        flat = blend(filled((13 * width, 5 * height), (255, 255, 255)), sheet[..., :3].copy(), sheet[..., 3])
        rows = [[rank + suit for rank in RANKS] for suit in SUITS] + [["joker", "red joker", "back"]]
        # The sheets outline each card in black; real cards have no such line.
        return {
            face: resized(
                flat[row * height : (row + 1) * height, at * width : (at + 1) * width][3:-3, 3:-3], CARD
            )
            for row, faces in enumerate(rows)
            for at, face in enumerate(faces)
        }


def _files(folder: str, pattern: str) -> list[Path]:
    paths = sorted((SHARE / folder).rglob(pattern))
    if not paths:
        raise CompanionError(f"No {pattern} in {SHARE / folder}. Training needs: apt-get install {PACKAGES}")
    return paths


def _at_most(image: Array, side: int) -> Array:
    scale = min(side / max(image.shape[:2]), 1)
    return resized(image, (int(image.shape[1] * scale), int(image.shape[0] * scale)))


def _gimp_pattern(data: bytes) -> Image:
    header, _, width, height, depth = struct.unpack(">5I", data[:20])
    pixels = np.frombuffer(data, np.uint8, width * height * depth, header).reshape(height, width, depth)
    return np.ascontiguousarray(pixels[..., [2, 1, 0] if depth > 2 else [0, 0, 0]])
