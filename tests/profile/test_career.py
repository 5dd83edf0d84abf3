"""Achievements are earned by playing, and unlocks are worn from the collection."""

import pytest
from support import input_scripts
from support.couch import couch_in

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.colors import from_hex
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.modes.arena.achievements import AchievementTracker
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.profile.career.goals import CATEGORIES, UNLOCKS, award, has_earned
from riftrune.profile.home import Home
from riftrune.sim.buttons import AUTO_LOCK, DOWN, RIGHT, A, B, R, X
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import step

CATALOG = built_in_catalog()


@pytest.fixture
def progress(tmp_path):
    return Home(tmp_path).progress


def play(progress, moves, foe_hp=1000, people=(0,), worthy=(1,), **own):
    """One round against a foe who stands a tile and a half away. Returns what was earned."""
    entrants = (
        Entrant(at=(0, 9 * TILE), facing=(ONE, 0), **own),
        Entrant(at=(3 * TILE // 2, 9 * TILE), hp=foe_hp * ONE),
    )
    world = new_match(CATALOG, ArenaSetup(entrants=entrants, best_of=1, skip_countdown=True))
    record, earned = AchievementTracker(progress, people, worthy), []
    menus = MODE_SPECS["arena"].new_menu_input(0)
    for bits in [*moves(world), *[0] * 240]:
        earned += record.observe(world, step(world, [menus.read(world, bits | AUTO_LOCK), 0]))
    return earned, arena_of(world).state


def casting(spell):
    return lambda world: input_scripts.cast(world, spell)


def striking(world):
    return input_scripts.tap(B)


def test_a_first_knockout_without_a_dodge_or_a_scratch(progress):
    earned, _ = play(progress, striking, foe_hp=1)
    assert set(earned) == {
        *("achievement.first_kill", "rim.pulse"),
        *("achievement.survivor", "title.unflinching", "title.untouched"),
    }
    assert play(progress, striking, foe_hp=1)[0] == []
    assert progress.count("wins") == 2


def test_one_dodge_spoils_survivor(progress):
    moves = [
        *input_scripts.tap(B),
        *input_scripts.hold(0, 30),
        *input_scripts.tap(A),
        *input_scripts.hold(0, 20),
    ]
    earned, state = play(
        progress, lambda w: [*moves, *input_scripts.cast(w, "fireball")], foe_hp=20
    )
    assert state.winner == 0
    assert "achievement.survivor" not in earned


def test_a_bots_deeds_earn_nothing(progress):
    assert play(progress, striking, foe_hp=1, people=(1,))[0] == []


def test_the_tenth_z_motion_earns_combo_master(progress):
    results = [play(progress, casting("lightning_strike"))[0] for _ in range(10)]
    assert ["achievement.combo_master" in earned for earned in results] == [False] * 9 + [True]


def test_broken_tiles_add_up_to_architect(progress):
    progress.add("tiles", 495)
    assert "achievement.architect" in play(progress, casting("earth_stomp"))[0]


def test_a_node_on_each_weapon_earns_craftsman(progress):
    for weapon in CATALOG.weapons:
        assert not has_earned(progress, "achievement.craftsman")
        play(progress, lambda _: [*[X] * 32, 0, B], weapon=weapon, materials=3)
    assert has_earned(progress, "achievement.craftsman")


def test_all_six_recipes_earn_elementalist(progress):
    for spell in CATALOG.spells_of_mode["L"]:
        assert not has_earned(progress, "achievement.elementalist")
        play(progress, casting(spell.id))
    assert has_earned(progress, "achievement.elementalist")


def test_every_spell_of_an_element_unlocks_its_glow(progress):
    assert play(progress, casting("fireball"))[0] == []
    assert play(progress, casting("meteor"))[0] == ["weapon_glow.white_heat"]


def test_momentum_needs_25_great_hits_and_a_great_finish_against_a_worthy_foe(progress):
    progress.add("great_hits", 23)
    play(progress, casting("sun_lance"), foe_hp=1, worthy=())
    play(progress, striking, foe_hp=1)
    play(progress, casting("sun_lance"))
    assert progress.count("great_hits") == 25
    assert not has_earned(progress, "achievement.momentum_master")
    assert "achievement.momentum_master" in play(progress, casting("sun_lance"), foe_hp=1)[0]


def test_wins_unlock_skins_and_hours_unlock_themes(progress):
    progress.add("wins", 25)
    progress.add("seconds", 3598)
    assert award(progress, CATALOG) == ["skin.neon_pink", "skin.arctic_white"]
    assert play(progress, lambda _: [])[0] == ["theme.blood_moon"]


def test_there_are_unlocks_of_every_category():
    assert {unlock.category for unlock in UNLOCKS} == set(CATEGORIES)


def try_on_the_first_of_each(couch):
    couch.choose("main.collection")
    couch.tap(R, *[DOWN, RIGHT] * len(CATEGORIES), A)


def test_what_is_worn_shows_in_the_lobby_and_the_match_after_a_restart(tmp_path):
    with couch_in(tmp_path) as couch:
        for unlock in UNLOCKS:
            couch.game.home.progress.mark("earned", unlock.id)
        try_on_the_first_of_each(couch)
    with couch_in(tmp_path) as couch:
        couch.tap(B, B)
        assert "Combo God" in couch.texts()
        couch.tap(B)
        couch.wait_for("MatchScreen")
        style = couch.game.top.style
        look = style.looks[0]
        assert (style.theme, look.rim) == ("blood_moon", "pulse")
        assert (look.identity.primary, look.weapon_glow) == tuple(
            map(from_hex, ("#FF6EF0", "#FFFFFF"))
        )


def test_what_is_locked_cannot_be_worn(tmp_path):
    with couch_in(tmp_path) as couch:
        try_on_the_first_of_each(couch)
        couch.start_match()
        assert (couch.game.top.style.theme, couch.game.top.style.looks[0].rim) == (
            "foundry",
            "plain",
        )
