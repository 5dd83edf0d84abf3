"""A command that fails, and `riftrune reproduce`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.command_line import environment_in

from riftrune.app.crashes.rerun import rerun
from riftrune.engine.errors import BadInputError
from riftrune.profile import crash_reports
from riftrune.replay.files.reader import Replay

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[2]
SCENARIO = TESTS / "fixtures" / "scenarios" / "fireball.toml"


def with_a_fault(folder, *words):
    command = [sys.executable, "-m", "support.sabotage", "rules", "90", *words]
    return subprocess.run(
        command, cwd=TESTS, env=environment_in(folder), capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashed")
    ended = with_a_fault(folder, "simulate", SCENARIO, "--json", "--record", folder / "cut.replay")
    assert (ended.returncode, ended.stdout, Replay(folder / "cut.replay").frames) == (1, "", 89)
    return Path(ended.stderr.rpartition("password: ")[2].strip())


def test_one_command_brings_the_error_back(report, tmp_path):
    ended = with_a_fault(tmp_path, "reproduce", report, "--json")
    assert ended.returncode == 0
    assert json.loads(ended.stdout) == {"reproduced": True, "error": "ZeroDivisionError: planted"}
    assert 'File "riftrune/modes/arena/rules/mode.py"' in ended.stderr
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=2), "is of version 2"),
        (lambda data: data.pop("error"), "missing required field `error`"),
        (lambda data: data.update(replay="../other.replay"), r"\$.replay"),
        (lambda data: data.update(files={"../x": ""}), r"\$.files"),
        (lambda data: data["match"].update(state="AAAA"), "match: .*damaged data"),
        (lambda data: data["match"].update(people=[3]), "do not fit its players"),
        (lambda data: data["match"]["setup"].update(arena="moon"), "moon"),
        (lambda data: data["match"].update(stage="golf"), "unknown stage 'golf'"),
    ],
)
def test_a_wrong_report_is_refused_with_its_file_and_cause(report, tmp_path, spoil, cause):
    spoil(data := json.loads(report.read_bytes()))
    (path := tmp_path / "wrong.json").write_text(json.dumps(data))
    with pytest.raises(BadInputError, match=f"wrong.json: .*{cause}"):
        rerun(crash_reports.read(path), path)


def test_only_the_newest_reports_are_kept(report, tmp_path, monkeypatch):
    monkeypatch.setattr(crash_reports, "MOST_KEPT", 3)
    written = [crash_reports.write(tmp_path, crash_reports.read(report)) for _ in range(5)]
    assert sorted((tmp_path / "reports").iterdir()) == sorted(set(written))[-3:]
