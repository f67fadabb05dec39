import pytest


def test_json_has_the_game_and_its_analysis(run, log):
    document = run("review", log, "--json").document
    assert document["rounds"][0]["scores"] == {"Ann": 0, "Ben": 1}
    assert document["analysis"]["players"]["Ben"]["lucky_pairs"] == 1


def test_reports_are_written_beside_the_json(run, log, tmp_path, windows):
    done = run("review", log, "--html", "game.html", "--csv", "game.csv", "--json")
    assert done.document["players"] == ["Ann", "Ben"]
    assert "<html" in (tmp_path / "game.html").read_text("utf-8")
    assert len((tmp_path / "game.csv").read_text("utf-8").splitlines()) == 4
    assert run("review", log, "--csv", "game.csv").status == 0
    assert windows == []


def test_with_no_flag_the_window_opens(run, log, windows):
    assert run("review", log).status == 0
    assert [start.review for start in windows] == [log]


def test_with_no_display_the_game_is_told(run, log, no_display):
    assert run("review", log).out.splitlines() == [
        "  0:01  8 cards dealt.",
        "  0:06  Turn 1, Ann: miss (AC and 2C)",
        "  0:11  Turn 2, Ben: pair (AC and AD)",
        "  0:16  Turn 3, Ben: miss (AH and 2D)",
        "",
        "Pairs: Ann 0, Ben 1",
        "The game is not finished. Ann is to play.",
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--html game.log", "game log"),
        ("--html good.html --csv nowhere/bad.csv", "nowhere"),
        ("--html same --csv same", "both name"),
    ],
)
def test_a_bad_report_is_refused(refused, log, flags, message):
    assert message in refused("review", log, *flags.split())


def test_a_file_that_is_no_log_opens_no_window(refused, empty_table, windows):
    assert "table.avi is not a Table Companion log" in refused("review", empty_table)
    assert windows == []
