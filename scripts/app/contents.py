"""What goes into the app, and what stays out."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.app.project import HERE, ICON, NAME, PROJECT, ROOT, VERSION

_FOR_DEVELOPERS = {"__pycache__", "benchmark", "training"}
# GNU Readline is under the GPL, and nothing here needs it.
_UNUSED_MODULES = ("readline", "tkinter", "companion.benchmark", "companion.training")
_UNUSED_FILES = re.compile(
    "|".join(
        (
            # Under the GPL: Qt's on-screen keyboard, and one of ReportLab's fonts.
            r"(?i:virtualkeyboard)|DarkGarden",
            r"Qt6?(Pdf|EglF)|plugins/(egldeviceintegrations|generic|tls|networkinformation)/",
            r"plugins/\w+/(lib)?q(pdf|gtk3|eglfs|linuxfb|minimal|vkkhr|vnc|direct2d|texttospeech_mock)",
            r"opengl32sw|^cv2/qt/(plugins|fonts)",
            # The Python module has its own copy of this library.
            r"(^|/)(lib)?onnxruntime\.(dll|so|[\d.]+dylib)",
            # Parts of Windows itself.
            r"^(?i:api-ms-win-|ucrtbase|icuuc\.dll)",
        )
    )
)
_TRANSLATION = re.compile(r"(?:babel/locale-data/|translations/qt\w*?_)([a-z]{2,3})(?:_\w+)?\.(?:dat|qm)$")
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def own_files(root: Path = ROOT) -> Iterator[Path]:
    """Relative to the root. Code, pages, catalogues and pictures alike: none has to be listed anywhere."""
    for folder in ("companion", "models", "calibration"):
        for path in sorted((root / folder).rglob("*")):
            if path.is_file() and not _FOR_DEVELOPERS & set(path.relative_to(root).parts):
                yield path.relative_to(root)


def own_modules(root: Path = ROOT) -> list[str]:
    """All of them, since some are only ever started as a process."""
    code = (path for path in own_files(root) if path.suffix == ".py")
    return [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in code]


def own_data(root: Path = ROOT) -> list[tuple[str, str]]:
    """Each file, and its folder in the app."""
    return [(str(root / path), str(path.parent)) for path in own_files(root) if path.suffix != ".py"]


def languages(root: Path = ROOT) -> set[str]:
    return {"en", *(path.stem.partition("_")[0] for path in own_files(root) if path.suffix == ".po")}


def is_wanted(name: str, spoken: set[str]) -> bool:
    """Of a file that PyInstaller has found, by its name in the app."""
    name = name.replace("\\", "/")
    if translation := _TRANSLATION.search(name):
        return translation[1] in spoken
    return not _UNUSED_FILES.search(name)


def require_voice(names: Iterable[str]) -> None:
    """Without a plug-in the app would start, and only be silent."""
    if not any("plugins/texttospeech/" in name.replace("\\", "/") for name in names):
        sys.exit("PyInstaller found none of Qt's speech plug-ins.")


def cpp_runtime() -> list[tuple[str, str, str]]:
    """PySide6's copy for Windows. PyInstaller takes the first on PATH, which onnxruntime may find too old."""
    return [
        (file.name, str(file.locate()), "BINARY")
        for file in metadata.files("PySide6-Essentials") or ()
        if re.fullmatch(r"(msvcp|vcruntime)140\w*\.dll", file.name)
    ]


def libraries(wanted: Iterable[str] = PROJECT["dependencies"]) -> dict[str, metadata.Distribution]:
    """Those that the program depends on, directly or not."""
    found: dict[str, metadata.Distribution] = {}
    waiting = list(wanted)
    while waiting:
        needed = Requirement(waiting.pop())
        name = canonicalize_name(needed.name)
        if name not in found and (needed.marker is None or needed.marker.evaluate({"extra": ""})):
            found[name] = metadata.distribution(name)
            waiting += found[name].requires or ()
    return found


def unused_modules() -> list[str]:
    """Libraries import whatever they find, so all that is only installed for developers is shut out."""
    ours = {*libraries(), PROJECT["name"]}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and not ours & set(map(canonicalize_name, owners))
    ]
    return [*_UNUSED_MODULES, *(module for module in strangers if "pyi" not in module.lower())]


def write_licences(folder: Path, also: Iterable[str] = ("pyinstaller",)) -> None:
    """`also` names those that leave code in the app without being imported by it."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    texts = {
        NAME: {name: ROOT / name for name in PROJECT["license-files"]},
        "python": {path.name: path for home in homes for path in Path(home).glob("LICENSE*.txt")},
    }
    for name, library in (libraries() | {name: metadata.distribution(name) for name in also}).items():
        files = [
            file for file in library.files or () if _LICENCE.search(file.name) and is_wanted(str(file), set())
        ]
        texts[f"{name}-{library.version}"] = {
            "-".join(file.parts[1:]): Path(str(file.locate())) for file in files if ".py" not in file.suffix
        } or {"METADATA": Path(str(next(f for f in library.files or () if f.name == "METADATA").locate()))}
    for name, files_by_name in texts.items():
        (folder / name).mkdir()
        for file_name, path in files_by_name.items():
            shutil.copyfile(path, folder / name / file_name.replace("/", "-"))


def write_version(folder: Path) -> tuple[str, str]:
    """The record that `--version` reads. pip's own would name the folder that the app was built in."""
    path = folder / "METADATA"
    path.write_text(f"Metadata-Version: 2.1\nName: {PROJECT['name']}\nVersion: {VERSION}\n", encoding="utf-8")
    return str(path), f"{PROJECT['name'].replace('-', '_')}-{VERSION}.dist-info"


def write_icon(path: Path, pixels: int = 1024) -> str:
    """PyInstaller makes each system's own format of a PNG file."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(pixels, pixels))
    if not reader.read().save(str(path)):
        sys.exit(f"{ICON} cannot be drawn: {reader.errorString()}")
    return str(path)
