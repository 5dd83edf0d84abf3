"""What a player brings along: Cards, the Workshop and an Ultimate. And the hop."""

import re
from pathlib import Path

import pytest
from pytest import approx
from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tough

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout, stat_sheet
from riftrune.modes.survival.rewards import SurvivalRewards
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.state import Revived, Survivor
from riftrune.profile.home import Home
from riftrune.sim import buttons, events
from riftrune.sim.combat import statuses
from riftrune.sim.units import FPS, ONE

MANUAL = (Path(__file__).parents[3] / "docs/modders/content.md").read_text("utf-8")
WORKED_EXAMPLES = """
[card.a]
earned_by = { feat = "wave", at_least = 1 }
modifiers = [
    { stats = ["weapon_damage"], flat = 14.4, mult = 2.4 },
    { stats = ["regeneration"], flat = 4 },
    { stats = ["ultimate_cooldown"], points = 8 },
]
[card.b]
inherits = "a"
modifiers = [
    { stats = ["damage"], mult = 1.3 },
    { stats = ["regeneration"], mult = 1.6 },
    { stats = ["ultimate_cooldown"], points = 30 },
]
[card.c]
inherits = "a"
modifiers = [{ stats = ["ultimate_cooldown"], points = 30 }]
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "mod.toml").write_text(text, "utf-8")
        return load_catalog([BUILT_IN, tmp_path / "mod.toml"])

    return load


def test_there_are_enough_to_choose_from():
    assert (
        len(CATALOG[UPGRADES]) >= 10 and len(CATALOG[CARDS]) >= 16 and len(CATALOG.ultimates) >= 3
    )


@pytest.mark.parametrize(("cards", "seconds", "lost"), [("ab", 37.2, 0), ("abc", 24, 8)])
def test_the_worked_examples_come_out_on_the_stat_sheet_and_in_play(load, cards, seconds, lost):
    catalog, cards = load(WORKED_EXAMPLES), tuple(cards)
    found = party.sources_of(catalog, Survivor(Loadout(cards=cards)))
    sheet = stat_sheet(catalog, found, {"weapon_damage": 10 * ONE})
    assert (sheet["weapon_damage"].value, sheet["regeneration"].value) == (761_280, 64_000)
    assert sheet["ultimate_cooldown"].value == round(seconds * FPS)
    assert sheet["ultimate_cooldown"].points_lost == lost * ONE
    assert tuple(source.id for source, _ in sheet["ultimate_cooldown"].parts) == cards

    game = SurvivalHarness(
        survivor("B:1 none:59 " + "Y:30 none:1 " * 80, hp=50, cards=cards), catalog=catalog
    )
    game.dummy(1.5)
    assert (game.play(FPS).dealt("blade.light"), game.hp()) == (76.128, 56.4)
    first, second = game.play(40 * FPS).when(events.AbilityUsed, ability="nova")[:2]
    assert 0 <= second - first - round(seconds * FPS) < 31


def test_the_card_of_the_manual_is_only_data_and_can_be_earned_and_played(load, tmp_path):
    catalog = load(re.search(r"```toml\n(\[card.*?)```", MANUAL, re.DOTALL)[1])
    earning = SurvivalHarness(survivor("A:1 none:59 " * 10), catalog=catalog)
    rewards = SurvivalRewards(Home(tmp_path).progress, "a", "1", [0])
    assert rewards.credit(earning.play(9 * FPS).world) == []
    assert rewards.credit(earning.play(FPS).world) == ["card_hot_heels"]
    game = SurvivalHarness(survivor("A:1", cards=("hot_heels",)), catalog=catalog)
    behind = game.dummy(-1)
    assert (game.play(20).statuses(behind), game.body().max_hp) == (["burn"], 110 * ONE)


@pytest.mark.parametrize(
    "perk", [*CATALOG[CARDS].values(), *CATALOG[UPGRADES].values()], ids=lambda p: p.id
)
def test_every_card_and_upgrade_reaches_the_fighter_and_nobody_else(perk):
    is_card = perk.id in CATALOG[CARDS]
    loadout = {"cards": (perk.id,)} if is_card else {"workshop": {perk.id: 1}}
    game = SurvivalHarness(survivor(**loadout), survivor(at=(3, 0)))
    changed = {s for s in CATALOG.stats if game.stat(s, 100 * ONE) != game.stat(s, 100 * ONE, 1)}
    granted = [
        k.ability for k in game.fighter().ability_slots if k not in game.fighter(1).ability_slots
    ]
    assert changed == {stat for modifier in perk.modifiers for stat in modifier.stats}
    assert (granted, bool(changed or granted)) == (list(perk.abilities), True)


def test_the_frost_aura_slows_those_near_and_hurts_nobody():
    game = SurvivalHarness(tough(cards=("frost_aura",)))
    near, far = game.put("spider", 3.5), game.put("spider", -11)
    game.play(10)
    assert (game.statuses(near), game.statuses(far), game.lost(near)) == (["slow"], [], 0)
    assert abs(game.body(near).moved_x) == approx(0.6 * game.body(far).moved_x, rel=0.02)


@pytest.mark.parametrize(
    ("card", "ability", "script"),
    [("echo", "echo", cast("ice_shield")), ("quake_boots", "quake", "A:1")],
)
def test_a_card_can_answer_a_cast_or_a_hop(card, ability, script):
    game = SurvivalHarness(tough(f"none:30 {script}", cards=(card,)))
    game.dummy(-1.5, -1)
    assert (game.play(30).dealt(ability), game.play(40).dealt(ability) > 0) == (0, True)


def test_workshop_levels_add_up_and_cost_more_each():
    each = CATALOG[UPGRADES]["health"].modifiers[0].flat / ONE
    assert [SurvivalHarness(survivor(workshop={"health": n})).hp() for n in (0, 3)] == [
        100,
        100 + 3 * each,
    ]
    for upgrade in CATALOG[UPGRADES].values():
        costs = [upgrade.cost_of(level) for level in range(1, upgrade.levels + 1)]
        assert costs == sorted(set(costs))


def test_the_phoenix_gives_a_second_life_once():
    game = SurvivalHarness(survivor(hp=1, workshop={"phoenix": 1}))
    game.swarm("spider", 30, 0)
    game.play_until(lambda: game.run.phase == "game_over")
    assert (game.all(Revived), len(game.all(events.Death))) == ([Revived(0, 0)], 2)


@pytest.mark.parametrize(
    ("script", "used"),
    [("Y:29", []), ("Y:30", ["nova"]), ("Y:10 Y+up:1 Y:40", []), ("Y+R:40", [])],
)
def test_the_ultimate_is_y_held_for_30_frames_without_a_direction(script, used):
    assert SurvivalHarness(survivor(script)).play(60).used() == used


def test_an_ultimate_comes_once_a_minute():
    key = buttons.with_shortcut(0, buttons.ULTIMATE)
    assert SurvivalHarness(survivor(lambda world: key)).play(3610).when(events.AbilityUsed) == [
        1,
        3601,
    ]


def test_nova_clears_the_view_through_walls():
    game = SurvivalHarness(tough("Y:30", ultimate="nova"))
    game.wall(3.5, -3, 3)
    game.swarm("spider", 200, 7, spread=2.5)
    far = game.put("spider", -20)
    assert game.play(31).enemies() == [far]


def test_time_stop_holds_the_crowd_still_and_harmless():
    game = SurvivalHarness(tough("Y:30", ultimate="time_stop"))
    rows = [game.put(*one) for one in (("spider", 0.8), ("bat", 12), ("archer", -7))]
    before = game.play(32).places()[1:].tolist(), game.hp()
    assert (game.play(200).places()[1:].tolist(), game.hp()) == before
    assert [game.statuses(row) for row in rows] == [["paralysis"]] * 3


def test_overdrive_heals_and_makes_swings_faster_and_harder():
    calm, wild = (
        SurvivalHarness(survivor(f"{y}:30 B:200", hp=50, ultimate="overdrive")) for y in ("LT", "Y")
    )
    for game in (calm, wild):
        game.dummy(1.5)
    swings = [len(game.play(120).all(events.Swing)) for game in (calm, wild)]
    hits = [game.all(events.CrowdHit, source="blade.light")[0].damage for game in (calm, wild)]
    assert wild.hp() > calm.hp() and swings[1] > swings[0] and hits[1] > hits[0]


@pytest.mark.parametrize(("enemy", "is_hurt"), [("spider", False), ("bat", True)])
def test_a_hop_clears_what_crawls_but_not_what_flies(enemy, is_hurt):
    game = SurvivalHarness(tough("none:10 A:1"))
    game.play(10).swarm(enemy, 5, 0.3, spread=0.1)
    assert bool(game.play(12).lost()) == is_hurt


def test_a_hop_is_airborne_for_12_frames_and_cuts_a_swing_short():
    game = SurvivalHarness(survivor("B:1 A:1"))
    assert sum(game.trace(40, lambda: game.body().airborne_until >= game.tick)) == 12
    assert game.all(events.Released) == []


@pytest.mark.parametrize(
    ("status", "pace", "swings"),
    [("slow", 0.6, True), ("root", 0, True), ("stun", 0, False), ("pull", 0, False)],
)
def test_what_a_slowed_rooted_stunned_or_pulled_player_can_do(status, pace, swings):
    game = SurvivalHarness(survivor("right:5 B:1"))
    speed = game.body().speed
    statuses.apply(game.world, 0, status)
    assert game.play(5).body().moved_x == round(pace * speed)
    assert bool(game.play(10).all(events.Swing)) == swings
