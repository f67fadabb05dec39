import json


def test_it_lists_the_turns_that_the_players_corrected(run, tiny_video):
    assert run("referee", tiny_video, "--players", "Ann,Ben", "--log", "game.log").status == 0
    assert run("compare", tiny_video, "game.log", "--json").document["same"]
    run("correct", "game.log", "--turn", 3, "--player", "Ann")
    run("correct", "game.log", "--turn", 1, "--add", "miss", "--player", "Ben")
    done = run("compare", tiny_video, "game.log", "--json")
    found = json.loads(done.out)["differences"]
    assert done.status == 1
    assert (found[0]["log"]["added"], found[0]["video"]) == (True, None)
    assert (found[-1]["log"]["player"], found[-1]["video"]["player"]) == ("Ann", "Ben")


def test_a_missing_video_or_log_is_refused(refused, log):
    assert "no.mkv" in refused("compare", "no.mkv", log)
    assert "no.log" in refused("compare", "no.mkv", "no.log")
