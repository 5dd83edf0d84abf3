"""What a player hears of charges, reactions, surfaces and blows."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from support.duel import Duel, cast, foe, hero, timed
from support.elements import CATALOG, charged, heavy, modded, surfaces_in
from support.listening import BUILT_IN, SOUNDS, Recorder, listen, mixer_with, rms, tone

from riftrune.engine.audio.commands import Play
from riftrune.engine.audio.pcm import RATE
from riftrune.modes.versus.view.sounds import SOUNDTRACK
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.sound.library import Sounds
from riftrune.presentation.sound.synth.effects import render_effect
from riftrune.sim import events, frame
from riftrune.sim.units import TILE

LANE = -9.5
CANYON = {"arena": "rift_canyon"}  # the drop is between x = -3 and x = 3
REACTIONS = [BUILT_IN.of(f"reaction.{each.id}", "react") for each in CATALOG.reactions]
CHARGES = [BUILT_IN.of(f"element.{each}", "charge") for each in CATALOG.elements]


class Hearing(Duel):
    """A duel, heard from the middle of its floor."""

    def __init__(self, *players, people=(0,), **settings):
        self.heard, self.plays = Recorder(), []
        self.director = Director(self.heard, SOUNDTRACK, people)
        super().__init__(*players, **settings)

    def until(self, tick):
        while (now := self.world.state.tick + 1) <= tick:
            logged = len(self.log)
            super().until(now)
            self.hear([event for _, event in self.log[logged:]])
        return self

    def hear(self, happened):
        sent = len(self.heard.commands)
        listener = Listener(*self.world.state.floors[0].centre, 20 * TILE)
        self.director.hear(self.world, happened, listener)
        new = self.heard.commands[sent:]
        self.plays += [(self.world.state.tick, each) for each in new if isinstance(each, Play)]

    def ticks_of(self, name):
        return [tick for tick, play in self.plays if play.name == name]

    def gains_at(self, tick):
        return {play.name: play.gain for at, play in self.plays if at == tick}


def in_lane(first, second, **settings):
    """The hero casts along a lane, and a friend casts back from its other end."""
    friend = {"at": (5.5, LANE), "facing": "left", "input": timed(70, second), "team": 1}
    caster, far = hero(first, at=(-10, LANE), team=1), {"at": (8, 8), "team": 2}
    return Hearing(caster, friend, far, **{"ticks": 170} | settings)


def shape_of(name):
    """Decibels by octave and by twentieth of a second, over the first 0.8 s."""
    mono = render_effect(BUILT_IN.sound_set.recipes[SOUNDS[name].clip]).mean(axis=0)
    slices = np.pad(mono, (0, RATE))[: RATE * 4 // 5].reshape(16, -1)
    power = np.abs(np.fft.rfft(slices * np.hanning(RATE // 20))) ** 2
    bands = np.add.reduceat(power, 6 * 2 ** np.arange(7), axis=1)
    return 10 * np.log10(bands / bands.sum() + 1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "decibels"),
    [([*REACTIONS, "plain_reaction"], 4), ([*CHARGES, "charge_put_away"], 2.5)],
)
def test_no_two_reactions_or_charges_sound_alike(names, decibels):
    shapes = [(name, shape_of(name)) for name in names]
    for (one, shape), (other, other_shape) in combinations(shapes, 2):
        assert rms(shape - other_shape) > decibels, (one, other)


def test_stepping_through_the_elements_and_putting_the_charge_away_are_heard():
    script = "Y:1 none:5 " * len(CHARGES) + "L:4 L+Y:2"
    assert Hearing(hero(script), people=()).heard.names == [*CHARGES, "charge_put_away"]


def test_a_charged_spell_sounds_like_its_element_over_itself():
    duel = Hearing(hero(charged("ice", "fireball")), foe(5), people=())
    cast_gains, hit_gains = (duel.gains_at(duel.when(k)[0]) for k in (events.Cast, events.Hit))
    assert cast_gains["cast_ice"] > cast_gains["cast_fire"] and "charge_spent" in cast_gains
    assert hit_gains["impact_ice"] > hit_gains["impact_fire"]


def test_a_charged_heavy_attack_adds_its_element_to_its_swing_and_hit():
    plain, fiery = (set(Hearing(hero(heavy(e)), foe(1.5)).heard.names) for e in (None, "fire"))
    assert plain <= fiery and {"cast_fire", "impact_fire"} <= fiery - plain


def test_a_large_reaction_is_louder_lower_and_rumbles():
    small, large = (
        in_lane(charged("ice", "light_beam"), second).heard
        for second in (heavy("fire"), charged("fire", "light_beam"))
    )
    (quiet,), (loud,) = (each.plays("reaction.melt.react") for each in (small, large))
    assert loud.gain > quiet.gain and loud.semitones < quiet.semitones
    assert "large_rumble" in set(large.names) - set(small.names)


def test_a_surface_is_heard_once_as_it_is_laid_but_not_over_the_reaction_that_leaves_it():
    duel = in_lane(charged("ice", "light_beam"), charged("fire", "light_beam"))
    assert duel.heard.names.count("surface.ice.lay") == 1
    duel = Hearing(hero(f"none:13 {cast('fireball')}"), foe(12, charged("ice", "fireball")))
    assert duel.ticks_of("reaction.vaporise.react") == duel.when(events.Reacted) != []
    assert "steam" in surfaces_in(duel) and "surface.steam.lay" not in duel.heard.names


def test_a_surface_is_not_laid_again_and_again_while_play_is_held():
    duel = Hearing(hero(charged("ice", "light_beam")), ticks=0)
    while not duel.ticks_of("surface.ice.lay"):
        duel.until(duel.world.state.tick + 1)
    for _ in range(30):
        duel.world.state.tick += 1
        frame.hold(duel.world)
        duel.hear([])
    assert len(duel.ticks_of("surface.ice.lay")) == 1


@pytest.mark.parametrize(("people", "is_heard"), [((0,), True), ((1,), False)])
def test_only_ones_own_steps_are_heard_and_only_while_walking(people, is_heard):
    script = timed(1, charged("ice", "light_beam"), 100, "right:60")
    duel = Hearing(hero(script, at=(-10, LANE)), foe(9, aside=9), people=people, ticks=250)
    steps = [tick for tick in duel.ticks_of("ice_step") if tick > 100]
    assert (len(steps) > 2) == is_heard and all(tick < 175 for tick in steps)


def test_a_thin_bridge_creaks_and_ticks_ever_faster_and_higher_under_one_who_stands_still():
    script = timed(1, charged("ice", "light_beam"), 90, "right:35")
    duel = Hearing(hero(script, at=(-5, 0.5)), {"at": (8, 8)}, ticks=520, **CANYON)
    (creak,), (end,) = (duel.ticks_of(f"surface.thin_bridge.{each}") for each in ("lay", "end"))
    thin = CATALOG.surfaces[CATALOG.surface_number["thin_bridge"]]
    assert end - creak == pytest.approx(thin.frames, abs=4)
    gaps = np.diff(duel.ticks_of("surface.thin_bridge.step"))
    assert len(gaps) > 4 and gaps[0] > gaps[-1]
    steps = duel.heard.plays("surface.thin_bridge.step")
    assert all(one.semitones < following.semitones for one, following in pairwise(steps))


@pytest.mark.parametrize(("frames", "name"), [(5, "clash_even"), (3, "clash_won")])
def test_a_clash_is_heard_as_even_or_won(frames, name):
    duel = Hearing(hero(cast("fireball", frames)), foe(12, cast("fireball")))
    assert [each for each in duel.heard.names if each.startswith("clash")] == [name]


@pytest.mark.parametrize("element", CATALOG.elements)
def test_a_charged_shield_has_a_sound_of_its_own(element):
    names = Hearing(hero(charged(element, "ice_shield"))).heard.names
    replaced = CATALOG.elements[element].replaces.values()
    assert all(f"status.{status}.apply" in names for status in replaced)
    assert BUILT_IN.of(f"element.{element}", "spend") in names


def test_a_mods_reaction_has_a_plain_sound_but_the_base_pack_must_give_one(tmp_path, monkeypatch):
    text = '[reaction.dim]\nname = "Dim"\nby = ["shadow"]\nsurfaces = ["flames"]'
    catalog = modded(tmp_path, text)
    duel = in_lane(charged("fire", "light_beam"), charged("shadow", "light_beam"), catalog=catalog)
    assert duel.ticks_of("plain_reaction") == duel.when(events.Reacted, reaction="dim") != []
    assert list(Sounds(catalog).faults()) == []
    monkeypatch.delitem(CATALOG.assets["sound"], "reaction.melt")
    (fault,) = Sounds(CATALOG).faults(built_in=True)
    assert str(fault).endswith("reaction.melt: has no sound")


def test_a_reaction_lowers_the_other_effects_for_a_moment():
    clips = {SOUNDS["hit_light"].clip: tone(seconds=2), SOUNDS[REACTIONS[0]].clip: tone(level=0)}
    mixer = mixer_with(clips)
    mixer.play("hit_light")
    before = rms(listen(mixer, 0.2))
    mixer.play(REACTIONS[0])
    _, during, _, after = (rms(listen(mixer, 0.2)) / before for _ in range(4))
    assert (during, after) == pytest.approx((0.5, 1), abs=0.03)


def test_the_hits_of_a_string_rise_and_single_hits_do_not():
    mashing = "B:1 none:1 " * 30
    string = Hearing(hero(mashing, weapon="claw"), foe(1), ticks=60)
    pitches = [play.semitones for play in string.heard.plays("string_hit")]
    assert len(pitches) == len(string.hits()) - 1 > 1 and pitches == sorted(set(pitches))
    single = Hearing(hero("B:1 none:50 B:1"), foe(1))
    assert len(single.hits()) == 2 and "string_hit" not in single.heard.names


@pytest.mark.parametrize(
    ("script", "answer", "kind", "name"),
    [
        ("B:1", "RT:1", events.Countered, "counter_hit"),
        (f"B:3 none:1 {cast('fireball')}", "", events.Cancelled, "spell_cancel"),
        ("B:3", timed(12, "R+A:1"), events.BurstOut, "attack.burst_out.release"),
    ],
)
def test_a_counter_hit_a_cancel_and_a_burst_are_heard(script, answer, kind, name):
    duel = Hearing(hero(script), foe(1.5, answer))
    assert duel.ticks_of(name) == duel.when(kind) != []


@pytest.mark.parametrize(("hp", "is_long"), [(100, False), (25, True)])
def test_only_a_long_push_whistles(hp, is_long):
    duel = Hearing(hero("RT:1"), foe(1.5, hp=hp), ticks=60)
    assert duel.hits() and ("long_push" in duel.heard.names) == is_long


def test_going_over_an_edge_and_getting_back_are_heard():
    attacker = hero(heavy(), at=(-4.5, 0), weapon="staff")
    duel = Hearing(attacker, {"at": (-3.2, 0), "input": timed(45, "A:1")}, **CANYON)
    assert duel.ticks_of("over_edge") == duel.when(events.WentOverEdge) != []
    assert duel.ticks_of("edge_recovered") == duel.when(events.Recovered) != []
