"""Loads and runs one of the shipped networks."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from companion.arrays import Array
from companion.errors import CompanionError
from companion.language import tr
from companion.resources import shipped


def _borrow_cpp_runtime() -> None:
    """onnxruntime needs the Visual C++ runtime. A fresh Windows lacks it, but PySide6 brings its own."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL("msvcp140_1.dll")
        except OSError:
            pyside = find_spec("PySide6")
            for folder in (pyside and pyside.submodule_search_locations) or ():
                os.add_dll_directory(folder)


_borrow_cpp_runtime()
try:
    import onnxruntime
except ImportError as error:
    _ADVICE = (
        "Install Microsoft's Visual C++ Redistributable."
        if sys.platform == "win32"
        else "Install the app again."
    )
    raise CompanionError(f"The library onnxruntime cannot be loaded: {error}. {_ADVICE}") from error

# Windows does not read ORT_DISABLE_TELEMETRY, which companion/__init__.py sets.
onnxruntime.disable_telemetry_events()

_FATAL_ONLY = 4
# A larger batch is no faster, and its layers take megabytes for each image.
_MOST_AT_ONCE = 8


class Model:
    """The network `models/NAME.onnx`, or the one at that path, on one thread."""

    def __init__(self, name: str, path: Path | None = None) -> None:
        self._path = path or shipped("models") / f"{name}.onnx"
        try:
            self._path.open("rb").close()
        except OSError as error:
            raise CompanionError(
                tr(
                    "The model {file} is missing or unreadable ({cause}). Install the app again.",
                    file=self._path,
                    cause=error.strerror,
                )
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Windows come in many sizes, and a plan would be kept for each. The pool of memory stays on: taken
        # from the heap, large layers leave holes that no frame fits, and the process grows.
        options.enable_mem_pattern = False
        options.log_severity_level = _FATAL_ONLY
        try:
            # Given the bytes of the file, a session would keep them beside its own copy of the weights.
            self._session = onnxruntime.InferenceSession(self._path, options, ["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0].name
        except Exception as error:  # onnxruntime's errors share no narrower base class.
            raise self._damaged(error) from error

    def fitted(self, name: str) -> list[float]:
        """Numbers that training fitted to these weights, and stored beside them."""
        try:
            return [float(word) for word in self._session.get_modelmeta().custom_metadata_map[name].split()]
        except (KeyError, ValueError) as error:
            raise self._damaged(error) from error

    def run(self, batch: Array) -> list[Array]:
        if len(batch) > _MOST_AT_ONCE:
            parts = (self.run(batch[at : at + _MOST_AT_ONCE]) for at in range(0, len(batch), _MOST_AT_ONCE))
            return [np.concatenate(output) for output in zip(*parts, strict=True)]
        try:
            outputs: list[Array] = self._session.run(None, {self._input: batch})
        except Exception as error:
            raise self._damaged(error) from error
        if not all(np.isfinite(output).all() for output in outputs):
            raise self._damaged("its answers are not numbers")
        return outputs

    def _damaged(self, cause: object) -> CompanionError:
        return CompanionError(
            tr("The model {file} is damaged ({cause}). Install the app again.", file=self._path, cause=cause)
        )
