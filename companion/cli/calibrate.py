"""`companion calibrate`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import options, terminal
from companion.cli.cameras import choose_camera
from companion.errors import CompanionError

_WHICH_CAMERA = "Plug it in, or name it with --camera."


def calibrate(
    photos: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PHOTO...]", help="Photos of the sheet, to use instead of the live picture."),
    ] = None,
    camera: options.Camera = None,
    sheet: Annotated[Path | None, typer.Option(metavar="FILE", help="Only write the sheet to print.")] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Forget what was measured for this camera.")
    ] = False,
) -> None:
    """Measure a wide lens's distortion. Most cameras do not need it.

    Print the sheet, run this, and show the sheet to the camera in many places and at several slants.
    """
    from companion.calibrate.sheet import write_sheet
    from companion.pipeline.calibrating import calibrate_camera, forget_lens

    if len(tasks := options.given({"--sheet": sheet, "--forget": forget, "PHOTO": photos or None})) > 1:
        raise CompanionError(f"{' and '.join(tasks)} cannot be combined.")
    if sheet is not None:
        write_sheet(sheet)
        terminal.say(f"Wrote {sheet}. Print it, and keep it flat.")
        return
    # Photos and --forget need only the camera's name: it need not be plugged in.
    spec = camera if camera is not None and (photos or forget) else choose_camera(camera, _WHICH_CAMERA)
    if forget:
        terminal.say(f"The lens of {forget_lens(spec)} is forgotten.")
    else:
        terminal.say(calibrate_camera(spec, photos or (), terminal.note).summary)
