"""What scripts, mods and stored files rely on is listed in `fixtures/promises.txt`."""

import re
from pathlib import Path

import pytest
from support import promises

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def todays():
    try:
        return promises.todays()
    except Exception as error:  # listing the names opens some samples
        error.add_note(promises.HOW_TO_KEEP_A_NAME)
        raise


def test_no_name_of_a_release_is_gone(todays):
    gone = promises.as_text(promises.gone(promises.listed(), todays))
    assert not gone, f"These names are gone:\n{gone}\n{promises.HOW_TO_KEEP_A_NAME}"


@pytest.mark.parametrize(("keys", "is_gone"), [("", False), ("a", False), ("a,b,c", True)])
def test_a_struct_may_require_fewer_keys_and_never_more(keys, is_gone):
    listed = {("place", "requires=a,b")}
    assert bool(promises.gone(listed, {("place", f"requires={keys}")})) == is_gone


def test_every_new_name_is_listed(todays):
    new = promises.as_text(todays - promises.listed())
    assert not new, f"If these are new, not renamed, and are to stay, run support.record:\n{new}"


def test_the_manual_has_every_flag_field_and_variable():
    manual = " ".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    words = set(re.findall(r"[\w-]+", manual))
    places = ("command ", "json simulate", "json event", "json replay", "json content", "variables")
    public = {name for place, name in promises.listed() if place.startswith(places)}
    assert {name for name in public if not name.startswith("<")} - words == set()
