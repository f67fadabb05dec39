"""Draws calibration/lens-sheet.pdf again."""

from companion.calibrate.sheet import write_sheet
from companion.resources import shipped

if __name__ == "__main__":
    write_sheet(shipped("calibration") / "lens-sheet.pdf", overwrite=True)
