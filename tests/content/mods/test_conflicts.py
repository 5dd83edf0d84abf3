"""A mod wins over built-in content that came after it, and a later mod over an earlier one."""

import re
import shutil

import pytest
from support.couch import couch_in
from support.duel import Duel, foe, hero, motion
from support.later import changed, next_release, renamed
from support.mods_tour import EXAMPLE, GUIDE_FILES, ROOT, install

from riftrune.content import checks
from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import catalog_with
from riftrune.profile.home import Home
from riftrune.sim.buttons import DOWN
from riftrune.sim.definitions.catalog import Mod

MOD_V1 = ROOT / "tests/fixtures/mod_v1"
MANUAL = (ROOT / "docs/modders/content.md").read_text("utf-8")
FROST_BOLT = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def spell(name, motion, assist, more=""):
    head = f'[spell.{name}]\ninherits = "fireball"\n'
    return f'{head}motion = "{motion}"\nassist = "{assist}"\n{more}\n'


def shelf_with(home, **texts):
    for folder, text in texts.items():
        install(home, folder, {"x.toml": text})
    shelf = Home(home).mods
    assert shelf.faults == []
    return shelf


def cast_by(catalog, arrows):
    return Duel(hero(motion("R", arrows)), foe(5), catalog=catalog).spells


@pytest.mark.parametrize(("mod", "own"), [(MOD_V1, "back_fan"), (EXAMPLE, "maelstrom")])
def test_a_released_mod_loads_beside_the_new_spell_of_the_manual(tmp_path, mod, own):
    shutil.copytree(mod, tmp_path / "mods/old")
    today = Home(tmp_path).mods.catalog.spells[own]
    with next_release(changed(FROST_BOLT)):
        assert shelf_with(tmp_path).catalog.spells[own] == today


def test_a_mod_takes_the_motion_of_a_built_in_spell(tmp_path):
    shelf = shelf_with(tmp_path, mine=spell("ember", "↓→", "↖"))
    assert cast_by(shelf.catalog, "↓→") == ["ember"]
    assert shelf.notices == [("mine", "motion", "spell", "ember", "fireball")]


def test_a_spell_that_loses_its_assist_arrow_gets_a_free_one_while_there_is_one(tmp_path):
    spells = shelf_with(tmp_path, a=spell("ember", "↑←", "→")).catalog.spells
    assert spells["ember"].assist == "→"
    assert spells["fireball"].assist in ("↖", "↘")
    catalog = shelf_with(tmp_path, b=spell("b", "→↑", "↖") + spell("c", "↑↓↑", "↘")).catalog
    assert catalog.spells["fireball"].assist is None
    assert cast_by(catalog, "↓→") == ["fireball"]


def test_a_mods_entry_takes_nothing_from_a_new_built_in_one_of_the_same_id(tmp_path):
    own = '[enemy.gnat]\ninherits = "bat"\nhp = 40\n'
    today = shelf_with(tmp_path, mine=own).catalog.enemies["gnat"]
    with next_release(changed("enemy.gnat = { hp = 1, radius = 0.2, speed = 300 }")):
        assert shelf_with(tmp_path).catalog.enemies["gnat"] == today


def test_new_built_in_entries_keep_the_entry_that_a_mod_displaces(tmp_path):
    new = 'status.itch = { frames = 60 }\n[spell.nettle]\ninherits = "fireball"\nmotion = "↑←"\n'
    new += 'assist = "↖"\neffects = [{ type = "aid", status = "itch" }]'
    with next_release(changed(new)):
        catalog = shelf_with(tmp_path, mine="status.itch = { frames = 7 }").catalog
    frames = {status.id: status.frames for status in catalog.statuses}
    used = catalog.spells["nettle"].effects[0].status
    assert (frames["itch"], frames[used]) == (7, 60)


def test_a_mods_id_may_be_that_of_a_new_entry_in_a_section_that_is_numbered_with_it(tmp_path):
    new = f'attack.ember.inherits = "{next(iter(built_in_catalog().attacks))}"'
    with next_release(changed(new)):
        catalog = shelf_with(tmp_path, mine=spell("ember", "↑←", "↖")).catalog
        assert cast_by(catalog, "↑←") == ["ember"]


def test_a_mods_symbol_takes_its_character_from_a_new_built_in_one(tmp_path):
    own = '[symbol.gap]\nchar = "%"\nground = "hole"\n' + GUIDE_FILES["arena.toml"]
    with next_release(changed('symbol.moss = { char = "%", ground = "floor" }')):
        assert shelf_with(tmp_path, mine=own).catalog.symbols["%"].ground == "hole"


def test_only_the_entries_that_need_removed_content_are_left_out(tmp_path):
    shutil.copytree(MOD_V1, tmp_path / "mods/old")
    with next_release(renamed(["cannon"])):
        shelf = shelf_with(tmp_path)
        assert "spark_fan" in shelf.catalog.spells
        assert shelf.notices == [("old", "left_out", "weapon", "long_gun", "")]


def test_new_built_in_content_does_not_use_up_the_room_of_mods(tmp_path):
    def weapons(prefix):
        return "".join(f'weapon.{prefix}{n}.inherits = "blade"\n' for n in range(7))

    with next_release(changed(weapons("new"))):
        assert "own6" in shelf_with(tmp_path, mine=weapons("own")).catalog.weapons


def test_the_built_in_statuses_leave_mods_room_for_128():
    assert checks.MOST_STATUSES - len(built_in_catalog().statuses) >= 128


def test_the_later_mod_wins_one_entry_and_the_rest_of_both_loads(tmp_path):
    first = spell("ember", "↑←", "↖", "cost = 5") + spell("spark", "→↑", "↘")
    second = spell("ember", "↑↓↑", "↖") + GUIDE_FILES["arena.toml"]
    shelf = shelf_with(tmp_path, a=first, b=second)
    catalog = shelf.catalog
    assert catalog.spells["ember"].cost == catalog.spells["fireball"].cost
    assert (cast_by(catalog, "↑↓↑"), cast_by(catalog, "→↑")) == (["ember"], ["spark"])
    assert "the_pit" in catalog.arenas
    assert shelf.notices == [("b", "id", "spell", "ember", "")]


def test_a_later_mod_can_still_change_single_keys_of_an_earlier_one(tmp_path):
    shelf = shelf_with(tmp_path, a=spell("ember", "↑←", "↖"), b="spell.ember.cost = 5")
    ember = shelf.catalog.spells["ember"]
    assert (ember.motion, ember.cost) == ("↑←", 5)


def test_the_player_is_told_once_and_can_read_it_on_the_mods_screen(tmp_path):
    shelf_with(tmp_path, a=spell("ember", "↑←", "↖"), b=spell("spark", "↑←", "↘"))
    told = "Spark of b takes the motion of Ember, which is left out."
    with couch_in(tmp_path) as couch:
        assert [toast.text for toast in couch.game.services.toasts.waiting] == [told]
    with couch_in(tmp_path) as couch:
        assert not couch.game.services.toasts.waiting
        couch.choose("main.mods")
        couch.tap(DOWN)
        assert told in couch.texts()


@pytest.mark.parametrize(
    ("first", "second", "is_told"),
    [
        ("cooldown_frames = 9", 'icon = "ice"', False),
        ("cooldown_frames = 9", "cost = 5", False),
        ("cooldown_frames = 9", "cooldown_frames = 9", False),
        ('icon = "ice"', 'name = "B"', False),
        ("cooldown_frames = 9", "cooldown_frames = 8", True),
        ('icon = "ice"', 'icon = "fire"', True),
        ('icon = "ice"', 'looks_like = "meteor"', True),
        ('name = "A"', 'name = "B"', True),
    ],
)
def test_there_is_a_notice_only_if_an_earlier_mod_loses_something(tmp_path, first, second, is_told):
    shelf = shelf_with(tmp_path, a=f"spell.fireball.{first}", b=f"spell.fireball.{second}")
    assert shelf.notices == [("b", "id", "spell", "fireball", "")] * is_told


def test_a_mod_may_give_combat_stats_to_a_creature_that_has_since_got_its_own():
    catalog = catalog_with((Mod("m", (("a.toml", "[prowess.spider]\nattack = 55"),)),))
    assert catalog.entries["prowess"]["spider"].attack == 55
