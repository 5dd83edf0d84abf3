import json
import struct

import pytest
from support.command_line import command_in, result_of
from support.samples import copy_of_home, files_in, said_of_home

from riftrune.content.loader import built_in_catalog

pytestmark = pytest.mark.slow

DUEL = """
ticks = 60
skip_countdown = true
[[player]]
at = [-10, -10]
facing = "right"
input = "R:12 R+down:3 R+right:3 R+B:1"
[[player]]
at = [-5, -9.6]
"""


@pytest.fixture
def riftrune(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    return command_in(tmp_path)


def size_of(png):
    return struct.unpack(">II", png.read_bytes()[16:24])


def test_simulate_prints_the_result_and_passes_the_sync_test(riftrune):
    result = result_of(riftrune("simulate duel.toml --json --sync-test"))
    assert list(result) == ["ticks", "checksum", "state", "winner", "players", "events"]
    cast = {"tick": 19, "type": "cast", "player": 0, "spell": "fireball", "perfect": True}
    assert result["events"][0] == cast
    assert result["players"][1]["statuses"] == ["burn"]
    assert result["checksum"] in riftrune("simulate duel.toml").stdout


def test_screenshot_and_viewer_save_pictures_without_a_display(riftrune, tmp_path):
    assert riftrune("screenshot duel.toml -o a.png --size 640x360").returncode == 0
    assert size_of(tmp_path / "a.png") == (640, 360)
    assert riftrune("viewer Meteor --shots 2 -o shots").returncode == 0
    first, second = sorted((tmp_path / "shots").iterdir())
    assert first.read_bytes() != second.read_bytes()


def test_content_lists_every_kind(riftrune):
    ids = result_of(riftrune("content list --json"))
    first = [
        *("spells", "weapons", "arenas", "skills", "enemies"),
        *("bosses", "cards", "roles", "items", "achievements", "languages"),
    ]
    assert list(ids)[: len(first)] == first
    for kind in ("spells", "weapons", "arenas"):
        assert ids[kind] == list(getattr(built_in_catalog(), kind))
    assert riftrune("content check").returncode == 0


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--base 10 --flat 14.4 --mult 2.4 --mult 1.3", [76.128, 0, 0]),
        ("--base 0 --flat 4 --mult 1.6", [6.4, 0, 0]),
        ("--base 60 --interval --points 8 --points 30 --cap 60", [37.2, 38, 0]),
        ("--base 60 --interval --points 8 --points 30 --points 30 --cap 60", [24, 68, 8]),
    ],
)
def test_content_stat(riftrune, flags, expected):
    result = result_of(riftrune(f"content stat {flags} --json"))
    assert [result[key] for key in ("value", "points_total", "points_lost")] == expected


@pytest.mark.parametrize("case", ["arena", "rollback", "render"])
def test_bench_reports_a_case_beside_its_baseline(riftrune, case):
    figures = result_of(riftrune(f"bench {case} --count 8 --json"))[case]
    assert 0 < figures["median_ms"] <= figures["p99_ms"]
    assert figures["baseline_ms"] > 0


def test_the_game_reaches_its_menu_for_the_start_benchmark(riftrune):
    assert riftrune("--stop-at-menu").stdout == "menu\n"


def test_balance_prints_one_object(riftrune):
    assert result_of(riftrune("balance --matches 2 --json"))["matches"] == 2


def test_doctor_gives_a_fix_for_each_problem(riftrune, tmp_path):
    finished = riftrune("doctor --json", RIFTRUNE_HOME=str(tmp_path / "duel.toml" / "home"))
    findings = json.loads(finished.stdout)
    assert (finished.returncode, findings["home"]["status"]) == (1, "problem")
    assert set(findings) >= {"system", "display", "gl", "audio", "pads", "home", "cache"}
    assert all(set(each) >= {"status", "detail", "fix"} for each in findings.values())
    assert all(each["fix"] for each in findings.values() if each["status"] != "ok")


def test_doctor_tells_the_profile_and_leaves_a_damaged_one_as_it_is(riftrune, tmp_path):
    home = copy_of_home("plain", tmp_path)
    (home / "progress.json").write_text("{")
    before = files_in(home)
    profile = json.loads(riftrune("doctor --json", RIFTRUNE_HOME=str(home)).stdout)["profile"]
    assert profile.items() >= said_of_home("plain")["profile"].items()  # from the last good copy
    assert (profile["status"], "progress.json: " in profile["detail"]) == ("warning", True)
    assert files_in(home) == before


def test_without_a_display_the_game_says_what_to_install(riftrune):
    finished = riftrune("play arena")
    assert finished.returncode == 1
    assert "install xvfb" in finished.stderr
    assert "Traceback" not in finished.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate missing.toml", "missing.toml"),
        ("simulate bad.toml --json", "bad.toml: arena: unknown arena 'crucibel'; did you mean"),
        ("content check bad.toml", "bad.toml"),
        ("simulate duel.toml --fast", "--fast"),
        ("play arena --arena void", "--arena: unknown arena 'void'"),
        ("play arena --bots normal,godlike", "--bots: unknown bot level 'godlike'"),
        ("play arena --bots normal,normal,normal,normal", "--bots: expected 1 to 3"),
        ("play survival --bots normal,normal,normal,normal", "--bots: expected 0 to 3"),
        ("play survival --bots godlike", "--bots: unknown bot level 'godlike'"),
        ("play tavern --bots normal,normal,normal,normal", "--bots: expected 0 to 3"),
        ("play arena --seed -1", "--seed"),
        ("play arnea", "did you mean 'arena'"),
        ("screenshot duel.toml -o a.png --size 99999x1", "--size"),
        ("screenshot duel.toml -o nowhere/a.png", "nowhere"),
        ("viewer firebal", "did you mean 'fireball'"),
        ("viewer --shots 3", "-o DIR"),
        ("content stat --base nan", "--base: expected a number"),
        ("content stat --base 1 --interval --mult 0", "--mult"),
        ("bench arnea", "did you mean 'arena'"),
        ("balance --matches 0", "--matches"),
        ("balance --mode survivl", "--mode"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(riftrune, tmp_path, line, message):
    (tmp_path / "bad.toml").write_text('arena = "crucibel"' + DUEL)
    finished = riftrune(line)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert message in finished.stderr
    assert "Traceback" not in finished.stderr
