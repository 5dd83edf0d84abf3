"""The manual's tables say what the data says."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path.read_text("utf-8") for path in sorted((ROOT / "docs").rglob("*.md"))}


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / "scripts/manual_tables.py"))


def test_no_table_is_stale(script):
    stale = [name for name, page in PAGES.items() if script["refreshed"](page) != page]
    assert not stale, "run `uv run scripts/manual_tables.py`"


def test_each_table_stands_on_one_page(script):
    asked = [found[2] for page in PAGES.values() for found in script["TABLE"].finditer(page)]
    assert sorted(asked) == sorted(script["TABLES"])


def test_a_wrong_figure_is_put_right(script):
    page = PAGES["playing.md"]
    wrong = page.replace("| Fireball | ↓→ | → | 22 |", "| Fireball | ↓→ | → | 23 |")
    assert wrong != page == script["refreshed"](wrong)
