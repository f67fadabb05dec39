"""`companion cameras`, and the camera that a command uses."""

from companion.cli import terminal
from companion.errors import CompanionError

_WITHOUT_A_CAMERA = "Plug one in, use `--camera phone`, give --camera a video file, or try `companion demo`."


def cameras() -> None:
    """List the cameras, by number and name."""
    from companion.video.cameras import list_cameras

    terminal.say(*[f"{camera.index}  {camera.name}" for camera in list_cameras()] or ["No camera was found."])


def choose_camera(given: str | None, advice: str = _WITHOUT_A_CAMERA) -> str:
    """The given one, checked. By default that of the last game if it is still there, or else the first."""
    from companion.home.settings import load_settings
    from companion.video.addresses import scheme_of
    from companion.video.cameras import list_cameras
    from companion.video.opening import open_source
    from companion.video.phone import PHONE

    if given is not None:
        try:
            open_source(given).close()
        except CompanionError as error:
            raise CompanionError(f"--camera: {error}") from error
        return given
    remembered = load_settings().camera
    names = [camera.name for camera in list_cameras()]
    if remembered and (remembered in (*names, PHONE) or scheme_of(remembered)):
        return remembered
    if not names:
        raise CompanionError(f"No camera was found. {advice}")
    return names[0]
