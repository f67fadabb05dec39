"""Collects views of the sheet from all over the picture, and fits a lens to them."""

import cv2
import numpy as np

from companion.arrays import Array
from companion.calibrate.lens import Lens
from companion.calibrate.sheet import SheetView
from companion.errors import CompanionError

MIN_VIEWS = 3
GOOD_VIEWS = 8
# As shares of the picture's width: a view adds something if the sheet has moved this far from every other,
# and a flat sheet that is sharp fits this well.
_NEW_VIEW_SHARE = 0.05
_MAX_ERROR_SHARE = 0.0015
_REGIONS = (
    ("top left", "top", "top right"),
    ("left", "middle", "right"),
    ("bottom left", "bottom", "bottom right"),
)
# The outer fifths, where the bending is.
_REGION_BORDERS = (0.2, 0.8)
# A fit from the middle alone can be wildly wrong at the rim.
_MAX_MISSING_REGIONS = 4
# A few hand-held views cannot fix more than the focal length and two radial terms.
_FLAGS = (
    cv2.CALIB_USE_INTRINSIC_GUESS
    | cv2.CALIB_FIX_ASPECT_RATIO
    | cv2.CALIB_FIX_PRINCIPAL_POINT
    | cv2.CALIB_ZERO_TANGENT_DIST
    | cv2.CALIB_FIX_K3
)


class LensSurvey:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.views: list[SheetView] = []

    @property
    def missing_regions(self) -> list[str]:
        """The parts of the picture where the sheet has not been."""
        cells = (np.digitize(view.in_picture / self.size, _REGION_BORDERS).tolist() for view in self.views)
        seen = {_REGIONS[row][column] for view in cells for column, row in view}
        return [name for row in _REGIONS for name in row if name not in seen]

    @property
    def is_complete(self) -> bool:
        return len(self.views) >= GOOD_VIEWS and not self.missing_regions

    def add(self, view: SheetView) -> bool:
        """False for a view that is much like an earlier one."""
        is_new = all(shift_pixels(view, old) > _NEW_VIEW_SHARE * self.size[0] for old in self.views)
        if is_new:
            self.views.append(view)
        return is_new

    def fit(self) -> Lens:
        if len(self.views) < MIN_VIEWS:
            raise CompanionError(
                f"The lens sheet was found in {len(self.views)} different places, and {MIN_VIEWS} are the "
                "least. Show it flat, close and well lit, in the middle and in each corner of the picture."
            )
        missing = self.missing_regions
        if len(missing) > _MAX_MISSING_REGIONS:
            raise CompanionError(f"The lens sheet must also be seen near the edges: {', '.join(missing)}.")
        lens = self._best_fit()
        if lens is None or lens.error_pixels > _MAX_ERROR_SHARE * self.size[0] or lens.folds:
            raise CompanionError(
                "These views of the lens sheet do not agree on one lens. Keep the sheet flat and still, "
                "tilt it a little in some views, and take it right into the corners of the picture."
            )
        return lens

    def _best_fit(self) -> Lens | None:
        width, height = self.size
        centre = (width - 1) / 2, (height - 1) / 2
        guess: Array = np.array([[max(self.size), 0, centre[0]], [0, max(self.size), centre[1]], [0, 0, 1]])
        on_sheet, in_picture = (
            [view.on_sheet_mm for view in self.views],
            [view.in_picture for view in self.views],
        )
        try:
            error, matrix, terms, _, _ = cv2.calibrateCamera(
                on_sheet, in_picture, self.size, guess, np.zeros(5), flags=_FLAGS
            )
            first, second = terms.ravel()[:2].tolist()
            return Lens(self.size, float(matrix[0, 0]), centre, (first, second), float(error))
        except (cv2.error, ValueError):
            return None


def shift_pixels(one: SheetView, other: SheetView) -> float:
    """How far the corners that both views show lie apart, on average."""
    _, here, there = np.intersect1d(one.ids, other.ids, return_indices=True)
    if len(here) == 0:
        return np.inf
    return float(np.linalg.norm(one.in_picture[here] - other.in_picture[there], axis=1).mean())
