"""No Python code names a built-in spell, skill, enemy or boss."""

import ast
import re

import pytest

from riftrune.content.loader import BUILT_IN, built_in_catalog

SOURCE = BUILT_IN.parents[1]
SECTIONS = ("spell", "skill", "enemy", "boss")
# It names the fields of a stored format, which must not move with the content.
OBSERVATION_LAYOUT = SOURCE / "env" / "layout.py"
# Ids that are also the name of something else. As an address, "skill.shield", each is refused too.
HOMONYMS = {
    "aura": "a key of a status's look",
    "chime": "an instrument",
    "eclipse": "a weapon's glow",
    "ghost": "the drawing of a fighter's afterimage",
    "haste": "a field of a move's growth",
    "heal_field": "a type of effect",
    "ice_shield": "a status",
    "lifesteal": "a stat",
    "might": "a column of a body",
    "momentum": "a setting for movement",
    "mortar": "the icon and hint of a type of behaviour",
    "reaper": "an award of the Arena",
    "recovery": "a phase of a move",
    "shield": "a stat",
    "sword": "a kind of item",
    "teleport": "a type of effect",
    "trap": "a type of effect",
}


def named_ids(code):
    entries = built_in_catalog().entries
    ids = {name for section in SECTIONS for name in entries[section]} - HOMONYMS.keys()
    ids |= {f"{section}.{name}" for section in SECTIONS for name in entries[section]}
    # Parsing every file would take seconds.
    if ids.isdisjoint(re.findall(r"""(?<=["'])[\w.]+(?=["'])""", code)):
        return []
    constants = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    return [f"line {node.lineno}: {node.value}" for node in constants if node.value in ids]


def test_no_string_in_the_source_is_such_an_id():
    files = sorted(set(SOURCE.rglob("*.py")) - {OBSERVATION_LAYOUT})
    found = {str(f.relative_to(SOURCE)): named_ids(f.read_text("utf-8")) for f in files}
    assert {file: ids for file, ids in found.items() if ids} == {}


@pytest.mark.parametrize("code", ['boss = "kraken"', "f('meteor')", 'icons["skill.shield"]'])
def test_an_id_is_found(code):
    assert named_ids(code)
