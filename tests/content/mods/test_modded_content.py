"""What a mod's entries are called, how they look, who casts them, and in which order they load."""

import os
import shutil
import subprocess
import sys

import pytest
from support.command_line import command_in, result_of
from support.duel import Duel, foe, hero, motion
from support.mods_tour import EXAMPLE, GUIDE_FILES, install
from support.typed import SAVED_AS

from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with, manifest_of
from riftrune.match import report
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.coop.rules.definitions import CARDS
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.home import Home
from riftrune.sim.definitions.catalog import Mod

GUIDE = Mod("first_mod", tuple(GUIDE_FILES.items()))
NEW_SPELL = '[spell.new]\nmotion = "→↑"\nassist = "↘"\n'


def catalog_of(text):
    return catalog_with((Mod("m", (("a.toml", text),)),))


def run(catalog, **scenario):
    scenario = decode_scenario({"skip_countdown": True, **scenario}, "test", catalog)
    return report.run(start_scenario(scenario, catalog), scenario.ticks)["events"]


def test_the_later_folder_wins_whatever_its_letter_case(tmp_path):
    install(tmp_path, "B", {"x.toml": "[spell.fireball]\ncost = 2"})
    (tmp_path / "mods/a.toml").write_text("[spell.fireball]\ncost = 1\nstartup_frames = 1")
    fireball = Home(tmp_path).mods.catalog.spells["fireball"]
    assert (fireball.cost, fireball.startup_frames) == (2, 1)


def test_a_name_stays_text_is_not_inherited_and_changes_no_rule():
    typed = '[weapon.a_b]\ninherits = "blade"\n{}\n[weapon.c_d]\ninherits = "a_b"'
    named = catalog_of(typed.format('name.de = "{0} [b] <i>\\u001b"'))
    tr = translator_for("en", lambda: [named])
    assert (tr.name("weapon", "a_b"), tr.name("weapon", "c_d")) == ("{0} [b] <i>", "C D")
    assert tr.name("about_weapon", "a_b") == ""
    assert named.digest == catalog_of(typed.format("")).digest


def test_new_entries_borrow_the_look_of_what_they_inherit_or_resemble():
    catalog = catalog_with((GUIDE,))
    assert catalog.weapons["long_gun"].looks_like == "cannon"
    assert catalog.weapons["long_gun"].special.looks_like == "cannon.special"
    assert catalog.enemies["dire_bat"].looks_like == "bat"
    assert catalog.spells["spark_fan"].looks_like == "plasma_bolt"
    moth = '[enemy.moth]\nhp = 5\nradius = 0.25\ngait = "weave"\ntraits = "flying"'
    assert catalog_of(moth).enemies["moth"].looks_like == "bat"
    card = '[card.c]\nearned_by = {feat="hops", at_least=1}\nmodifiers = {stats="regeneration"}'
    assert catalog_of(card)[CARDS]["c"].looks_like == "troll_blood"


def test_a_borrowed_picture_takes_the_spells_own_colour():
    catalog = catalog_of(NEW_SPELL + 'inherits = "fireball"\nelement = "ice"')
    looks = dict(zip(catalog.move_number, looks_of(catalog).of_move, strict=True))
    new, fireball, ice = (looks[name] for name in ("new", "fireball", "ice_shield"))
    assert (new.shot.source, new.color) == (fireball.shot.source, ice.color)


def test_combo_assist_casts_a_new_spell():
    player = {"input": "R:12 R+down+right:4 R+down+right+B:2", "options": ["combo_assist"]}
    events = run(catalog_with((GUIDE,)), ticks=40, player=[player, {}])
    assert [event["spell"] for event in events if event["type"] == "cast"] == ["spark_fan"]


@pytest.mark.slow
def test_bots_cast_and_hit_with_the_examples_spells_on_its_arena():
    catalog, bots = catalog_with((read_mod(EXAMPLE),)), [{"bot": "expert"}] * 4
    unseen = {"maelstrom", "frost_fan"}
    for seed in range(1, 9):
        events = run(catalog, ticks=2000, seed=seed, arena="the_drain", lives=9, player=bots)
        unseen -= {event["move"] for event in events if event["type"] == "hit"}
        if not unseen:
            break
    assert not unseen


def test_the_examples_fan_freezes_only_from_close_up():
    catalog = catalog_with((read_mod(EXAMPLE),))
    near, far = (Duel(hero(motion("R", "↑←")), foe(d), catalog=catalog, ticks=60) for d in (1, 5))
    assert ("freeze" in near.statuses(1), far.statuses(1)) == (True, ["chill"])


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_manifest_reads_alike_however_it_was_saved(tmp_path, form):
    mod = read_mod(install(tmp_path, "m", {"MOD.TOML": SAVED_AS[form](GUIDE_FILES["mod.toml"])}))
    assert manifest_of(mod).description["de"].lower() == "funken in einer grube."


@pytest.mark.slow
def test_a_scenario_and_a_tournament_have_only_the_mods_that_they_name(tmp_path):
    command, scenario = command_in(tmp_path), 'arena = "the_pit"\nticks = 5\n[[player]]'
    shutil.copytree(install(tmp_path / "home"), tmp_path / "mine")
    (tmp_path / "plain.toml").write_text(scenario)
    (tmp_path / "named.toml").write_text(f'mods = ["mine"]\n{scenario}')
    assert "unknown arena 'the_pit'" in command("simulate plain.toml").stderr
    assert result_of(command("simulate named.toml --json"))["ticks"] == 5
    assert "spark_fan" in result_of(command("balance --mod mine --matches 1 --json"))["spells"]


def test_a_game_without_mods_reaches_its_menu_without_the_loader(tmp_path):
    script = (
        "import sys; from riftrune.app.launch import SOUND_BANK, AudioSystem, Game, Home;"
        "game = Game(Home(), AudioSystem(SOUND_BANK)); game.frame();"
        "print('riftrune.content.loader' in sys.modules)"
    )
    env = os.environ | {"RIFTRUNE_HOME": str(tmp_path), "SDL_VIDEODRIVER": "dummy"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.split()[-1] == "False"
