"""What is bought and chosen between runs, and how the stat sheet shows it."""

import pytest
from msgspec.structs import replace
from support import online_tour
from support.couch import couch_in
from support.survival_tour import set_out, start_run, state_of

from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop.rules.definitions import UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout, Source
from riftrune.modes.coop.screens.stats_page import StatsPage, entries_of
from riftrune.modes.survival.rules.party import sources_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.career import seeds
from riftrune.profile.career.workshop import CARDS_KEY, shards_prefix
from riftrune.sim.buttons import DOWN, RIGHT, START, A, B, R, Y
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.units import ONE

CATALOG = built_in_catalog()


def point_at(couch, item):
    for _ in couch.game.top.page.grid.items():
        if couch.game.top.page.grid.item.id != item:
            couch.tap(RIGHT)
    assert couch.game.top.page.grid.item.id == item


def test_what_is_bought_and_equipped_survives_a_restart_and_goes_into_the_run(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.game.home.progress.reach(
            shards_prefix("survival") + "a", CATALOG[UPGRADES]["health"].cost * 4
        )
        couch.game.home.progress.mark(CARDS_KEY, "feather")
        couch.choose("main.survival", "armoury.tab.workshop")
        point_at(couch, "health")
        couch.tap(B, B, B)
        assert couch.game.speaker.sounds[-3:] == ["craft", "craft", "menu_denied"]
        couch.tap(Y, R, B)
        assert "over all runs (0/" in couch.texts()
        point_at(couch, "feather")
        couch.tap(B, R, RIGHT, B)
    with couch_in(tmp_path) as couch:
        run = start_run(couch)
    brought = Loadout(workshop={"health": 1}, cards=("feather",), ultimate=CATALOG.ultimates[1])
    loadout = state_of(run).survivors[0].loadout
    assert replace(loadout, locked=()) == brought != loadout
    assert run.world.bodies.at[0].max_hp > 100 * ONE


def test_the_daily_run_has_todays_seed_and_a_pad_types_another(couch, monkeypatch):
    monkeypatch.setattr(seeds, "daily_seed", lambda: "2031-02-03")
    couch.choose("main.survival", "camp.daily")
    assert set_out(couch).world.mode.setup.seed == seeds.number_of("2031-02-03")
    couch.game.router.go_home()
    couch.choose("main.survival", "camp.seed")
    couch.tap(START)
    assert "Type a word" in couch.texts()
    online_tour.spell_out(couch, "a1")
    assert set_out(couch).world.mode.setup.seed == seeds.number_of("A1")


def test_three_people_and_a_bot_set_out_with_their_own_weapons(couch):
    pads = [couch.plug(), couch.plug()]
    couch.choose("main.survival", "camp.new")
    couch.tap(B, RIGHT, pad=pads[0])
    couch.tap(DOWN, DOWN, RIGHT)
    couch.tap(B, pad=pads[1])
    couch.tap(A, pad=pads[1])
    run = set_out(couch, *pads)
    assert [each.bot for each in run.participants] == [None, None, None, "beginner"]
    assert [fighter.weapon for fighter in run.world.state.fighters][:3] == [
        "blade",
        "staff",
        "blade",
    ]


def bonus(stat, **amounts):
    modifier = Modifier((stat,), **{name: round(n * ONE) for name, n in amounts.items()})
    return Source("card", "example", 1, (modifier,))


ULTIMATE = [bonus("ultimate_cooldown", points=8), bonus("ultimate_cooldown", points=30)]
SHEETS = [
    (
        "weapon_damage",
        [bonus("weapon_damage", flat=14.4), bonus("damage", mult=2.4), bonus("damage", mult=1.3)],
        ["76.13", "Base 10.00", "+14.4", "×2.4", "×1.3"],
    ),
    ("regeneration", [bonus("regeneration", flat=4), bonus("regeneration", mult=1.6)], ["6.40"]),
    ("ultimate_cooldown", ULTIMATE, ["37.2 s", "Base 60.0 s", "−8%", "38 of at most 60 points"]),
    (
        "ultimate_cooldown",
        [*ULTIMATE, bonus("ultimate_cooldown", points=30)],
        ["24.0 s", "capped at 60: 8 points lost"],
    ),
    ("attack_interval", [bonus("attack_interval", points=20)], ["Attack speed ×1.25"]),
    ("weapon_damage", [bonus("damage", mult=500)] * 2, ["Weapon damage 2.5M"]),
]


@pytest.mark.parametrize(("stat", "sources", "shown"), SHEETS)
def test_the_worked_examples_stand_on_the_stat_sheet(couch, stat, sources, shown):
    couch.choose("main.survival", "armoury.tab.stats")
    page = couch.game.top._pages["stats"] = StatsPage(couch.game.services, lambda: sources, "blade")
    couch.tap(*[DOWN] * [entry.stat for entry in page.entries].index(stat))
    assert [text for text in shown if text not in couch.texts()] == []


def test_the_sheet_names_each_source_in_the_players_language():
    loadout = Loadout(workshop={"resolve": 1}, cards=("hourglass", "sands_of_time"))
    entries = entries_of(
        translator_for("de"), CATALOG, sources_of(CATALOG, Survivor(loadout)), "blade"
    )
    (entry,) = (entry for entry in entries if entry.is_over_cap)
    assert entry.value == "24,0 s"
    assert entry.parts == [("Wille 1", "−8%"), ("Sanduhr", "−30%"), ("Zeitsand", "−30%")]
