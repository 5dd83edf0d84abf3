"""A message about a common slip says what to mend, in the player's language."""

import ast
import zipfile

import pytest
from support.duel import Duel, foe, hero

from riftrune.content.mods import catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.presentation.asset_checks import asset_faults
from riftrune.presentation.drawings.formulas import parse
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.text.faults import describe_fault
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.home import Home
from riftrune.sim.definitions.catalog import Mod


def modded(text):
    return catalog_with((Mod("m", (("a.toml", text),)),))


def is_translated(fault):
    return describe_fault(translator_for("ru"), fault) != fault


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("spell.fireball.sounds", "did you mean 'sound'"),
        ("spell.fireball.looks", "did you mean 'look'"),
        ("enemy.bat.nmae", "did you mean 'name'"),
        ("spell.fireball.zzzz", "name, description, look, icon, sound"),
    ],
)
def test_an_unknown_key_may_mean_a_label_or_an_asset(typed, hint):
    with pytest.raises(BadInputError, match=hint):
        modded(f"{typed} = 1")


def test_a_file_or_a_lone_key_as_an_asset_gets_a_hint():
    hints = {
        'spell.meteor.sound = "Boom.WAV"': "files are not supported",
        'spell.meteor.icon = "fire.png"': "files are not supported",
        'spell.fireball.icon.color = "ice"': 'inherits = "spell.fireball"',
        'icon.fire.color = "ice"': 'inherits = "fire"',
        'enemy.bat.look.color = "ice"': 'inherits = "enemy.bat"',
        "spell.fireball.sound.pitch = 3": 'inherits = "cast_fire"',
    }
    faults = list(map(str, asset_faults(modded("\n".join(hints)))))
    assert all(map(is_translated, faults))
    for typed, hint in hints.items():
        assert any(f.split(": ")[1] in typed and hint in f for f in faults), (typed, faults)


def test_the_hinted_parents_work():
    typed = """
        spell.fireball.icon = { inherits = "spell.fireball", color = "ice" }
        spell.fireball.sound = { inherits = "cast_fire", pitch = 3 }
        icon.fire = { inherits = "fire", color = "ice" }
        enemy.bat.look = { inherits = "enemy.bat", color = "ice" }
    """
    assert asset_faults(modded(typed)) == []


def test_a_word_processors_dash_is_a_minus():
    icons = icons_of(modded('icon.a.marks = "line \N{EN DASH}4 2 0 \N{EM DASH}4"'))
    assert icons["a"].shapes == (("line", (-4, 2, 0, -4)),)
    assert ast.unparse(parse("radius \N{EN DASH} 1")) == "radius - 1"


def test_an_archive_that_cannot_be_read_is_named(tmp_path):
    (mods := tmp_path / "mods").mkdir()
    for name in ("a.7z", "b.RAR"):
        (mods / name).write_bytes(b"\0")
    with zipfile.ZipFile(mods / "c.zip", "w") as archive:
        archive.writestr("inner.zip", b"PK")
    faults = Home(tmp_path).mods.faults
    assert [fault.partition(";")[0] for fault in faults] == [
        "a.7z: is not a zip",
        "b.RAR: is not a zip",
        "c.zip/inner.zip: is an archive inside a mod",
    ]
    assert all(map(is_translated, faults))


@pytest.mark.parametrize(("gap", "spells"), [(3, []), (4, ["twice"])])
def test_a_repeated_direction_needs_the_gap_that_the_guide_gives(gap, spells):
    catalog = modded('spell.twice = { inherits = "fireball", motion = "up up", assist = "↖" }')
    script = f"R:12 R+up:5 R:{gap} R+up:5 R+B:1"
    assert Duel(hero(script), foe(5), catalog=catalog).spells == spells
