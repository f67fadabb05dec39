"""Where things lie: outlines of cards, the plane of the table, and how the camera has moved over it."""
