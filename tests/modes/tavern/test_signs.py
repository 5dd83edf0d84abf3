"""Signs tell what a choice brings, and the HUD leaves the heroes in view."""

import pytest
from support.survival_view_harness import STURDY
from support.tavern_harness import TavernHarness, guest
from support.tavern_view_harness import TavernViewHarness

from riftrune.engine.render.frame import HEIGHT
from riftrune.modes.coop.rules.bosses.state import BossAppeared
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import raids
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.assaults.state import RaidBegan
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.events import Descended
from riftrune.modes.tavern.rules.portals import exits
from riftrune.modes.tavern.rules.town.definitions import QUESTS
from riftrune.modes.tavern.rules.town.state import Quest
from riftrune.sim.combat import health
from riftrune.sim.units import FPS, PX, TILE


def boss_name(game, theme):
    return game.style.tr.name("boss", game.world.catalog[THEMES][theme].boss)


def box_of(game, text):
    return next(box for box in game.frame().overlay.text_boxes if box.text == text)


@pytest.mark.parametrize("site", floors.SITES[::2])
def test_a_portals_sign_names_its_boss_and_leaves_the_portal_in_view(site):
    game = TavernViewHarness({}, rules={"campaign": True})
    portal = game.state.portals[0]
    for other in game.state.portals[1:]:
        other.stage = "gone"
    x, y = portal.at = floors.from_tavern(game.world, site)
    health.place(
        game.world, game.world.bodies.at[0], (x - 6 * TILE * (1 if site[0] > 0 else -1), y)
    )
    game.run(2)
    game.view.cut()
    box = box_of(game, boss_name(game, portal.theme))
    x, y = game.frame().panes[0].to_screen(x / PX, y / PX)
    assert not (box.left - 40 < x < box.left + 240 and abs(box.top - y) < 50)


def test_the_stairs_name_the_boss_below_and_the_time_until_the_next_raid():
    game = TavernViewHarness({"dungeon": 1, "in_lair": True}, rules={"campaign": True})
    portal = game.state.portals[0]
    health.kill(game.world, portal.dungeon.boss.body)
    game.run(exits.OPENING_FRAMES + 2)
    texts = game.texts()
    assert any(text.startswith("Next raid in") for text in texts)
    health.place(game.world, game.world.bodies.at[0], portal.exits.stairs)
    game.until(Descended)
    assert boss_name(game, portal.theme) in texts


def test_a_raid_comes_when_it_was_foretold_and_none_is_foretold_beyond_the_invasion():
    game = TavernHarness(guest(), campaign=True)
    config = config_of(game.world.catalog)
    foretold = raids.frames_until_next(game.world, game.run)
    game.run.assaults.quiet_frames = foretold - config.warning_frames - 2 * FPS
    foretold = raids.frames_until_next(game.world, game.run)
    game.play(3 * FPS)
    assert abs(game.run.assaults.raid.frames_left + 3 * FPS - foretold) <= raids.CHECK_FRAMES
    game.run.assaults.raid.frames_left = 1
    assert game.play(2).all(RaidBegan) and raids.frames_until_next(game.world, game.run) == 0
    game.run.assaults.raid, game.run.frames_left = None, config.raid_frames // 2
    assert raids.frames_until_next(game.world, game.run) is None


def test_the_campaigns_top_bar_has_the_taverns_health_as_a_share():
    game = TavernViewHarness({}, rules={"campaign": True, "level": 15})
    tavern = game.world.bodies.at[game.state.tavern]
    tavern.hp = tavern.max_hp // 4
    assert "25%" in game.texts()


def test_the_hud_says_what_each_quest_asks_for():
    game = TavernViewHarness({})
    for kind in game.world.catalog[QUESTS].values():
        game.state.town.quests = [Quest(kind.id)]
        task = game.style.tr(f"town.goal.{kind.goal}")
        assert task in game.texts() and not task.startswith("town.")


def test_the_camera_is_closer_in_a_dungeons_rooms_than_in_its_lair():
    rooms, lair = (TavernViewHarness({"dungeon": 1, "in_lair": one}) for one in (False, True))
    for game in rooms, lair:
        game.run(FPS)
    assert rooms.frame().panes[0].camera.zoom > 1.2 * lair.frame().panes[0].camera.zoom


def test_with_four_panes_a_boss_has_its_bar_at_the_foot_of_its_own():
    game = TavernViewHarness({"dungeon": 1, "in_lair": True, **STURDY}, {"dungeon": 2}, {}, {})
    game.until(BossAppeared)
    game.run(100)
    name = boss_name(game, game.state.portals[0].theme)
    assert name.upper() not in game.texts()
    assert HEIGHT / 3 < box_of(game, name).top < HEIGHT / 2
