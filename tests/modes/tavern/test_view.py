"""What a player is shown in the Tavern."""

from pathlib import Path

import numpy as np
import pytest
from support.survival_view_harness import STURDY
from support.tavern_view_harness import TavernViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.offscreen import Offscreen
from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES, STRUCTURES, THEMES
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.heroes import loot, party
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.heroes.state import (
    GroundItem,
    Item,
    MenuToggled,
    Missed,
    Offer,
    Struck,
)
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.view import items
from riftrune.modes.tavern.view.hints import SHOWN_FRAMES
from riftrune.presentation.asset_reader import addresses_in
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import RigPose
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.figures import outfits
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.hud import icons
from riftrune.presentation.text.languages import texts_of
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.sim import rows
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.effects.personal import Restore
from riftrune.sim.units import ONE, TILE

CATALOG = built_in_catalog()
EFFECTS = "rage", "invisibility", "paralysis", "terror", "blind", "burn", "poison"
ROLE_ABILITIES = [name for role in CATALOG[ROLES].values() for name in role.abilities]


@pytest.fixture(scope="module")
def picture():
    picture = Offscreen()
    yield picture
    picture.close()


FOLDERS = {at: Path(look.place.file).parent.name for at, look in CATALOG.assets["look"].items()}
RELICS = [name for name, kind in CATALOG[ITEMS].items() if kind.relic]
HERO_ABILITIES = [  # but for bolts, which are drawn only where they find an enemy
    name
    for name, ability in CATALOG.abilities.items()
    if FOLDERS[f"ability.{name}"] in ("roles", "items", "glyphs")
    and ability.effects[0].__struct_config__.tag != "bolt"
    and name not in RELICS
]


def playing(game):
    show = game.view.mode.stage.vfx
    return [flare[0] for flare in (*show.one_shots.playing, *show.highlights.playing)]


def said_after(game, *happened):
    game.view.observe(game.world, happened)
    return [drawing.args[0] for drawing in playing(game) if hasattr(drawing, "args")]


def drawn(paint, *details):
    canvas = Canvas()
    paint(canvas, *details)
    return bytes(canvas.data)


def test_roles_abilities_items_and_effects_have_icons():
    listed = [f"status.{status.id}" for status in CATALOG.statuses if status.listed]
    abilities = [f"ability.{name}" for name in ROLE_ABILITIES]
    wanted = [*addresses_in(CATALOG, "role", "item"), *abilities, *listed]
    assert [name for name in wanted if name not in CATALOG.assets["icon"]] == []


def test_items_that_are_told_apart_only_by_their_look_differ():
    used = [
        k for k in CATALOG[ITEMS].values() if k.use or k.grants or k.kind in ("ring", "artefact")
    ]
    assert len(
        {drawn(icons.draw, 0, 0, 20, items.icon_of(CATALOG, kind.id)) for kind in used}
    ) == len(used)


def test_each_role_effect_and_haunt_has_a_look_of_its_own():
    worn = {
        drawn(outfits.paint_outfit, CATALOG, (0, 0), f"role.{role}", 0, 0)
        for role in CATALOG[ROLES]
    }
    assert len(worn) == len(CATALOG[ROLES])
    looks, biome_of = status_looks_of(CATALOG), biomes_of(CATALOG).of_dungeon
    assert (
        len({looks[f"status.{effect}"].aura for effect in (*EFFECTS, "no such effect")})
        == len(EFFECTS) + 1
    )
    assert len({biome_of(theme) for theme in (None, *CATALOG[THEMES])}) == len(CATALOG[THEMES]) + 1


@pytest.mark.parametrize("name", CATALOG[STRUCTURES])
def test_a_structure_idles_is_hurt_changes_and_falls(name):
    figure = figure_of(CATALOG, name)
    states = [RigPose(states={state: 1.0}) for state in figure.states]
    poses = RigPose(), RigPose(beat=0.3), RigPose(death=0.5), *states
    assert "hurt" in figure.states and len(states) > 2
    assert len({drawn(figure.paint, (0, 0), pose) for pose in poses}) == len(poses)


@pytest.mark.parametrize("language", LANGUAGES)
def test_structures_and_haunts_have_names(language):
    keys = {
        f"{kind}.{name}"
        for name in CATALOG[STRUCTURES]
        for kind in ("structure", "about_structure")
    }
    assert keys | {f"haunt.{name}" for name in CATALOG[THEMES]} <= set(texts_of(language))


@pytest.mark.parametrize("ability", HERO_ABILITIES)
def test_using_an_ability_plays_its_own_drawing(ability):
    game, art = (
        TavernViewHarness({"at": [0, 6]}),
        looks_of(CATALOG).of_move[CATALOG.move_number[ability]],
    )
    game.run(2)
    game.state.party.heroes[0].released.append(ability)
    game.run(3)
    if game.world.state.shot_count or game.world.state.zones:
        assert art.shot is not looks_of(CATALOG).drawings["orb"] or art.field
    else:
        assert (art.release or art.burst) in playing(game)
    assert np.isfinite(game.frame().panes[0].world.rows()).all()


def test_each_relic_draws_something_of_its_own():
    for name in RELICS:
        art, ability = looks_of(CATALOG).of_move[CATALOG.move_number[name]], CATALOG.abilities[name]
        own = CATALOG.assets["look"][f"ability.{name}"]
        has_no_place = all(isinstance(effect, Restore) for effect in ability.effects)
        assert own and (art.release or not has_no_place), name


def test_a_relic_that_is_picked_up_shows_its_card_and_a_prompt_asks_about_it():
    game = TavernViewHarness({"at": [8, 0]})
    game.run(2)
    body = game.world.bodies.at[0]
    loot.leave(game.world, GroundItem(Item("hollow_crown"), body.x, body.y, 0))
    game.run(30)
    assert {"Hollow Crown", "CURSED RELIC", "Wear your find?"} <= set(game.texts())


def test_a_click_on_a_card_takes_it_and_one_on_the_list_turns_the_page():
    game = TavernViewHarness({"at": [8, 0], "input": "X:2"})
    hero = game.state.party.heroes[0]
    hero.offers = [Offer("reward", items=[Item(name) for name in RELICS[:4]])]
    game.run(20)
    box = next(box for box in game.boxes() if box.text == game.style.tr(f"item.{RELICS[2]}"))
    option = choosing.options_of(game.world, 0, hero.offers[0])[2]
    meant = choosing.Choose(2, choosing.stamp_of(hero.offers[0], option))
    assert game.view.command_at(0, (box.left, box.top)) == meant
    assert game.view.command_at(0, (680, 698)) == choosing.OfferCursor(3)


def test_the_dice_are_told_in_words_and_large_numbers_are_short():
    game = TavernViewHarness({}, language="de")
    game.run(2)
    x, y = game.world.bodies.at[0].x, game.world.bodies.at[0].y
    foe = rows.FIRST_OF_CROWD
    assert said_after(
        game,
        Missed(0, foe, "parried", (x, y)),
        Struck(0, foe, 2_500_000 * ONE, "physical", True, False, (x, y)),
        Struck(0, foe + 1, 9 * ONE, "physical", False, True, (x - 4 * TILE, y)),
        Struck(0, foe + 2, 0, "fire", False, False, (x + 4 * TILE, y)),
    ) == [game.style.tr("miss.parried"), "KRIT 2,5M!", "HINTERHALT 9", "Immun"]


def test_fog_hides_the_ground_and_the_creatures_that_nobody_sees(picture):
    game = TavernViewHarness({"dungeon": 1})
    game.run(40)
    light, room = picture.capture(game.frame(hud=False)).max(axis=2), game.world.state.floors[1]
    known, shades = fog.explored(game.state.portals[0].dungeon), {True: [], False: []}
    for row, column in np.ndindex(known.shape):
        at = (room.left + column) * TILE + TILE // 2, (room.top + row) * TILE + TILE // 2
        x, y = map(round, game.view.to_screen(0, at))
        around = known[max(0, row - 3) : row + 4, max(0, column - 3) : column + 4]
        if 0 <= x < 1280 and 0 <= y < 720 and (known[row, column] or not around.any()):
            shades[bool(known[row, column])].append(light[y, x])
    assert max(shades[False]) <= 3 < 12 < np.median(shades[True])
    assert not len(game.view.mode.stage.seen)
    creature, hero = ai_states.creatures_on(game.world, 1)[-1], game.world.bodies.at[0]
    health.place(game.world, game.world.bodies.at[creature], (hero.x + TILE, hero.y))
    game.frame()
    assert game.view.mode.stage.seen.tolist() == [creature]


def test_a_creature_looks_different_in_each_mood():
    game = TavernViewHarness({"dungeon": 1})
    game.run(40)
    row, hero = int(ai_states.creatures_on(game.world, 1)[-1]), game.world.bodies.at[0]
    body, mind, looks = game.world.bodies.at[row], game.world.ai_rows.at[row], set()
    health.place(game.world, body, (hero.x + TILE, hero.y))
    for behaviour in (rows.SLEEPING, rows.WANDERING, rows.HUNTING, rows.FLEEING):
        mind.behaviour, body.act = (
            behaviour,
            rows.ASLEEP if behaviour == rows.SLEEPING else rows.WALKING,
        )
        looks.add(bytes(game.frame().panes[0].world.data))
    assert len(looks) == 4


@pytest.mark.parametrize(("dungeons", "panes"), [((1, 1), 1), ((0, 2), 2), ((1, 1, 4), 4)])
def test_people_on_different_floors_get_a_pane_each(dungeons, panes):
    game = TavernViewHarness(*({"dungeon": floor} for floor in dungeons))
    game.run(5)
    shown = game.frame().panes
    assert len(shown) == panes
    for player in range(len(dungeons)):
        (x, y), (left, top, width, height) = game.on_screen(player), shown[player % panes].rect
        assert left < x < left + width and top < y < top + height


def test_the_camera_goes_down_with_a_hero_and_comes_back():
    game = TavernViewHarness({})
    portal = game.state.portals[0]
    lifecycle.break_open(game.world, game.state, portal)
    health.place(game.world, game.world.bodies.at[0], portal.at)
    game.until(run.Travelled)
    assert game.on_screen(0) == pytest.approx((640, 360), abs=60)
    assert game.style.tr.name("haunt", portal.theme).upper() in game.texts()
    health.kill(game.world, 0)
    game.run(2)
    assert "BACK IN 5" in game.texts()
    game.until(run.Respawned)
    assert game.on_screen(0) == pytest.approx((640, 360), abs=60)


def test_only_its_owner_sees_a_find():
    game = TavernViewHarness({}, {}, people=1)
    game.run(2)
    hero = game.world.bodies.at[0]
    game.state.party.ground_items = [
        GroundItem(Item("longsword", 2), hero.x + 3 * TILE, hero.y, owner=0),
        GroundItem(Item("glaive"), hero.x - 3 * TILE, hero.y, owner=1),
    ]
    assert "Longsword +2" in game.texts() and "Glaive" not in game.texts()


def test_the_clock_shows_a_whole_hour_in_minutes():
    assert "60:00" in TavernViewHarness({}).texts()


def test_each_level_halves_the_red_dungeon_on_the_hud():
    game = TavernViewHarness({})
    for level, text in ((1, "×10"), (3, "×2.5"), (30, "<0.1")):
        party.set_level(game.world, level)
        assert text in game.texts()


def test_an_invasion_is_announced_and_counted_and_the_end_shows_the_tavern():
    game = TavernViewHarness({"dungeon": 1}, rules={"seconds_left": 1})
    count = game.until(run.InvasionBegan).count
    assert {"INVASION", f"{count} MARCH ON THE TAVERN", str(count)} <= set(game.texts())
    health.kill(game.world, game.state.tavern)
    game.until(coop.GameOver)
    assert "GAME OVER" in game.texts()
    home = game.world.state.floors[floors.LAND].centre
    assert game.view.to_screen(0, home) == pytest.approx((640, 360), abs=40)


def test_the_inventory_compares_what_is_under_the_cursor_and_knows_its_cells():
    game = TavernViewHarness({"input": "X:40 none:2 down:1 none:2 right:1 none:5"})
    game.give(0, "plate_armour")
    assert game.view.command_at(0, (320, 280)) is None
    game.until(MenuToggled)
    game.run(60)
    assert {"Plate Armour", "8% ▲ 40%", "Worn: Padded Vest", "Equip "} <= set(game.texts())
    name = next(box for box in game.boxes() if box.text == "Healer")
    assert game.view.command_at(0, (name.left, name.top)) == BagCursor(4, 2)


def test_the_picture_moves_a_lone_hero_clear_of_their_bag():
    game = TavernViewHarness({"input": "X:40 none:5"})
    game.until(MenuToggled)
    game.run(90)
    heading = next(box for box in game.boxes() if box.text == "P1 · Striker")
    assert 100 < game.on_screen(0)[1] < heading.top - 100


def test_hints_come_only_when_asked_for_and_each_only_until_it_is_learned():
    game = TavernViewHarness({})
    first = game.style.tr("tavern_hud.hint.portal")
    game.run(5)
    assert first not in game.texts()
    game.view.mode.hints.is_enabled = True
    game.run(5)
    assert first in game.texts()
    game.run(SHOWN_FRAMES)
    assert first not in game.texts() and game.view.mode.hints.learned == {"portal"}


@pytest.mark.slow
@pytest.mark.parametrize("back", [8, 700])
def test_the_view_follows_a_rollback_and_a_seek_even_onto_another_floor(back):
    game = TavernViewHarness({"bot": "expert"}, {"bot": "expert"})
    game.until(run.PortalBroke)
    while not any(seat.step_frames > 25 for seat in game.state.seats):
        game.run()
    start = game.world.snapshot()
    happened = game.run(back)
    assert any(isinstance(event, run.Travelled) for event in happened)
    end = game.world.snapshot()
    for snapshot in (start, end, start, end):
        game.world.restore(snapshot)
        for between in (0.0, 1.0):
            for pane in game.frame(between=between).panes:
                assert np.isfinite(pane.world.rows()).all()
        game.view.observe(game.world, [])
        game.view.pass_time(game.world)
        x, y = game.on_screen(0)
        assert 0 < x < 1280 and 0 < y < 720
        assert game.world.snapshot() == snapshot, "drawing changes nothing"


def test_a_screen_without_people_follows_the_first_hero_and_an_empty_seat_has_no_card():
    game = TavernViewHarness({}, {"dungeon": 2}, people=0)
    game.state.seats[0].is_present, game.world.bodies.at[0].traits = False, 0
    assert game.on_screen(1) == pytest.approx((640, 360), abs=60)
    assert "P2" in game.texts() and "P1" not in game.texts()


def test_two_bosses_met_at_once_are_told_apart():
    game = TavernViewHarness(*({"dungeon": floor, "in_lair": True, **STURDY} for floor in (1, 2)))
    game.until(bosses.BossAppeared)
    game.run(30)
    tr, texts = game.style.tr, game.texts()
    first, second = (portal.dungeon.boss.boss_id for portal in game.state.portals[:2])
    assert {tr.name("boss", first).upper(), tr.name("boss", second)} <= set(texts)
    assert f"{tr.name('boss', second)}: {tr.name('about', second)}" in " ".join(texts)
