"""Content files on top of the built-in ones: what they can do, and how they are refused."""

import re
from pathlib import Path

import pytest
from support.duel import Duel, foe, hero, motion
from support.typed import SAVED_AS

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.content.sections import all_sections
from riftrune.engine.errors import BadInputError
from riftrune.sim.definitions.moves import Effect

TESTS = Path(__file__).parent.parent
MOD = (TESTS / "fixtures/scenarios/mod.toml").read_text("utf-8")
TWIN = '[spell.twin]\ninherits = "frost_bolt"\n'
MANUAL = (TESTS.parent / "docs/modders/content.md").read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mod.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_catalog([BUILT_IN, path])

    return load


@pytest.mark.slow
def test_the_spell_of_the_manual_is_one_entry_and_can_be_cast(load):
    catalog = load(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    duel = Duel(hero(motion("R", "↑←")), foe(5, aside=-0.65), catalog=catalog)
    assert (duel.spells, duel.hits(), duel.statuses(1)) == (["frost_bolt"], [18], ["chill"])


def test_the_manual_states_how_many_entries_mods_may_add():
    (row,) = re.findall(r"^\| Entries that all mods together add .*", MANUAL, re.MULTILINE)
    groups = re.findall(r"(\d+) to (`[^;.]+)", row)
    stated = {name: int(most) for most, names in groups for name in re.findall(r"`(\w+)`", names)}
    assert stated == {
        name: one.most_added for name, one in all_sections().items() if one.most_added
    }


def test_the_manual_lists_every_effect_type_with_its_keys():
    for effect in Effect.__subclasses__():
        (row,) = re.findall(rf"^\| `{effect.__struct_config__.tag}` .*", MANUAL, re.MULTILINE)
        own_keys = set(effect.__struct_encode_fields__) - set(Effect.__struct_encode_fields__)
        assert own_keys <= set(re.findall(r"`(\w+)`", row))


def test_a_later_file_changes_only_the_keys_that_it_names(load):
    changed, original = load(MOD).spells["fireball"], built_in_catalog().spells["fireball"]
    assert (changed.startup_frames, original.startup_frames) == (10, 8)
    assert (changed.effects, changed.cost) == (original.effects, 60)


def test_an_entry_inherits_from_a_sibling_and_its_templates(load):
    spell = load('[spell.ember]\ninherits = "fireball"\nmotion = "↑←"\nassist = "↖"').spells[
        "ember"
    ]
    assert (spell.element, spell.cost) == ("fire", 60)


def test_a_thrown_area_grows_with_a_perfect_cast(load):
    catalog = load('[spell.meteor]\nperfect = "size"')
    for frames, hits in ((5, []), (2, [45])):
        assert Duel(hero(motion("L+R", "←↓→", frames)), foe(9.9), catalog=catalog).hits() == hits


def test_a_penalty_never_turns_a_hit_into_healing(load):
    catalog = load(
        '[weapon.blade]\nnodes = { cost = 1, modifiers = { stats = "weapon_damage", flat = -50 } }'
    )
    assert Duel(hero("B:1", nodes=1), foe(1.5), catalog=catalog).hp(1) == 100


@pytest.mark.parametrize("form", SAVED_AS)
def test_content_reads_alike_however_it_was_saved(load, form):
    assert load(SAVED_AS[form](MOD)).spells == load(MOD).spells


def arena(rows=("o" * 20,) + ("." * 20,) * 18 + ("o" * 20,), y=9.5, more=""):
    spawns = f"[[-9, -9.5], [9, -9.5], [-9, 9.5], [9, {y}]]"
    return f'[arena.pit]\nspawns = {spawns}\ngrid = "{" ".join(rows)}"\n{more}'


def test_a_new_arena_can_be_played(load):
    duel = Duel({"input": "right:200"}, catalog=load(arena()), arena="pit", ticks=200)
    assert duel.at() == (9.625, -9.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[spel.x]", "unknown section 'spel'; did you mean 'spell'?"),
        ("spell = 3", "spell: expected a table, found 3"),
        ('[spell."blade.light"]', "spell: 'blade.light': an id is a letter and"),
        ("[spell.spark]", "spell.spark: the key 'startup_frames' is missing"),
        (MOD.replace("element", "elemnt"), "spell.frost_bolt: unknown key 'elemnt'; did you mean"),
        (
            MOD.replace('"chill"', '"chil"'),
            "statuses[0]: unknown status 'chil'; did you mean 'chill'",
        ),
        (MOD.replace("projectile", "projectil"), "effects[0].type: unknown type 'projectil'; did"),
        (MOD.replace('type = "projectile"', ""), "effects[0]: the key 'type' is missing"),
        (MOD.replace("mode_r", "mode_x"), "frost_bolt.inherits: unknown parent 'mode_x'; did you"),
        (MOD.replace('"mode_r"', "0x" + "f" * 9000), "frost_bolt.inherits: expected text"),
        (MOD.replace("mode_r", "frost_bolt"), "frost_bolt.inherits: goes in a circle"),
        ('[tile]\na.inherits = "b"\nb.inherits = "a"', "tile.a.inherits: goes in a circle"),
        (MOD + TWIN + 'assist = "↘"', "spell.twin.motion: already casts frost_bolt"),
        (MOD.replace("↑←", "↓↘→"), "spell.frost_bolt: motion: expected 2 to 4 of ↑ ↓ ← →"),
        (MOD + TWIN + 'motion = "→↑"', "spell.twin.assist: already casts frost_bolt"),
        (MOD.replace("↖", ""), "spell.frost_bolt: assist: expected one arrow"),
        (MOD.replace("600", "0"), "effects[0]: speed: a projectile must move"),
        (MOD.replace("600", "1e30"), "effects[0].speed: expected a number from 0 to 3000"),
        (MOD.replace("18", "nan"), "blow.damage: expected a number from 0 to 1000000, found nan"),
        (MOD.replace("= 6\n", "= 0\n"), "startup_frames: expected a whole number from 1 to 600"),
        ("[weapon.axe]", "weapon.axe: the key 'light' is missing"),
        ("[status.chill]\nstacks_needed = 1", "status.chill.stacks_needed: must be 2 or more"),
        ("".join(f"status.s{n}.frames = 1\n" for n in range(186)), "over 186 statuses"),
        ("".join(f"tile.t{n}.hp = 1\n" for n in range(20_000)), "tile: has over 1000 entries"),
        ('[symbol.lava]\nchar = "LL"\nground = "hole"', "symbol.lava: char: expected one visible"),
        (
            '[symbol.lava]\nchar = "."\nground = "hole"',
            "symbol.lava.char: already stands for floor",
        ),
        (arena(rows=["." * 20] * 3), "arena.pit.grid: must have 8 to 128 rows and columns"),
        (arena(rows=["." * 20] * 9), "arena.pit.grid: may be at most twice as long"),
        (arena(rows=["." * 20] * 19 + ["."]), "grid: row 20 has 1 tiles, but row 1 has 20"),
        (arena(rows=["." * 19 + "?"] * 20), "grid: row 1, column 20: unknown symbol '?'"),
        (arena(rows=["o" * 20] * 20), "grid: at least 30% of the floor must be breakable"),
        (arena(y=30), "arena.pit.spawns[3]: lies outside the grid"),
        (arena(y=5), "arena.pit.spawns[3]: must be on free, unbreakable ground"),
        (arena(y=-9.5), "arena.pit.spawns[3]: is under 8 tiles from spawns[1]"),
        (arena(more='edge = "pillar"'), "arena.pit.edge: must be a wall that cannot break"),
    ],
    ids=lambda text: text[-30:],
)
def test_wrong_content_is_refused_with_file_key_and_cause(load, content, message):
    with pytest.raises(BadInputError, match=r"mod\.toml: ") as refusal:
        load(content)
    assert message in str(refusal.value)


def test_a_fault_in_a_template_is_reported_where_it_stands(load):
    with pytest.raises(BadInputError, match=r"mod\.toml: template.mode_r.cost: expected a whole"):
        load("[template.mode_r]\ncost = -1")
    with pytest.raises(BadInputError, match=r"mod\.toml: template.heavy: unknown key 'cots'"):
        load("[template.heavy]\ncots = 1")


def test_a_folder_without_content_is_refused(tmp_path):
    with pytest.raises(BadInputError, match=r"expected 1 to 2048 \.toml files, found 0"):
        load_catalog([BUILT_IN, tmp_path])
