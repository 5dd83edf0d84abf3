"""Choosing the Arena's rules with a pad: presets, variants, handicaps and the rotation."""

from functools import partial

import pytest
from msgspec.structs import replace
from support.couch import couch_in, quick_start
from support.mods_tour import join
from support.online_tour import Friend, host_nearby
from support.promises import FIXTURES
from support.rules_tour import go_to_cell, go_to_option, open_tab, save_preset, toggle_variant

from riftrune.cli import headless, online
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.modes.arena.preset_file import FORMAT, MOST_SAVED
from riftrune.modes.arena.presets import PRESETS, RuleSet, rule_set_of
from riftrune.modes.arena.screens.rule_choices import RuleChoices, arena_rules, draw_next_arena
from riftrune.modes.versus.rules.state import Entrant
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, UP, A, B, R, X

CATALOG = built_in_catalog()


def enter_lobby(couch):
    couch.choose("main.arena")
    couch.tap(B)


@pytest.fixture
def couch(tmp_path):
    with couch_in(tmp_path) as couch:
        enter_lobby(couch)
        yield couch


def started(couch):
    couch.tap(START)
    couch.wait_for("MatchScreen")
    return couch.game.top.world.mode.setup


def test_the_lobby_opens_on_party_with_the_arenas_that_suit(couch):
    assert "Party" in couch.texts()
    setup = started(couch)
    assert (setup.chests, setup.ghosts, setup.variants) == (True, True, ())
    assert setup.rotation == CATALOG.arenas_for(2)


def test_the_command_line_plays_classic_whatever_the_lobby_shows(couch):
    quick_start(couch.game, "arena", ["normal"])
    couch.wait_for("MatchScreen")
    assert rule_set_of(couch.game.top.world.mode.setup) == RuleSet()


def test_the_first_row_leads_through_every_preset(couch):
    go_to_option(couch, "rules.preset")
    seen = []
    for _ in CATALOG[PRESETS]:
        seen.append(rule_set_of(couch.game.top.previewed_rules()))
        couch.tap(RIGHT)
    assert seen == [preset.rules for preset in CATALOG[PRESETS].values()]
    assert CATALOG[PRESETS]["classic"].rules == RuleSet()


def test_a_variant_that_cannot_go_with_a_chosen_one_is_refused_with_the_reason(couch):
    open_tab(couch, "variants")
    toggle_variant(couch, "weapons_only")
    toggle_variant(couch, "endless_magic")
    assert "Endless Magic needs magic, which Weapons Only takes away." in couch.texts()
    couch.tap(A)
    assert started(couch).variants == ("weapons_only",)


def test_the_lobby_says_which_variant_a_goal_leaves_out_and_keeps_it_for_other_goals(couch):
    RuleChoices(couch.game.services).change(variants=("one_hit", "gale"))
    lobby = couch.game.top
    go_to_option(couch, "rules.goal")
    while lobby.previewed_rules().goal != "sumo":
        couch.tap(LEFT)
    assert "One Hit is left out." in couch.texts()
    assert lobby.previewed_rules().variants == ("gale",)
    couch.tap(RIGHT)
    assert lobby.previewed_rules().variants == ("one_hit", "gale")


def test_a_saved_preset_and_the_last_rules_outlast_the_game(tmp_path):
    with couch_in(tmp_path) as couch:
        enter_lobby(couch)
        open_tab(couch, "variants")
        toggle_variant(couch, "darkness")
        couch.tap(*[R] * 4)
        save_preset(couch, "night")
        couch.tap(DOWN, DOWN, B)
    with couch_in(tmp_path) as couch:
        enter_lobby(couch)
        assert "Classic" in couch.texts()
        go_to_option(couch, "rules.preset")
        couch.tap(LEFT, LEFT)
        assert "night" in couch.texts()
        assert couch.game.top.previewed_rules().variants == ("darkness",)
        couch.tap(B, UP, X)
        couch.tick(40)
        couch.tap(DOWN, B)
    assert "night" not in (tmp_path / "presets.toml").read_text()


def test_a_handicap_belongs_to_the_fighter_on_its_row(couch):
    open_tab(couch, "handicaps")
    couch.tap(*[RIGHT] * 3, DOWN, LEFT, A)
    assert started(couch).handicaps == (2, -1)


def test_an_arena_is_chosen_or_skipped_by_its_thumbnail(couch):
    go_to_option(couch, "rules.first_arena")
    couch.tap(B, X)
    go_to_cell(couch, "Void Ring")
    couch.tap(B)
    setup = started(couch)
    assert setup.arena == "void_ring"
    assert set(CATALOG.arenas_for(2)) - set(setup.rotation) == {"crucible"}


def test_no_arena_of_one_match_comes_again_in_the_next(couch):
    services, fighters, before = couch.game.services, couch.game.top.participants, set()
    for seed in range(20):
        setup = arena_rules(services, services.roster, fighters)
        setup = replace(setup, seed=seed, entrants=(Entrant(), Entrant()))
        played = {setup.arena_in(number) for number in (1, 2, 3)}
        assert len(played) == 3 and not played & before
        draw_next_arena(services, services.roster, setup)
        before = played


def test_the_choices_from_a_mod_that_is_off_are_kept_and_not_played(tmp_path):
    typed = '[current]\ngoal = "tag"\nvariants = ["Low Gravity", "Gale"]\n'
    (tmp_path / "presets.toml").write_text(typed)
    with couch_in(tmp_path) as couch:
        enter_lobby(couch)
        assert rule_set_of(couch.game.top.previewed_rules()) == RuleSet(variants=("gale",))
        RuleChoices(couch.game.services).change(chests=True)
    kept = FORMAT.parse((tmp_path / "presets.toml").read_text())[0].current
    assert kept == RuleSet(goal="tag", variants=("low_gravity", "gale"), chests=True)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('name = "b"\nchest = true', "saved[1]: unknown key 'chest'"),
        ('name = "A"', "saved[1].name: 'A' is given twice"),
        ("ghosts = true", "saved[1].name: expected 1 to 24 characters"),
        ('name = "b"\ndrawn_variants = 9', "saved[1].drawn_variants: expected a whole number"),
    ],
)
def test_a_faulty_preset_is_named_and_the_others_load(entry, fault):
    presets, faults = FORMAT.parse(f'[[saved]]\nname = "a"\n[[saved]]\n{entry}\n')
    assert [one.name for one in presets.saved] == ["a"]
    assert len(faults) == 1 and faults[0].startswith(f"presets.toml: {fault}")


def test_the_sample_of_version_1_opens_whole():
    presets, faults = FORMAT.parse((FIXTURES / "presets_v1.toml").read_text("utf-8"))
    night = RuleSet(goal="knockouts", variants=("darkness", "gale"), drawn_variants=1)
    night = replace(night, rotation=True, ghosts=True, comeback=True)
    assert [(one.name, one.rules) for one in presets.saved] == [("Night fight", night)]
    assert (presets.current, presets.skipped_arenas) == (RuleSet(chests=True), ("void_ring",))
    assert faults == []


def test_presets_beyond_the_limit_are_reported():
    text = "".join(f'[[saved]]\nname = "{n}"\n' for n in range(MOST_SAVED + 1))
    assert FORMAT.parse(text)[1] == ["presets.toml: saved: has 51 presets; the limit is 50"]


def test_a_guest_plays_by_the_hosts_rules_and_the_next_match_opens_elsewhere(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.online")
        couch.tap(R)
        couch.choose("online.start.label")
        couch.tick(10)
        lobby = couch.game.top
        friend = Friend(lobby.online.hosting, [PlayerPrefs("Ada", "claw", (), True)])
        couch.companions = [friend]
        couch.tick(10)
        go_to_option(couch, "rules.preset")
        couch.tap(RIGHT, RIGHT)
        open_tab(couch, "handicaps")
        couch.tap(DOWN, RIGHT)
        assert "Ada" in couch.texts()
        couch.tap(A)
        setup = started(couch)
        couch.tick(5)
        assert rule_set_of(setup) == CATALOG[PRESETS]["chaos"].rules
        assert (setup.handicaps, friend.guest.match.setup) == ((0, 1), setup)
        assert lobby.roster.arena != setup.arena


def test_a_guests_lobby_shows_the_hosts_rules(tmp_path):
    with couch_in(tmp_path) as couch, host_nearby(couch) as hosting:
        options = hosting.host.options
        chosen = {"goal": "sumo", "variants": ("all_ice",), "rotation": ("glacier",)}
        options.rules = replace(options.rules, handicaps=(0, -2), **chosen)
        join(couch, hosting)
        assert all(text in couch.texts() for text in ("Ice Sumo", "All Ice", "0 / -2"))


def test_a_host_without_a_window_takes_a_preset(monkeypatch, tmp_path):
    hosted = []

    def note_rules(home, hosting, *_):
        hosted.append(hosting.host.options.rules)
        hosting.close()

    monkeypatch.setattr(headless, "host", note_rules)
    monkeypatch.setenv("RIFTRUNE_HOME", str(tmp_path))
    host = partial(online.host, bind="127.0.0.1", port=0, players=3)
    with pytest.raises(BadInputError, match="--preset: unknown preset 'prty'"):
        host(preset="prty", dedicated=True)
    with pytest.raises(BadInputError, match="--preset: needs the Arena or the Tavern, and"):
        host(preset="party")
    host(preset="Ice Sumo", dedicated=True)
    assert rule_set_of(hosted[0]) == CATALOG[PRESETS]["ice_sumo"].rules
    assert (hosted[0].rotation, hosted[0].instant_replay) == (CATALOG.arenas_for(3), True)
