"""The generated JSON Schema fits the content that loads, and notices what does not."""

import json
import tomllib

import pytest
from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match
from support.command_line import command_in
from support.mods_tour import EXAMPLE, GUIDE_FILES

from riftrune.content.loader import BUILT_IN, built_in_catalog
from riftrune.devtools.content_schema import FILE_NAME, content_schema


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(json.loads(json.dumps(content_schema(built_in_catalog()))))


def fault_in(validator, text):
    error = best_match(validator.iter_errors(tomllib.loads(text)))
    return error and f"{error.json_path}: {error.message[:200]}"


@pytest.mark.slow
@pytest.mark.parametrize("pack", [BUILT_IN, EXAMPLE], ids=["base", "example"])
def test_every_file_of_a_pack_validates(validator, pack):
    faults = {
        file.name: fault_in(validator, file.read_text("utf-8")) for file in pack.rglob("*.toml")
    }
    assert faults
    assert {name: fault for name, fault in faults.items() if fault} == {}


def test_the_guides_files_validate(validator):
    for name, text in GUIDE_FILES.items():
        assert not (name.endswith(".toml") and fault_in(validator, text))


@pytest.mark.parametrize(
    "text",
    [
        "spel.a.cost = 1",
        "spell.a.cots = 1",
        "spell.a.cost = -1",
        "spell.a.effects = [{ type = 'heal' }]",
        "spell.a.look.shot = { shape = 'ring', sides = 3 }",
        "spell.a.sound.layers = [{ part = 'thump', notes = 'E5' }]",
        "enemy.a.look.parts.wing = { drw = '' }",
        "weapon.a.light.look.frames = 0",
        "skill.a.icon.colour = 'fire'",
        "mod.auhtor = ''",
    ],
)
def test_a_slip_is_marked(validator, text):
    assert fault_in(validator, text)


@pytest.mark.slow
def test_the_command_writes_it_into_a_mods_folder_and_over_nothing_else(tmp_path):
    command = command_in(tmp_path)
    (tmp_path / "mod.toml").write_text("[mod]")
    assert [command("content schema -o .").returncode for _ in range(2)] == [0, 0]
    Draft7Validator.check_schema(json.loads((tmp_path / FILE_NAME).read_text()))
    assert "is not a JSON Schema" in command("content schema -o mod.toml").stderr
