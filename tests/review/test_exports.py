import csv
import errno
import json
import os
from html.parser import HTMLParser
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.language import set_language
from companion.log.game_log import GameLog
from companion.review.csv import write_csv, write_json
from companion.review.document import review_document
from companion.review.html import write_html
from tests.review.games import GAMES, Table, memory

WRITERS = (write_html, write_csv, write_json)


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.links: list[str] = []
        self.text = ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def export(table: Table, write, folder: Path, photos: bool = True) -> Path:
    with GameLog.open(table.write(folder / f"{write.__name__}.companion", photos)) as log:
        write(log, folder / write.__name__)
    return folder / write.__name__


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("photos", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_game_exports_all_its_turns(name, photos, tmp_path):
    table = GAMES[name]()
    turns = table.game.turns
    page = Page(export(table, write_html, tmp_path, photos))
    assert all(f"Turn {turn.number} of {len(turns)}" in page.text for turn in turns)
    assert page.tags.count("img") == (sum(bool(turn.cards) for turn in turns) if photos else 0)
    assert all(link.startswith(("data:image/jpeg;base64,", "#")) for link in page.links)
    assert [row["player"] for row in rows(export(table, write_csv, tmp_path))] == [
        turn.player for turn in turns
    ]
    assert json.loads(export(table, write_json, tmp_path).read_bytes()) == review_document(table.game)


def test_names_stay_text_in_html(tmp_path):
    page = Page(export(memory(["<script>x</script>", '"><b>&amp;']), write_html, tmp_path))
    assert not {"script", "b"} & set(page.tags)
    assert '<script>x</script> and "><b>&amp; share the win!' in page.text


@pytest.mark.parametrize("name", ["=1+1", "+Max", "-Max", "@Max"])
def test_names_stay_text_in_spreadsheets(name, tmp_path):
    path = export(memory([name, "Zoë;=2"]), write_csv, tmp_path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["player"] for row in rows(path)[:2]] == [f"'{name}", "Zoë;=2"]
    assert rows(path)[-1][f"score {name}"] == "2"


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("game.companion", "game log"),
        ("other.companion", "game log"),
        ("game.companion-journal", "game log"),
        ("missing/report", "does not exist"),
        (".", "a folder"),
    ],
)
def test_a_bad_target_is_refused_and_nothing_changes(write, target, cause, tmp_path):
    paths = [memory().write(tmp_path / f"{name}.companion") for name in ("game", "other")]
    before = {path: path.read_bytes() for path in paths}
    with GameLog.open(paths[0]) as log, pytest.raises(CompanionError, match=cause):
        write(log, tmp_path / target)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_full_disk_leaves_the_earlier_report(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    report, path = tmp_path / "report.html", memory().write(tmp_path / "game.companion")
    report.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with GameLog.open(path) as log, pytest.raises(CompanionError, match=r"report\.html: No space"):
        write_html(log, report)
    assert report.read_text() == "earlier"
    assert set(tmp_path.iterdir()) == {report, path}


def test_what_programs_read_is_the_same_in_every_language(tmp_path):
    def exported(code):
        set_language(code)
        write_csv(log, tmp_path / "turns.csv")
        return (tmp_path / "turns.csv").read_bytes(), review_document(log.game)

    table = memory()
    with GameLog.open(table.write(tmp_path / "game.companion", True)) as log:
        assert exported("hu") == exported("en")
