"""What a player is shown in the Tavern."""

import numpy as np
import pytest
from support.horde_viewing import STURDY
from support.tavern_viewing import Visit

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.offscreen import Offscreen
from riftrune.modes.coop.rules import events as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.hero_visuals import HERO_VISUALS
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors, fog, portals
from riftrune.modes.tavern.rules.heroes import party
from riftrune.modes.tavern.rules.heroes.state import GroundItem, Item, MenuToggled, Missed, Struck
from riftrune.modes.tavern.view import items, roles
from riftrune.modes.tavern.view.hud.hints import SHOWN_FRAMES
from riftrune.modes.tavern.view.stage import biome_of
from riftrune.presentation.creatures.rig import Pose, figure_of
from riftrune.presentation.figures.auras import aura_of
from riftrune.presentation.hud.badges import has_badge
from riftrune.presentation.text.languages import LANGUAGES, texts_of
from riftrune.sim import rows
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.units import ONE, TILE

CATALOG = built_in_catalog()
EFFECTS = "rage", "invisibility", "paralysis", "terror", "blind", "burn", "poison"
ROLE_ABILITIES = [name for role in CATALOG.roles.values() for name in role.abilities]


@pytest.fixture(scope="module")
def picture():
    picture = Offscreen()
    yield picture
    picture.close()


def playing(visit):
    show = visit.view._stage.vfx
    return [flare[0] for flare in (*show.one_shots.playing, *show.highlights.playing)]


def said_after(visit, *happened):
    visit.view.observe(visit.world, happened)
    return [drawing.args[0] for drawing in playing(visit) if hasattr(drawing, "args")]


def drawn(paint, *details):
    canvas = Canvas()
    paint(canvas, *details)
    return bytes(canvas.data)


def test_roles_abilities_items_and_effects_have_icons():
    listed = [status.id for status in CATALOG.statuses if status.listed]
    kinds = map(items.badge_id, CATALOG.items.values())
    wanted = [*map(roles.badge_id, CATALOG.roles), *ROLE_ABILITIES, *kinds, *listed]
    assert [name for name in wanted if not has_badge(name)] == []


def test_items_that_are_told_apart_only_by_their_look_differ():
    used = [
        k for k in CATALOG.items.values() if k.use or k.grants or k.kind in ("ring", "artefact")
    ]
    assert len({drawn(items.icon, 0, 0, 20, kind) for kind in used}) == len(used)


def test_each_role_effect_and_haunt_has_a_look_of_its_own():
    worn = {drawn(roles.paint_outfit, (0, 0), role, 0, 0) for role in CATALOG.roles}
    assert len(worn) == len(CATALOG.roles)
    assert len({aura_of(effect) for effect in (*EFFECTS, "no such effect")}) == len(EFFECTS) + 1
    assert (
        len({biome_of(theme) for theme in (None, *CATALOG.dungeon_themes)})
        == len(CATALOG.dungeon_themes) + 1
    )


@pytest.mark.parametrize("name", CATALOG.structures)
def test_a_structure_idles_is_hurt_changes_and_falls(name):
    figure = figure_of(name)
    states = [Pose(states={state: 1.0}) for state in figure.states]
    poses = Pose(), Pose(beat=0.3), Pose(death=0.5), *states
    assert "hurt" in figure.states and len(states) > 2
    assert len({drawn(figure.paint, (0, 0), pose) for pose in poses}) == len(poses)


@pytest.mark.parametrize("language", LANGUAGES)
def test_structures_and_haunts_have_names(language):
    keys = {f"{kind}.{name}" for name in CATALOG.structures for kind in ("structure", "about")}
    assert keys | {f"haunt.{name}" for name in CATALOG.dungeon_themes} <= set(texts_of(language))


@pytest.mark.parametrize(
    "ability", [name for name in HERO_VISUALS if name not in ("shock", "storm")]
)
def test_using_an_ability_plays_its_own_drawing(ability):
    visit, art = Visit({"at": [0, 6]}), HERO_VISUALS[ability]
    visit.run(2)
    visit.state.party.heroes[0].released.append(ability)
    visit.run(3)
    if visit.world.state.shot_count or visit.world.state.zones:
        assert art.shot.__name__ != "orb" or art.field
    else:
        assert (art.release or art.burst) in playing(visit)
    assert np.isfinite(visit.frame().panes[0].world.rows()).all()


def test_the_dice_are_told_in_words_and_large_numbers_are_short():
    visit = Visit({}, language="de")
    visit.run(2)
    x, y = visit.world.bodies.at[0].x, visit.world.bodies.at[0].y
    foe = rows.FIRST_OF_CROWD
    assert said_after(
        visit,
        Missed(0, foe, "parried", (x, y)),
        Struck(0, foe, 2_500_000 * ONE, "physical", True, False, (x, y)),
        Struck(0, foe, 9 * ONE, "physical", False, True, (x, y)),
        Struck(0, foe, 0, "fire", False, False, (x, y)),
    ) == [visit.style.words("miss.parried"), "KRIT 2,5M!", "HINTERHALT 9", "Immun"]


def test_fog_hides_the_ground_and_the_creatures_that_nobody_sees(picture):
    visit = Visit({"dungeon": 1})
    visit.run(40)
    light, room = picture.capture(visit.frame(hud=False)).max(axis=2), visit.world.state.floors[1]
    known, shades = fog.explored(visit.state.portals[0].dungeon), {True: [], False: []}
    for row, column in np.ndindex(known.shape):
        at = (room.left + column) * TILE + TILE // 2, (room.top + row) * TILE + TILE // 2
        x, y = map(round, visit.view.to_screen(0, at))
        around = known[max(0, row - 3) : row + 4, max(0, column - 3) : column + 4]
        if 0 <= x < 1280 and 0 <= y < 720 and (known[row, column] or not around.any()):
            shades[bool(known[row, column])].append(light[y, x])
    assert max(shades[False]) <= 3 < 12 < np.median(shades[True])
    assert not len(visit.view._stage.seen)
    creature, hero = ai_states.creatures_on(visit.world, 1)[-1], visit.world.bodies.at[0]
    health.place(visit.world, visit.world.bodies.at[creature], (hero.x + TILE, hero.y))
    visit.frame()
    assert visit.view._stage.seen.tolist() == [creature]


def test_a_creature_looks_different_in_each_mood():
    visit = Visit({"dungeon": 1})
    visit.run(40)
    row, hero = int(ai_states.creatures_on(visit.world, 1)[-1]), visit.world.bodies.at[0]
    body, mind, looks = visit.world.bodies.at[row], visit.world.ai_rows.at[row], set()
    health.place(visit.world, body, (hero.x + TILE, hero.y))
    for behaviour in (rows.SLEEPING, rows.WANDERING, rows.HUNTING, rows.FLEEING):
        mind.behaviour, body.act = (
            behaviour,
            rows.ASLEEP if behaviour == rows.SLEEPING else rows.WALKING,
        )
        looks.add(bytes(visit.frame().panes[0].world.data))
    assert len(looks) == 4


@pytest.mark.parametrize(("dungeons", "panes"), [((1, 1), 1), ((0, 2), 2), ((1, 1, 4), 4)])
def test_people_on_different_floors_get_a_pane_each(dungeons, panes):
    visit = Visit(*({"dungeon": floor} for floor in dungeons))
    visit.run(5)
    shown = visit.frame().panes
    assert len(shown) == panes
    for player in range(len(dungeons)):
        (x, y), (left, top, width, height) = visit.on_screen(player), shown[player % panes].rect
        assert left < x < left + width and top < y < top + height


def test_the_camera_goes_down_with_a_hero_and_comes_back():
    visit = Visit({})
    portal = visit.state.portals[0]
    portals.break_open(visit.world, visit.state, portal)
    health.place(visit.world, visit.world.bodies.at[0], portal.at)
    visit.until(run.Travelled)
    assert visit.on_screen(0) == pytest.approx((640, 360), abs=60)
    assert visit.style.words.name("haunt", portal.theme).upper() in visit.texts()
    health.kill(visit.world, 0)
    visit.run(2)
    assert "BACK IN 8" in visit.texts()
    visit.until(run.Respawned)
    assert visit.on_screen(0) == pytest.approx((640, 360), abs=60)


def test_only_its_owner_sees_a_find():
    visit = Visit({}, {}, people=1)
    visit.run(2)
    hero = visit.world.bodies.at[0]
    visit.state.party.ground_items = [
        GroundItem(Item("longsword", 2), hero.x + 3 * TILE, hero.y, owner=0),
        GroundItem(Item("glaive"), hero.x - 3 * TILE, hero.y, owner=1),
    ]
    assert "Longsword +2" in visit.texts() and "Glaive" not in visit.texts()


def test_each_level_halves_the_red_dungeon_on_the_hud():
    visit = Visit({})
    for level, text in ((1, "×10"), (3, "×2.5"), (30, "<0.1")):
        party.set_level(visit.world, level)
        assert text in visit.texts()


def test_an_invasion_is_announced_and_counted_and_the_end_shows_the_tavern():
    visit = Visit({"dungeon": 1}, rules={"seconds_left": 1})
    count = visit.until(run.InvasionBegan).count
    assert {"INVASION", f"{count} MARCH ON THE TAVERN", str(count)} <= set(visit.texts())
    health.kill(visit.world, visit.state.tavern)
    visit.until(coop.GameOver)
    assert "GAME OVER" in visit.texts()
    home = visit.world.state.floors[floors.LAND].centre
    assert visit.view.to_screen(0, home) == pytest.approx((640, 360), abs=40)


def test_the_inventory_compares_what_is_under_the_cursor_and_knows_its_cells():
    visit = Visit({"input": "X:40 none:2 down:1 none:2 right:1 none:5"})
    visit.give(0, "plate_armour")
    assert visit.view.cell_at(0, (320, 280)) is None
    visit.until(MenuToggled)
    visit.run(60)
    assert {"Plate Armour", "8% ▲ 40%", "Worn: Padded Vest", "Equip "} <= set(visit.texts())
    name = next(box for box in visit.boxes() if box.text == "Healer")
    assert visit.view.cell_at(0, (name.left, name.top)) == (4, 2)


def test_hints_come_only_when_asked_for_and_each_only_until_it_is_learned():
    visit = Visit({})
    first = visit.style.words("tavern_hud.hint.portal")
    visit.run(5)
    assert first not in visit.texts()
    visit.view.shows_hints = True
    visit.run(5)
    assert first in visit.texts()
    visit.run(SHOWN_FRAMES)
    assert first not in visit.texts() and visit.view.learned_hints == {"portal"}


@pytest.mark.parametrize("back", [8, 700])
def test_the_view_follows_a_rollback_and_a_seek_even_onto_another_floor(back):
    visit = Visit({"bot": "expert"}, {"bot": "expert"})
    visit.until(run.PortalBroke)
    while not any(seat.step_frames > 25 for seat in visit.state.seats):
        visit.run()
    start = visit.world.snapshot()
    happened = visit.run(back)
    assert any(isinstance(event, run.Travelled) for event in happened)
    end = visit.world.snapshot()
    for snapshot in (start, end, start, end):
        visit.world.restore(snapshot)
        for between in (0.0, 1.0):
            for pane in visit.frame(between=between).panes:
                assert np.isfinite(pane.world.rows()).all()
        visit.view.observe(visit.world, [])
        visit.view.pass_time(visit.world)
        x, y = visit.on_screen(0)
        assert 0 < x < 1280 and 0 < y < 720
        assert visit.world.snapshot() == snapshot, "drawing changes nothing"


def test_a_screen_without_people_follows_the_first_hero_and_an_empty_seat_has_no_card():
    visit = Visit({}, {"dungeon": 2}, people=0)
    visit.state.seats[0].is_present, visit.world.bodies.at[0].traits = False, 0
    assert visit.on_screen(1) == pytest.approx((640, 360), abs=60)
    assert "P2" in visit.texts() and "P1" not in visit.texts()


def test_two_bosses_met_at_once_are_told_apart():
    visit = Visit(*({"dungeon": floor, "in_lair": True, **STURDY} for floor in (1, 2)))
    visit.until(bosses.BossAppeared)
    visit.run(30)
    words, texts = visit.style.words, visit.texts()
    first, second = (portal.dungeon.boss.boss_id for portal in visit.state.portals[:2])
    assert {words.name("boss", first).upper(), words.name("boss", second)} <= set(texts)
    assert f"{words.name('boss', second)}: {words.name('about', second)}" in " ".join(texts)
