"""Scenarios that go on from a saved run."""

import shutil

import pytest
from support.promises import FIXTURES, printed_by
from support.samples import HOMES, files_in, resume_scenario, said_of_home

from riftrune.engine.errors import BadInputError

RUNS = said_of_home("plain")["runs"]
WITH_A_BOT = next(HOMES / "plain" / file for file in RUNS if "tavern" in file)
SAVED = RUNS[WITH_A_BOT.relative_to(HOMES / "plain").as_posix()]
GOLEM = FIXTURES / "saves/golem_v1.run"


def place_of(result, player):
    return result["players"][player]["x"], result["players"][player]["y"]


def test_it_runs_on_from_the_scenarios_folder_and_changes_no_file(tmp_path):
    shutil.copy(WITH_A_BOT, tmp_path / "mine.run")
    scenario = resume_scenario(tmp_path, "mine.run", "ticks = 60")
    before = files_in(tmp_path)
    result = printed_by("simulate", scenario, "--sync-test")
    assert (result["ticks"], result["level"]) == (SAVED["ticks"] + 60, SAVED["level"])
    assert place_of(result, 0) == place_of(SAVED, 0)
    assert place_of(result, 1) != place_of(SAVED, 1)  # the bot plays on
    assert files_in(tmp_path) == before


def test_input_takes_over_a_seat(tmp_path):
    players = '[[player]]\ninput = "down:20"\n[[player]]\ninput = ""'
    result = printed_by("simulate", resume_scenario(tmp_path, WITH_A_BOT, f"ticks = 20\n{players}"))
    assert result["players"][0]["y"] > SAVED["players"][0]["y"] + 1
    assert place_of(result, 1) == pytest.approx(place_of(SAVED, 1), abs=0.3)


def test_its_replay_verifies_and_tells_the_same(tmp_path):
    replay = tmp_path / "resumed.replay"
    scenario = resume_scenario(tmp_path, GOLEM, 'ticks = 90\n[[player]]\nbot = "master"')
    ours, told = printed_by("simulate", scenario, "--record", replay), printed_by("replay", replay)
    assert (told["players"], told["events"]) == (ours["players"], ours["events"])
    assert printed_by("replay", replay, "--verify")["given_ticks"] == [ours["ticks"] - 90]


def test_mods_lie_on_top_of_the_run_and_a_refund_is_told(tmp_path, capsys):
    (tmp_path / "less.toml").write_text("skill.shield.levels = 4")
    save = next(HOMES / "plain" / file for file, run in RUNS.items() if len(run["players"]) == 2)
    printed_by("simulate", resume_scenario(tmp_path, save, 'ticks = 1\nmods = ["less.toml"]'))
    assert capsys.readouterr().err.endswith("refunded: skill.shield\n")


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("", "the key 'ticks' is missing"),
        ('ticks = 1\nmode = "tavern"', "mode: is 'tavern', but .* is a run of 'survival'"),
        ("ticks = 1\nwave = 3", "'wave' cannot be set beside 'resume'"),
        ('ticks = 1\n[[player]]\nweapon = "claw"', r"player\[0\]: 'weapon' cannot be set beside"),
        ("ticks = 1\ntick = 3", "unknown key 'tick'; did you mean 'ticks'"),
        ('ticks = 1\n[[player]]\ninput = "Q:1"', r"player\[0\].input: "),
        ("ticks = 1" + "\n[[player]]" * 5, "player: the saved run has"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, more, message):
    with pytest.raises(BadInputError, match=f"resume.toml: {message}"):
        printed_by("simulate", resume_scenario(tmp_path, GOLEM, more))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read: No such file"),
        (b"", "is damaged, or no saved run: it is empty"),
        (b"my notes", "is damaged, or no saved run"),
        (GOLEM.read_bytes()[:-40], "is damaged, or no saved run"),
        (b'{"version": 99}\n', "was saved by a newer game: version 99"),
    ],
    ids=["missing", "empty", "text", "cut short", "newer"],
)
def test_a_save_that_cannot_be_read_is_named_and_left_as_it_is(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "mine.run").write_bytes(content)
    scenario = resume_scenario(tmp_path, "mine.run")
    before = files_in(tmp_path)
    with pytest.raises(BadInputError, match=f"resume.toml: resume: .*mine.run: {cause}"):
        printed_by("simulate", scenario)
    assert files_in(tmp_path) == before
