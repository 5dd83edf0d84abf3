"""Scenario files and their reports, as scripts rely on them."""

import json
from pathlib import Path

import pytest
from support.duel import cast, timed
from support.typed import SAVED_AS

from riftrune.devtools.scenario_files import open_scenario
from riftrune.engine.errors import BadInputError
from riftrune.match import report

EXAMPLE = (Path(__file__).parent.parent / "fixtures/scenarios/fireball.toml").read_text("utf-8")


@pytest.fixture
def simulate(tmp_path):
    def simulate(content, sync_test=False):
        path = tmp_path / "fight.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        session, last_tick, _ = open_scenario(path, sync_test)
        result = report.run(session, last_tick)
        return json.loads(json.dumps(result))

    return simulate


def test_the_example_casts_a_perfect_fireball_on_tick_19(simulate):
    result = simulate(EXAMPLE)
    assert (result["ticks"], result["state"], result["winner"]) == (120, "combat", None)
    caster, victim = result["players"]
    unhurt = {"hp": 100, "max_hp": 100, "alive": True, "statuses": []}
    assert caster == {"x": -10, "y": -10, **unhurt}
    assert (victim["hp"], victim["statuses"]) == (71.6, ["burn"])
    assert result["events"] == [
        {"tick": 19, "type": "cast", "player": 0, "spell": "fireball", "perfect": True},
        {"tick": 44, "type": "hit", "player": 0, "target": 1, "damage": 26.4, "move": "fireball"},
    ]
    assert simulate(EXAMPLE, sync_test=True) == result


def test_only_ticks_and_one_player_are_required(simulate):
    brief = simulate("ticks = 179\n[[player]]")
    spelled_out = """
        ticks = 179
        mode = "arena"
        arena = "crucible"
        seed = 1
        skip_countdown = false
        best_of = 3
        lives = 1
        player = [{ at = [-10, -10], weapon = "blade", input = "none:5" }]
    """
    assert (brief["state"], brief) == ("countdown", simulate(spelled_out))


def test_by_default_a_fighter_faces_the_centre(simulate):
    (player,) = simulate('ticks = 30\nskip_countdown = true\nplayer = [{ input = "A:1" }]')[
        "players"
    ]
    assert player["x"] == player["y"] == pytest.approx(-10 + 3.75 / 2**0.5, abs=0.01)


def test_a_run_stops_at_the_end_of_the_match_and_lists_what_happened(simulate):
    attacker = timed(1, "R:12 R+up:3 R+left:3 R+B:1", 30, "right:1 RT:1", 90, cast("meteor"))
    text = f"""
        ticks = 5000
        skip_countdown = true
        best_of = 1
        [[player]]
        at = [0, -12]
        input = "{timed(1, "A:1", 300, "up:1")}"
        facing = "right"
        hp = 1000
        [[player]]
        at = [-2, -12]
        input = "{attacker}"
    """
    result = simulate(text)
    assert (result["ticks"], result["state"], result["winner"]) == (438 + 53, "score", 1)
    assert [player["alive"] for player in result["players"]] == [False, True]
    kinds = list(dict.fromkeys(event["type"] for event in result["events"]))
    assert kinds == [
        *("dodge", "fizzle", "swing", "cast", "hit", "tile_cracked", "tile_destroyed"),
        *("fall", "death", "round_end", "match_end"),
    ]


@pytest.mark.parametrize("ticks", [6, 200])
def test_the_time_between_rounds_is_reported_as_round_end(simulate, ticks):
    players = '[{ at = [-9, -9], input = "B:1" }, { at = [-8, -8], hp = 1 }]'
    result = simulate(f"ticks = {ticks}\nskip_countdown = true\nplayer = {players}")
    assert (result["state"], result["winner"]) == ("round_end", None)


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_scenario_reads_alike_however_it_was_saved(simulate, form):
    assert simulate(SAVED_AS[form](EXAMPLE)) == simulate(EXAMPLE)


def test_input_may_be_spaced_and_broken_freely(simulate):
    loose = EXAMPLE.replace(
        '"R:12 R+down:3 R+right:3 R+B:1"', '"""R:12, r + Down : 3\nright+R:3;R+b:1"""'
    )
    assert simulate(loose) == simulate(EXAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ticks = 120", "", "the key 'ticks' is missing"),
        ("ticks =", "tiks =", "unknown key 'tiks'; did you mean 'ticks'?"),
        ("facing =", "facng =", "player[0]: unknown key 'facng'; did you mean 'facing'?"),
        ("crucible", "crucibel", "arena: unknown arena 'crucibel'; did you mean 'crucible'?"),
        ("blade", "blaed", "player[0].weapon: unknown weapon 'blaed'; did you mean 'blade'?"),
        ('"right"', '"rigth"', "player[0].facing: unknown value 'rigth'; did you mean 'right'?"),
        ("R+down", "R+dwon", "input: entry 2, 'R+dwon:3': unknown button 'dwon'; did you mean"),
        ("R:12", "R", "player[0].input: entry 1, 'R': expected buttons, a colon and"),
        ("R:12", "R:-1", "entry 1, 'R:-1': expected"),
        ("R:12", "R:" + "9" * 5000, "entry 1, 'R:999"),
        ('weapon = "blade"', 'bot = "normal"', "player[0]: has both 'bot' and 'input'"),
        ('weapon = "blade"', 'bot = "exprt"', "did you mean 'expert'?"),
        (
            'weapon = "blade"',
            "hp = 0",
            "player[0].hp: expected a number from 1 to 1000000, found 0",
        ),
        ("[-10, -10]", "[-10]", "player[0].at: expected a list of 2 values, found a list of 1"),
        ("[-10, -10]", "[16, 0]", "player[0].at: is outside crucible (32 by 32 tiles)"),
        ("[-10, -10]", "[-6, -6]", "player[0].at: is inside a pillar"),
        (
            "[-10, -10]",
            "[nan, 0]",
            "player[0].at[0]: expected a number from -128 to 128, found nan",
        ),
        ("[-10, -10]", "[-inf, 0]", "player[0].at[0]: expected a number"),
        ("120", "-5", "ticks: expected a whole number from 1 to 10000000, found -5"),
        ("120", "1.5", "ticks: expected a whole number"),
        ("120", "true", "ticks: expected a whole number"),
        ("120", "1e999999", "ticks: expected a whole number"),
        ("120", "0x" + "f" * 500_000, "ticks: expected a whole number from 1 to 10000000, found a"),
        ("120", "9" * 500_000, "is not valid TOML"),
        ('"crucible"', "0x" + "f" * 500_000, "arena: expected one of crucible, "),
        ("true", '"maybe"', "skip_countdown: expected true or false, found 'maybe'"),
        ("seed = 1", "best_of = 4", "best_of: expected one of 1, 3, 5, 7, found 4"),
        ("seed = 1", "version = 2", "version: expected one of 1, found 2"),
        ("seed = 1", "seed = 1\nSEED = 2", "'seed' is given twice"),
        ("seed = 1", "seed = ", "is not valid TOML: Invalid value (at line 4"),
        ("seed = 1", "seed = " + "[" * 100_000, "is nested too deeply"),
        ("seed = 1", "a." * 400_000 + "a = 1", "line 4 is nested too deeply"),
        ("seed = 1", "#" * (1 << 20), "is larger than the limit of 1 MiB"),
        ('weapon = "shield_arm"', "[[player]]\n" * 3, "player: expected 1 to 4 players, found 5"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_scenario_is_refused_with_file_key_and_cause(simulate, old, new, message):
    with pytest.raises(BadInputError, match=r"fight\.toml: ") as refusal:
        simulate(EXAMPLE.replace(old, new))
    assert message in str(refusal.value)
    assert len(str(refusal.value)) < 400


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", bytes(range(256))], ids=len)
def test_a_file_that_is_no_scenario_is_refused(simulate, content):
    with pytest.raises(BadInputError, match=r"fight\.toml: "):
        simulate(content)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(BadInputError, match=f"{path.name}: cannot be read"):
            open_scenario(path)
