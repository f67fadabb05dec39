"""Reads and writes a log's rows. What the disk will not take waits in memory for the next write."""

import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from companion.errors import CompanionError
from companion.language import tr
from companion.log.calls import join_game, split_game
from companion.log.database import SCHEMA, UPGRADE, reading, snapshot, writing
from companion.log.records import CORRECTIONS, EVENTS, from_json, tagged, to_json
from companion.referee.corrections import Correction
from companion.referee.game import Game
from companion.referee.replay import Scored
from companion.rules.options import GameOptions
from companion.table.events import TableEvent

T = TypeVar("T")
BlobTable: TypeAlias = Literal["card_photos", "table_photos"]
BlobKey: TypeAlias = int | float
_KEY_COLUMNS: Mapping[BlobTable, str] = {"card_photos": "card", "table_photos": "time"}


@dataclass(frozen=True)
class Heading:
    """What is known when a game starts."""

    started: str
    """ISO 8601, with the offset from UTC."""
    options: GameOptions
    source: str
    keep_photos: bool
    deck_name: str | None = None
    """Of the saved deck that names the pictures."""

    @property
    def started_at(self) -> datetime:
        return datetime.fromisoformat(self.started)


class Storage:
    """Not safe for threads: `GameLog` holds the lock."""

    def __init__(self, path: Path, connection: sqlite3.Connection, new: Heading | None = None) -> None:
        self.path = path
        self.warning: str | None = None
        self._connection = connection
        self._unsaved_heading = new
        self._unsaved_rows: list[tuple[str, tuple[str, str]]] = []
        self._unsaved_game: Game | None = None
        self._unsaved_blobs: dict[tuple[BlobTable, BlobKey], bytes] = {}
        self._saved_parts: dict[str, object] = {}
        self._unsaved_scored: Scored | None = None

    def close(self) -> None:
        self.flush()
        self._connection.close()

    def read_heading(self) -> Heading:
        with reading(self.path):
            [(body,)] = self._connection.execute("SELECT body FROM heading").fetchall()
            heading = from_json(Heading, body)
            datetime.fromisoformat(heading.started)
            return heading

    def read_calls(self) -> Game:
        with reading(self.path):
            return join_game(self._call_rows())

    def read_game(self) -> tuple[tuple[TableEvent, ...], tuple[Correction, ...], Game]:
        """All three as of one moment, also while another program writes."""
        with reading(self.path):
            # The rows are parsed afterwards, because a game that is being played waits for this transaction.
            with snapshot(self._connection):
                parts = self._call_rows()
                events, corrections = self._record_rows("events"), self._record_rows("corrections")
            game = join_game(parts)
            self._saved_parts = split_game(game)
            return self._parse(events, EVENTS), self._parse(corrections, CORRECTIONS), game

    def read_scored(self) -> Scored | None:
        with reading(self.path):
            if self._connection.execute("PRAGMA user_version").fetchone() == (1,):
                return None
            row = self._connection.execute("SELECT body FROM scored").fetchone()
            return from_json(Scored, row[0]) if row else None

    def keep_scored(self, scored: Scored) -> None:
        """It is stored with the next game that is written, which also brings the format up to date."""
        self._unsaved_scored = scored

    def read_blob(self, table: BlobTable, key: BlobKey) -> bytes | None:
        if (table, key) in self._unsaved_blobs:
            return self._unsaved_blobs[table, key]
        content = self._value(f"SELECT content FROM {table} WHERE {_KEY_COLUMNS[table]} = ?", key)
        return content if isinstance(content, bytes) else None

    def table_photo_time(self, latest: float) -> float | None:
        times = [key for table, key in self._unsaved_blobs if table == "table_photos"]
        saved = self._value("SELECT max(time) FROM table_photos WHERE time <= ?", latest)
        return max(
            (time for time in (*times, saved) if isinstance(time, float) and time <= latest), default=None
        )

    def table_photo_bytes(self) -> int:
        total = self._value("SELECT sum(length(content)) FROM table_photos")
        return total if isinstance(total, int) else 0

    def write_game(self, events: Iterable[TableEvent], corrections: Iterable[Correction], game: Game) -> None:
        self._unsaved_rows += [("events", tagged(event)) for event in events]
        self._unsaved_rows += [("corrections", tagged(correction)) for correction in corrections]
        self._unsaved_game = game
        self.flush()

    def write_blob(self, table: BlobTable, key: BlobKey, content: bytes) -> None:
        self._unsaved_blobs[table, key] = content
        self.flush()

    def flush(self) -> None:
        """The calls go first and alone: a disk with no room for photos may still have room for them."""
        try:
            if self._unsaved_game is not None:
                self._save_game(self._unsaved_game)
            if self._unsaved_blobs:
                self._save_blobs()
        except sqlite3.Error as error:
            self.warning = self._explain(error)
        else:
            self.warning = None

    def _save_game(self, game: Game) -> None:
        parts = split_game(game)
        with writing(self._connection):
            if self._unsaved_heading is not None:
                for statement in SCHEMA:
                    self._connection.execute(statement)
                self._connection.execute("INSERT INTO heading VALUES (?)", (to_json(self._unsaved_heading),))
            if self._unsaved_scored is not None:
                for statement in (*UPGRADE, "DELETE FROM scored"):
                    self._connection.execute(statement)
                self._connection.execute("INSERT INTO scored VALUES (?)", (to_json(self._unsaved_scored),))
            for table, row in self._unsaved_rows:
                self._connection.execute(f"INSERT INTO {table} (kind, body) VALUES (?, ?)", row)
            self._save_parts(parts, self._saved_parts)
        self._saved_parts, self._unsaved_scored = parts, None
        self._unsaved_heading, self._unsaved_rows, self._unsaved_game = None, [], None

    def _save_parts(self, parts: Mapping[str, object], saved: Mapping[str, object]) -> None:
        gone = [(name,) for name in saved if name not in parts]
        new = ((name, part) for name, part in parts.items() if saved.get(name) is not part)
        changed = [(name, to_json(part)) for name, part in new if saved.get(name) != part]
        self._connection.executemany("DELETE FROM calls WHERE part = ?", gone)
        self._connection.executemany("INSERT OR REPLACE INTO calls VALUES (?, ?)", changed)

    def _save_blobs(self) -> None:
        with writing(self._connection):
            for (table, key), content in self._unsaved_blobs.items():
                self._connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, content))
        self._unsaved_blobs.clear()

    def _call_rows(self) -> dict[str, str]:
        return dict(self._connection.execute("SELECT part, body FROM calls"))

    def _record_rows(self, table: str) -> list[tuple[str, str]]:
        return self._connection.execute(f"SELECT kind, body FROM {table} ORDER BY position").fetchall()

    def _parse(self, rows: list[tuple[str, str]], kinds: Mapping[str, type[T]]) -> tuple[T, ...]:
        if unknown := {kind for kind, _ in rows} - kinds.keys():
            raise CompanionError(
                tr(
                    "The log {path} is damaged, or from a newer version of Table Companion: "
                    "it holds a record of the unknown kind {kind}.",
                    path=self.path,
                    kind=repr(unknown.pop()),
                )
            )
        return tuple(from_json(kinds[kind], body) for kind, body in rows)

    def _value(self, query: str, *arguments: BlobKey) -> object:
        if self._unsaved_heading is not None:  # The file has no tables yet.
            return None
        with reading(self.path):
            rows = self._connection.execute(query, arguments).fetchall()
        return rows[0][0] if rows else None

    def _explain(self, error: sqlite3.Error) -> str:
        # A quota or a limit on file size is reported as a failed write.
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            return tr("The disk is full, so {file} is not up to date.", file=self.path.name)
        return tr("The log {file} cannot be written ({cause}).", file=self.path.name, cause=error)
