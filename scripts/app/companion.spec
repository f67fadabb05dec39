# PyInstaller's recipe. It runs from the repository's root, and provides the names in capitals.
import platform
import sys
from pathlib import Path

from scripts.app import contents
from scripts.app.project import HERE, NAME, ROOT, TITLE, VERSION

work = Path(workpath)
icon = None if sys.platform == "linux" else contents.write_icon(work / "icon.png")
contents.write_licences(work / "licences")

found = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.own_modules(),
    datas=[*contents.own_data(), contents.write_version(work), (str(work / "licences"), "licences")],
    excludes=contents.unused_modules(),
)
if sys.platform == "linux":
    # Copies of these would clash with a newer system's graphics and sound. The .deb depends on them.
    found.exclude_system_libraries()
spoken = contents.languages()
files = [file for file in found.binaries + found.datas if contents.is_wanted(file[0], spoken)]
if sys.platform == "win32":
    files = list({file[0].lower(): file for file in files + contents.cpp_runtime()}.values())
contents.require_voice(file[0] for file in files)
code = PYZ(found.pure)


def executable(name, console):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [executable("companion", console=sys.platform != "darwin")]
if sys.platform == "win32":  # There, a program has a console always or never.
    programs.append(executable(TITLE, console=False))
folder = COLLECT(*programs, files, name=NAME, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=icon,
        version=VERSION,
        bundle_identifier=f"app.{NAME}",
        info_plist={
            "LSMinimumSystemVersion": platform.mac_ver()[0].partition(".")[0] + ".0",
            "CFBundleLocalizations": sorted(spoken),
            "NSHighResolutionCapable": True,
            "NSCameraUsageDescription": "The camera watches the table to referee the game.",
            "NSCameraUseContinuityCameraDeviceType": True,
            "NSLocalNetworkUsageDescription": "A phone on your network can be the camera or a scoreboard.",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{TITLE} game",
                    "CFBundleTypeRole": "Editor",
                    "LSItemContentTypes": [f"app.{NAME}.game"],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"app.{NAME}.game",
                    "UTTypeDescription": f"{TITLE} game",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["companion"]},
                }
            ],
        },
    )
