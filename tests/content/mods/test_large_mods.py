"""A mod with hundreds of things meets no cap, and the screens that list them hold."""

import json
import random
from itertools import product

import pytest
from support import input_scripts
from support.couch import couch_in
from support.later import changed, next_release
from support.legibility import faults_in
from support.mods_tour import install
from support.survival_harness import SurvivalHarness, tough
from support.survival_masher import mashed_run
from support.tavern_harness import TavernHarness, guest

from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import catalog_with
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.rules.definitions import bosses_by_wave, last_wave_of
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.modes.survival.screens.pages import open_loadout
from riftrune.presentation.hud import spell_guide
from riftrune.sim import events
from riftrune.sim.buttons import DOWN, LEFT, UP, A, R
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.validation.world_checks import check_world


def catalog_of(text):
    return catalog_with((Mod("m", (("a.toml", text),)),))


def large_mod():
    taken = {spell.motion for spell in built_in_catalog().spells_of_mode["R"]}
    motions = ("".join(each) for n in (3, 4) for each in product("↑↓←→", repeat=n))
    lines = [
        f'spell.spell{n} = {{ inherits = "mode_r", motion = "{motion}", startup_frames = 5,'
        f' cooldown_frames = 9, effects = {{ type = "gain", status = "status{n % 128}" }} }}'
        for n, motion in enumerate(motion for motion in motions if motion not in taken)
    ]
    lines += [f"status.status{n}.frames = 600" for n in range(128)]
    lines += [
        f'enemy.enemy{n} = {{ inherits = "bat", share = 9, after_bosses = 0 }}' for n in range(256)
    ]
    lines += [f'card.card{n}.inherits = "feather"' for n in range(200)]
    lines += [f'weapon.weapon{n}.inherits = "blade"' for n in range(64)]
    lines += [f'boss.boss{n}.inherits = "golem"' for n in range(30)]
    return "\n".join(lines)


def noise(size):
    """Comments that hardly compress."""
    digits = random.Random(1).randbytes(size // 2).hex()
    return "".join(f"# {digits[at : at + 997]}\n" for at in range(0, size, 997))


@pytest.mark.slow
@pytest.mark.parametrize("before", [50, 112, 128])
def test_a_run_plays_and_saves_alike_whichever_words_hold_its_statuses(before):
    def play():
        session = mashed_run(63)
        events = [session.tick() for _ in range(150)]
        world = session.world
        saved = json.loads(json.dumps(SCHEMA.serialize(world)))
        assert SCHEMA.load(world.catalog, saved).world.checksum() == world.checksum()
        snapshot = world.snapshot()
        later = [session.tick() for _ in range(30)]
        world.restore(snapshot)
        check_world(world)
        assert world.snapshot() == snapshot
        return events + later, saved, held_in(world)

    def held_in(world):
        bodies = (world.bodies.at[row] for row in range(world.state.body_count))
        return [[status.id for status in world.catalog.statuses_of(body)] for body in bodies]

    events, saved, held = play()
    assert any(held)
    fillers = "".join(f"status.filler{n} = {{ frames = 1, order = 0 }}\n" for n in range(before))
    tables = changed(fillers)
    tables["status"] = dict(
        sorted(tables["status"].items(), key=lambda one: "filler" not in one[0])
    )
    with next_release(tables) as catalog:
        assert catalog.statuses[before - 1].id.startswith("filler")
        moved_events, moved_save, moved_held = play()
        assert (moved_events, moved_held) == (events, held)
        assert held_in(SCHEMA.load(catalog, saved).world) == held
    assert held_in(SCHEMA.load(built_in_catalog(), moved_save).world) == held


@pytest.mark.slow
def test_the_screens_hold_a_large_mod(tmp_path):
    install(tmp_path, "large", {"a.toml": large_mod()})
    with couch_in(tmp_path) as couch:
        game = couch.game
        game.services.change_settings(text_size=150)

        def is_legible():
            return not list(faults_in(couch.text_boxes()))

        assert game.home.mods.faults == []
        couch.choose("main.mods")
        seen = set()
        while (page := couch.texts()) not in seen:
            assert is_legible()
            seen.add(page)
            couch.tap(R)
        assert "Enemy255" in " ".join(seen)
        couch.tap(A)
        couch.choose("main.moves")
        couch.tap(UP)
        last = game.services.catalog.spells_of_mode["R"][-1]
        assert is_legible()
        assert couch.texts().count(game.services.tr.name("spell", last.id)) == 2
        couch.tap(A)
        couch.choose("main.survival")
        assert is_legible()
        open_loadout(game.services, "cards")
        couch.tap(LEFT)
        assert is_legible()
        assert couch.texts().count("Card199") == 2
        for _ in range(5):
            couch.tap(R, DOWN)
            assert is_legible()
        game.router.go_home()
        world = couch.start_match(couch.plug())
        couch.pad.hold(R)
        couch.tick(30)
        assert " 1/" in couch.texts()
        couch.tick(spell_guide.TURN_FRAMES)
        assert " 2/" in couch.texts()
        last = next(spell for spell in world.catalog.spells_of_mode["R"] if spell.motion == "→←→←")
        couch.play(input_scripts.cast(world, last.id))
        assert [status.id for status in world.catalog.statuses_of(world.bodies.at[0])] == [
            last.effects[0].status
        ]


def test_a_boss_takes_its_place_in_the_order_and_the_run_is_won_at_the_last():
    today = bosses_by_wave(built_in_catalog())
    catalog = catalog_of('[boss.early]\ninherits = "golem"\nwave = 15')
    order = [boss.id for boss in bosses_by_wave(catalog).values()]
    assert order == [today[10].id, "early", *(boss.id for boss in list(today.values())[1:])]
    for wave, is_won in ((max(today), False), (max(today) + 10, True)):
        game = SurvivalHarness(tough(), catalog=catalog, wave=wave).play(5)
        (boss,) = game.run.fight.bosses
        game.run.fight.bosses.clear()
        assert (boss.boss_id == order[-1], game.play(5).run.is_won) == (is_won, is_won)
    assert catalog[BOSSES]["early"].wave == 15


def test_a_mod_may_still_name_the_winning_wave():
    assert last_wave_of(catalog_of("pacing.survival.last_wave = 30")) == 30


@pytest.mark.parametrize("parent", ["blade", "cannon"])
@pytest.mark.parametrize(
    "item", ["", "item.mine = { kind = 'ring' }"], ids=["free_id", "id_of_an_item"]
)
def test_a_hero_sets_out_with_a_mods_weapon(parent, item):
    catalog = catalog_of(f'{item}\n[weapon.mine]\nname = "Mine"\ninherits = "{parent}"')
    game = TavernHarness(guest(weapon="mine"), catalog=catalog)
    game.play(2).press("B:1").play(60)
    assert game.world.state.fighters[0].weapon == "mine"
    assert [swing.weapon for swing in game.all(events.Swing)] == ["mine"]
    assert {"en": "Mine"} in [
        text for key, text in catalog.texts.items() if key.startswith("item.")
    ]
