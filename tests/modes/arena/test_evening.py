"""The instant replay, the breaks between rounds, awards and the tally."""

from collections import Counter
from itertools import pairwise, zip_longest

import pytest
from support import input_scripts
from support.online_tour import Friend

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.awards import COMPLIMENTS, CONSOLATION, MERITS, MISHAPS, hand_out
from riftrune.modes.arena.deciding_blow import deciding_clip
from riftrune.modes.arena.menu_input import LATE_PRESS_FRAMES, ArenaMenuInput
from riftrune.modes.arena.rules import breaks
from riftrune.modes.arena.rules.goals.scored import contest_of
from riftrune.modes.arena.rules.mode import CRAFTING_FRAMES, new_match
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.modes.versus.rules.state import Entrant
from riftrune.online.messages import PlayerPrefs
from riftrune.presentation.text.languages import translator_for
from riftrune.replay.files.library import stored_replays
from riftrune.replay.files.reader import Replay
from riftrune.replay.files.recorder import Recorder
from riftrune.replay.recent_play import RecentPlay
from riftrune.screens.replays.presenter import ReplayPresenter
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, A, B, R, Y
from riftrune.sim.combat import health
from riftrune.sim.rows import FALLING
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import step


class Match:
    """Player 0 stands beside player 1, whom one blow knocks out."""

    def __init__(self, *more, **rules):
        entrants = Entrant(at=(0, 0), facing=(ONE, 0)), Entrant(at=(TILE, 0), hp=ONE), *more
        setup = ArenaSetup(entrants=entrants, skip_countdown=True, **rules)
        self.world, self.recent = new_match(built_in_catalog(), setup), RecentPlay()
        self._menus = [ArenaMenuInput(player) for player in range(len(entrants))]

    @property
    def phase(self):
        return state_of(self.world).phase

    def tick(self, *held):
        pairs = zip_longest(self._menus, held, fillvalue=0)
        inputs = [menus.read(self.world, bits) for menus, bits in pairs]
        self.recent.record(self.world, inputs, step(self.world, inputs))

    def frames_of(self, phase):
        frames = 0
        while self.phase == phase:
            self.tick()
            frames += 1
        return frames

    def knock_out(self, after=breaks.SHORTEST_REPLAYED_FRAMES):
        for bits in [0] * after + [B]:
            self.tick(bits, 0)
        self.frames_of("combat")
        return self.frames_of("round_end")


def test_a_scenario_keeps_its_two_seconds_and_ten_of_crafting():
    match = Match()
    assert (match.knock_out(), match.frames_of("crafting")) == (2 * FPS, 10 * FPS)


def test_the_replay_ends_by_itself_and_nobody_loses_crafting_time():
    match = Match(instant_replay=True, quick_breaks=True)
    match.knock_out()
    assert match.frames_of("replay") == breaks.REPLAY_FRAMES
    assert match.frames_of("crafting") == CRAFTING_FRAMES


def test_the_recording_of_a_match_hurries_through_its_instant_replay(couch, tmp_path):
    match, path, services = (
        Match(instant_replay=True),
        tmp_path / "whole.replay",
        couch.game.services,
    )
    match.knock_out()
    recorder = Recorder(path, match.world.mode.setup, match.world, ["A", "B"])
    while match.phase == "replay":
        recorder.record(match.world, [0, 0], step(match.world, [0, 0]))
    recorder.close()
    shown = ReplayPresenter(Replay(path), services.settings, services.tr, services.speaker)
    for _ in range(FPS // 2):
        shown.pass_time()
    assert shown.is_at_end


def test_the_clip_names_the_blow_and_repeats_what_happened():
    match = Match(instant_replay=True)
    match.knock_out()
    clip = deciding_clip(match.world, match.recent.frames)
    about, world = clip.highlight, clip.new_world()
    assert (about.kind, about.player, about.victim, about.move) == ("knockout", 0, 1, "blade.light")
    deaths = []
    for inputs in clip.inputs:
        step(world, inputs)
        deaths.append(state_of(world).standings[1].tally.deaths)
    assert deaths.index(1) + 1 == about.frame


def test_a_press_meant_for_a_replay_that_another_skipped_buys_nothing():
    match = Match(instant_replay=True, quick_breaks=True)
    match.knock_out()
    match.tick(0, B)
    assert match.phase == "crafting"
    for bits in [0, B] + [0] * 2 * LATE_PRESS_FRAMES:
        match.tick(bits, 0)
    assert not match.world.state.fighters[0].nodes
    match.tick(B, 0)
    assert match.world.state.fighters[0].nodes == {"blade": 1}


def test_after_a_replay_that_ran_out_the_first_press_buys():
    match = Match(instant_replay=True, quick_breaks=True)
    match.knock_out()
    match.frames_of("replay")
    match.tick(Y, 0)
    assert match.world.state.fighters[0].nodes == {"blade": 1}


@pytest.mark.parametrize(("best_of", "phase"), [(3, "crafting"), (1, "replay")])
def test_a_short_round_is_replayed_only_if_it_decides_the_match(best_of, phase):
    match = Match(instant_replay=True, best_of=best_of)
    match.knock_out(after=2 * FPS)
    assert match.phase == phase


def test_the_clip_names_whoever_else_the_winner_brings_down_in_it():
    match = Match(Entrant(at=(0, 5 * TILE)), goal="sumo", instant_replay=True, best_of=1)
    world = match.world
    contest_of(world).scores[0] = world.mode.goal.points_to_win - 1
    for frame in range(3 * FPS):
        if victim := {90: 1, 100: 2}.get(frame):
            world.bodies.at[victim].traits |= FALLING
            world.bodies.at[victim].fall_frames = 1
            health.begin_fall(world, victim, pusher=0)
        match.tick()
    about = deciding_clip(world, match.recent.frames).highlight
    assert (about.kind, about.player, about.victim, about.more_victims) == ("double", 0, 1, (2,))


@pytest.mark.parametrize(
    ("pressed", "frames"), [(0, breaks.IDLE_FRAMES - 1), (RIGHT, breaks.BROWSING_FRAMES)]
)
def test_with_nothing_to_buy_only_a_look_at_the_weapons_delays_the_round(pressed, frames):
    match = Match(quick_breaks=True)
    match.knock_out()
    for fighter in match.world.state.fighters:
        fighter.materials = 0
    match.tick(pressed, 0)
    assert match.frames_of("crafting") == frames
    assert not any(fighter.is_crafting for fighter in match.world.state.fighters)


def wait_for_phase(couch, world, phase):
    couch.play(input_scripts.wait_for(lambda: state_of(world).phase == phase))


def jump_off(couch, world):
    """Late enough for a replay."""
    wait_for_phase(couch, world, "combat")
    state_of(world).phase_frames += breaks.SHORTEST_REPLAYED_FRAMES * (not couch.companions)
    while state_of(world).phase_frames < breaks.SHORTEST_REPLAYED_FRAMES:
        couch.tick()
    while state_of(world).phase != "round_end":
        couch.play([DOWN])


def seconds_to_the_next_fight(couch, *pads):
    """From the round's end, with a quarter of a second to react to the replay and the panel."""
    play, began = couch.game.top, couch.game.services.ticks
    couch.play(input_scripts.wait_for(lambda: play.instant_replay.showing))
    couch.tick(FPS // 4)
    couch.tap(Y, B)
    wait_for_phase(couch, play.world, "crafting")
    play.announce_unlock("Achievement", "News")
    couch.tick(LATE_PRESS_FRAMES)
    assert "News" not in couch.texts()
    for pad in pads:
        couch.tap(A, pad=pad)
    wait_for_phase(couch, play.world, "combat")
    return (couch.game.services.ticks - began) / FPS


def test_a_match_on_the_couch_with_its_clip_tally_and_rematch(couch):
    services, second = couch.game.services, couch.plug()
    services.roster.arena = "void_ring"
    world = couch.start_match(second)
    jump_off(couch, world)
    assert seconds_to_the_next_fight(couch, couch.pad, second) <= 6
    jump_off(couch, world)
    wait_for_phase(couch, world, "replay")
    couch.tap(B, pad=second)
    couch.tick(2 * INPUT_LOCKOUT_TICKS)
    assert "Tonight: 1 of 1" in couch.texts() and "Tonight: 0 of 1" in couch.texts()
    assert {"falls", "mishaps"} & {one.award.figure for one in couch.game.top.awards[0]}
    couch.tap(B)
    assert couch.screen == "MatchScreen" and couch.game.top.world is not world
    assert "fireball" not in couch.texts()

    (clip,) = (stored for stored in stored_replays(couch.folder) if stored.is_kept)
    shown, ticks = (
        ReplayPresenter(Replay(clip.path), services.settings, services.tr, services.speaker),
        0,
    )
    while not shown.is_at_end:
        shown.pass_time()
        ticks += 1
    assert shown.replay.header.highlight.kind == "mishap"
    assert 1.5 * shown.playback.frames < ticks <= breaks.REPLAY_FRAMES


@pytest.mark.slow
def test_online_all_skip_within_six_seconds_and_stay_in_sync(couch):
    couch.use_classic()
    couch.game.services.roster.arena = "void_ring"
    couch.choose("main.online")
    couch.tap(R, B)
    lobby = couch.game.top
    friend = Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True)])
    friend.new_player = lambda seat: ArenaMenuInput(seat).reading(
        lambda world: (
            A * (state_of(world).phase == "crafting" and state_of(world).phase_frames > 30)
        )
    )
    couch.companions = [friend]
    couch.tap(B)
    couch.wait_for("MatchScreen")
    wait_for_phase(couch, couch.game.top.world, "combat")
    jump_off(couch, couch.game.top.world)
    assert seconds_to_the_next_fight(couch, couch.pad) <= 6
    assert friend.guest.match.session.resyncs == lobby.guest.match.session.resyncs == 0
    assert state_of(friend.guest.match.world).round == 2


def test_an_award_needs_the_sole_lead_and_enough_of_it():
    totals = [Counter(kills=3, falls=2), Counter(falls=2, dodges=1)]
    first, second = hand_out(totals, 1, [[], []])
    assert [(one.award.figure, one.value) for one in first] == [("kills", 3)]
    assert [one.award for one in second] == [CONSOLATION]


def test_somebody_who_leads_in_nothing_is_praised_for_what_they_did():
    totals = [Counter(kills=6, rounds=2), Counter(kills=2, rounds=1)]
    (earned,) = hand_out(totals, 1, [[], []])[1]
    assert earned.award in COMPLIMENTS and earned.value == totals[1][earned.award.figure]


def evening_of(figures):
    """One player's awards in ten matches with the same figures."""
    past = []
    for seed in range(10):
        past.append({one.award.id for one in hand_out([figures, Counter()], seed, [past, []])[0]})
    return past


def test_the_same_play_earns_no_award_twice_in_four_matches():
    given = evening_of(Counter({award.figure: award.least for award in MERITS + MISHAPS}))
    assert all(len(set().union(*given[n : n + 4])) == 8 for n in range(7))


def test_a_mishap_comes_neither_alone_nor_two_matches_in_a_row():
    given = evening_of(Counter({award.figure: award.least for award in MISHAPS}))
    mishaps = [own & {award.id for award in MISHAPS} for own in given]
    assert all(len(own) == len(some) + 1 <= 2 for own, some in zip(given, mishaps, strict=True))
    assert any(mishaps) and not any(one and other for one, other in pairwise(mishaps))


def test_every_award_has_its_texts_and_icon():
    tr, known = translator_for(), built_in_catalog().assets["icon"]
    for award in (*MERITS, *MISHAPS, *COMPLIMENTS, CONSOLATION):
        assert tr.get(f"award.{award.id}") and tr.get(f"award.{award.id}.why")
        assert award.icon in known
