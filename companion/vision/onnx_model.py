"""Loads and runs one of the shipped networks."""

import os

import numpy as np

from companion.arrays import Array
from companion.errors import CompanionError
from companion.resources import shipped

# onnxruntime reads this once, as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_FATAL_ONLY = 4


class Model:
    """The network `models/NAME.onnx`, on one thread."""

    def __init__(self, name: str) -> None:
        self._path = shipped("models") / f"{name}.onnx"
        try:
            weights = self._path.read_bytes()
        except OSError as error:
            raise CompanionError(
                f"The model {self._path} is missing or unreadable ({error.strerror}). Install the app again."
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Windows come in many sizes, and a plan of memory would be kept for each.
        options.enable_mem_pattern = False
        options.log_severity_level = _FATAL_ONLY
        try:
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0].name
        except Exception as error:  # onnxruntime's errors share no narrower base class.
            raise self._damaged(error) from error

    def run(self, batch: Array) -> list[Array]:
        try:
            outputs: list[Array] = self._session.run(None, {self._input: batch})
        except Exception as error:
            raise self._damaged(error) from error
        if not all(np.isfinite(output).all() for output in outputs):
            raise self._damaged("its answers are not numbers")
        return outputs

    def _damaged(self, cause: object) -> CompanionError:
        return CompanionError(f"The model {self._path} is damaged ({cause}). Install the app again.")
