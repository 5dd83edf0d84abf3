"""The manual's links lead somewhere, and the files that it names exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_every_link_has_its_target(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"


@pytest.fixture(scope="module")
def files():
    return [
        f"/{path.relative_to(ROOT).as_posix()}"
        for folder in ("src", "tests", "scripts", "examples")
        for path in (ROOT / folder).rglob("*.py")
    ]


@each_page
def test_every_source_file_that_is_named_exists(page, files):
    named = re.findall(r"(?<![\w/.{}])((?:[a-z_]+/)*[a-z_]+\.py)\b", page.read_text("utf-8"))
    assert [name for name in named if not any(f.endswith(f"/{name}") for f in files)] == []
