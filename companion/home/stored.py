"""A frozen dataclass as a small JSON file with a format version."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from companion.errors import CompanionError
from companion.language import tr

Value = TypeVar("Value")


class DamagedFileError(CompanionError):
    """The file exists, but holds nothing that any version of the program wrote."""


class StoredFormat(Generic[Value]):
    def __init__(self, kind: type[Value], version: int) -> None:
        self._adapter = TypeAdapter(kind)
        self._version = version

    def read(self, path: Path) -> Value | None:
        """The stored value, or None where there is no file."""
        document = self._document(path)
        try:
            return None if document is None else self._adapter.validate_python(document)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(str(part) for part in first["loc"]) or "content"
            cause = first["msg"].removeprefix("Value error, ")
            raise DamagedFileError(
                tr("{path} is damaged: {field}: {cause}.", path=path, field=field, cause=cause)
            ) from None

    def write(self, path: Path, value: Value) -> None:
        """Replaces the file in one step. A newer file stays as it is; a damaged one is kept beside it."""
        document = {"version": self._version, **self._adapter.dump_python(value, mode="json")}
        try:
            try:
                self.read(path)
            except DamagedFileError:
                path.replace(path.with_suffix(".damaged"))
            write_atomically(path, json.dumps(document, indent=2).encode() + b"\n")
        except OSError as error:
            raise CompanionError(
                tr("Cannot save {path}: {cause}.", path=path, cause=error.strerror)
            ) from error

    def _document(self, path: Path) -> dict[str, Any] | None:
        try:
            document = json.loads(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise CompanionError(
                tr("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
            ) from error
        except ValueError:
            raise DamagedFileError(tr("{path} is damaged: it is not JSON.", path=path)) from None
        if not isinstance(document, dict) or not isinstance(document.get("version"), int):
            raise DamagedFileError(tr("{path} is damaged: it has no format version.", path=path))
        if document["version"] > self._version:
            raise CompanionError(
                tr(
                    "{path} was written by a newer Table Companion (format {version}; this one reads up to "
                    "{known}). It was left as it is. Update the program to use it.",
                    path=path,
                    version=document["version"],
                    known=self._version,
                )
            )
        return document


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash or a full disk the file holds either its old content or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
