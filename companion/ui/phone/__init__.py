"""The window's side of phones and scoreboards: the codes to scan, and what their pages show."""
