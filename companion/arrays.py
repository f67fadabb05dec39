"""Names for the arrays that packages hand to each other."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's own annotations do not keep the element type, so a stricter one would only add casts.
Array: TypeAlias = NDArray[Any]
Image: TypeAlias = NDArray[Any]
"""Height × width × 3, uint8, in BGR order."""
Quad: TypeAlias = NDArray[Any]
"""4 × 2, float32: a card's corners in pixels, clockwise on screen."""
