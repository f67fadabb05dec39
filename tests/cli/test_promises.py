"""Programs that were written against the manual of release 0.1.0 keep working.

The command lines, signatures and keys here are that manual's. Add to them after a release; change none.
"""

import inspect
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import companion
from companion.home.decks import save_deck
from companion.log.game_log import GameLog
from companion.rules.options import GameKind, GameOptions
from companion.table.events import Look, Taken, TurnedDown, TurnedUp
from companion.video.cameras import Camera
from tests.log.played import OPTIONS, deal, record, turn
from tests.log.sample_game import place, plain_photo

SAMPLES = Path(__file__).parents[1] / "samples"
REQUIRED = inspect.Parameter.empty
GAME_OPTIONS = [
    *(f"--match {rule}" for rule in ("rank", "colour", "zebra", "identical", "players")),
    "--game memory --players Ann,Ben --no-extra-turn Ann",
    "--game pictures --no-extra-turn all",
    "--game extreme --success-plays-again",
    "--deck Zoo",
    "--log new.log --no-photos",
]
CORRECTIONS = [
    "--turn 1 --result pair",
    "--turn 2 --result miss --json",
    "--turn 3 --player Ann",
    "--turn 1 --card 2 --face QS",
    "--turn 3 --confirm",
    "--turn 3 --remove",
    "--add miss --turn 2 --player Ben",
    "--whose-turn Ben",
    "--deck pictures",
    "--deck standard",
    "--pause",
    "--unpause",
    "--end-round",
    "--undo",
    "--redo",
]
OTHER_COMMANDS = [
    "",
    "--version",
    "cameras",
    *(f"demo --game {game}" for game in ("memory", "pictures", "extreme")),
    "play --camera 0 --quit-when-done",
    "play --camera Overhead",
    "play --resume game.log --camera table.avi",
    "review game.log",
    "review game.log --terminal",
    "review game.log --json --html game.html --csv game.csv",
    "calibrate --sheet sheet.pdf",
]
FLAGS_OF_SLOW_COMMANDS = {
    "demo": ("--terminal", "--json", "--log"),
    "calibrate": ("--camera", "--forget", "PHOTO"),
    "print-deck": ("FILE", "--paper", "a4", "letter"),
}
NUMBER = (int, float)
GAME = {
    "game": str,
    "match": str,
    "players": [str],
    "finished": bool,
    "winners": list,
    "fouls": list,
    "rounds": [{"scores": dict, "winners": list, "turns": list}],
}
TURN = {
    "number": int,
    "player": str,
    "result": str,
    "called": NUMBER,
    "cards": [{"face": str, "at": [NUMBER]}],
}


def fits(value, shape):
    """A shape is a type, a dict of the keys that must be there, or a list of one shape for all items."""
    if isinstance(shape, dict):
        return all(key in value and fits(value[key], inner) for key, inner in shape.items())
    if isinstance(shape, list):
        return isinstance(value, list) and bool(value) and all(fits(item, shape[0]) for item in value)
    return isinstance(value, shape)


def turns(document):
    return [each for round_ in document["rounds"] for each in round_["turns"]]


@pytest.mark.parametrize(
    ("function", "positional", "named"),
    [
        (
            "referee_video",
            {"video": REQUIRED, "players": ("Player 1", "Player 2")},
            {"game": "memory", "match": "rank", "no_extra_turn": (), "success_plays_again": False}
            | {"deck": None, "log": None, "keep_photos": True},
        ),
        ("scan_photos", {"photos": REQUIRED}, {"deck": "standard"}),
        ("read_log", {"log": REQUIRED}, {}),
    ],
)
def test_the_functions_take_their_arguments_with_the_same_defaults(function, positional, named):
    signature = inspect.signature(getattr(companion, function))
    assert list(signature.bind(*positional, **named).arguments) == [*positional, *named]
    signature.bind(**positional, **named)
    defaults = {name: parameter.default for name, parameter in signature.parameters.items()}
    assert defaults.items() >= (positional | named).items()


def test_bad_input_is_a_companion_error_and_status_2(run):
    with pytest.raises(companion.CompanionError, match="nowhere"):
        companion.read_log("nowhere")
    assert run("review", "nowhere", "--json").status == 2


@pytest.mark.parametrize("flags", GAME_OPTIONS)
def test_play_and_referee_take_the_game_options(run, windows, empty_table, flags):
    save_deck("Zoo", [("fox", plain_photo(200))])
    assert run("play", "--camera", empty_table, *flags.split()).status == 0
    assert len(windows) == 1
    assert fits(run("referee", empty_table, "--json", *flags.split()).document, GAME)


@pytest.mark.parametrize("line", OTHER_COMMANDS)
def test_a_command_line_is_still_accepted(run, windows, empty_table, log, monkeypatch, line):
    monkeypatch.setattr("companion.video.cameras.list_cameras", lambda: [Camera(0, "Overhead")])
    done = run(*line.split())
    assert done.status == 0, done.err


@pytest.mark.parametrize(("command", "flags"), FLAGS_OF_SLOW_COMMANDS.items())
def test_the_slow_commands_still_have_their_flags(run, command, flags):
    helped = run(command, "--help").out
    assert [flag for flag in flags if flag not in helped] == []


def test_every_correction_is_still_accepted(run, log):
    assert [flags for flags in CORRECTIONS if run("correct", log, *flags.split()).status] == []


def test_the_keys_of_a_game_and_its_analysis(run, log):
    game = run("review", log, "--json").document
    assert fits(game, GAME | {"to_play": str})
    assert fits(turns(game), [TURN])
    figures = {"lucky_pairs": int, "forgotten": int}
    assert fits(game["analysis"], {"perfect_memory_turns": float, "players": {"Ann": figures}})


def test_the_keys_of_a_corrected_and_an_added_turn(run, log):
    run("correct", log, "--turn", 1, "--result", "pair")
    first, *_, last = turns(run("correct", log, "--add", "miss", "--json").document)
    assert first["first_call"] == {"player": "Ann", "result": "miss"}
    assert (last["added"], last["cards"]) == (True, [])


def test_the_keys_of_a_foul_a_question_and_a_provisional_call(run, tmp_path):
    peek = TurnedUp(2.0, place(7), Look((("2S", 0.999),))), TurnedDown(3.0, 7)
    unseen = Taken(30.0, 2), Taken(30.0, 3)
    with GameLog.create(tmp_path / "game.log", OPTIONS, "camera") as log:
        record(log, deal(12), *peek, *turn(3, 0, 4), *unseen, *list(turn(12, 1, 5))[:2])
    game = run("review", log.path, "--json").document
    assert game["fouls"] == [{"kind": "peek", "player": "Ann", "time": pytest.approx(2.5, abs=0.5)}]
    assert fits(turns(game)[1]["question"], {"options": [str], "asks": str, "text": str})
    assert turns(game)[-1]["provisional"] is True


def test_the_keys_of_a_steal(run, tmp_path):
    GameLog.create(tmp_path / "loot.log", GameOptions(("A", "B", "C"), GameKind.EXTREME), "by hand").close()
    for flags in ("--add pair", "--add pair", "--add failed-steal", "--undo", "--add steal --from A"):
        assert run("correct", "loot.log", *flags.split()).status == 0
    game = run("correct", "loot.log", "--turn", 3, "--from", "B", "--json").document
    assert game["bags"] == {"A": 0, "B": 0, "C": 0}
    assert (turns(game)[2]["from"], turns(game)[2]["first_call"]["from"]) == ("B", "A")


@pytest.mark.parametrize("deck", ["standard", "pictures"])
def test_the_keys_of_a_scan(run, tiny_photo, deck):
    card = {"corners": [[NUMBER]], "face": str, "confidence": NUMBER}
    document = run("scan", tiny_photo, "--deck", deck, "--json").document
    assert fits(document, {"photos": [{"file": str, "cards": [card]}]})


def test_a_log_keeps_its_id_and_tables_and_an_old_one_can_be_corrected(run, log, tmp_path):
    with closing(sqlite3.connect(log)) as database:
        assert database.execute("PRAGMA application_id").fetchone() == (int.from_bytes(b"TCmp"),)
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    assert tables >= {"heading", "events", "corrections", "calls", "card_photos", "table_photos"}
    old = shutil.copy(SAMPLES / "demo-memory-v1.companion", tmp_path)
    assert turns(run("correct", old, "--add", "miss", "--json").document)[-1]["added"]
