"""No output replaces a file of another kind."""

import numpy as np
import pytest
from support.replay_tour import record
from typer.testing import CliRunner

from riftrune.cli.main import app
from riftrune.devtools.balance import html_report
from riftrune.engine.errors import BadInputError
from riftrune.env import FIELDS, save_policy
from riftrune.replay.files.reader import Replay

NOTES = "Buy milk.\n"
LAYERS = [(np.zeros((10, len(FIELDS))), np.zeros(10))]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text("ticks = 3\n[[player]]\n[[player]]\n")
    record(tmp_path / "a.replay", 2)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "name", "kind"),
    [
        ("simulate duel.toml --record notes.txt", "notes.txt", "a replay"),
        ("simulate duel.toml --record notes.replay", "notes.replay", "a replay"),
        ("replay a.replay --export notes.mp4", "notes.mp4", "an MP4 video"),
        ("replay a.replay --export notes.gif", "notes.gif", "a GIF picture"),
        ("screenshot duel.toml -o notes.txt", "notes.txt", "a PNG picture"),
        ("viewer fireball --shots 2 -o .", "fireball_002.png", "a PNG picture"),
        ("balance --matches 1 --html index.html", "index.html", "a balance report"),
    ],
)
def test_a_file_of_another_kind_is_named_and_left_as_it_is(run, tmp_path, line, name, kind):
    (tmp_path / name).write_text(NOTES)
    with pytest.raises(BadInputError, match=f"^{name}: exists and is not {kind};"):
        run(line)
    assert (tmp_path / name).read_text() == NOTES


def test_a_recording_replaces_an_empty_file_and_says_when_it_replaces_a_replay(run, tmp_path):
    (tmp_path / "empty").touch()
    assert run("simulate duel.toml --record empty").stderr == ""
    assert "replay is replaced" in run("simulate duel.toml --record a.replay").stderr
    assert [Replay(tmp_path / name).frames for name in ("empty", "a.replay")] == [3, 3]


def test_a_report_replaces_a_report_but_no_other_page(tmp_path):
    (path := tmp_path / "a.html").write_text(html_report._HEAD)
    html_report.check_target(path)
    path.write_text("<!doctype html>\n<title>My page</title>")
    with pytest.raises(BadInputError, match="is not a balance report"):
        html_report.check_target(path)


def test_a_policy_replaces_a_policy_but_no_other_json(tmp_path):
    for weapon in ("staff", "claw"):
        save_policy(path := tmp_path / "a.json", LAYERS, weapon=weapon)
    assert '"claw"' in path.read_text()
    path.write_text('{"version": 1, "counters": {}}')
    with pytest.raises(BadInputError, match="is not a policy"):
        save_policy(path, LAYERS)
