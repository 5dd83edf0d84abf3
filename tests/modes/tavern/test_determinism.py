"""The same buttons give the same run. `support.record` records the checksums anew."""

import json
from pathlib import Path

import pytest
from support.command_line import check_checksums
from support.tavern_masher import RECORDED

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHECKSUMS = json.loads((FIXTURES / "scenarios/tavern_checksums.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("setting", "names"),
    [({"PYTHONHASHSEED": "1"}, RECORDED), ({"NUMBA_DISABLE_JIT": "1"}, ["1:20"])],
    ids=["compiled", "without_jit"],
)
def test_another_process_gives_the_recorded_checksums(setting, names):
    check_checksums("tavern_masher", names, setting, CHECKSUMS)
