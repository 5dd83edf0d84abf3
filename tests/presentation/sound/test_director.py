import pytest
from msgspec.structs import replace
from support.listening import (
    BUILT_IN,
    EFFECT_CLIPS,
    Scene,
    listen,
    mixer_with,
    rms,
    strongest_hz,
)

from riftrune.content.loader import built_in_catalog
from riftrune.engine.audio.commands import Cue
from riftrune.engine.audio.pcm import RATE
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.sound.moods import MENU, Mood
from riftrune.presentation.sound.synth.studio import LOOP_FRAMES
from riftrune.sim import buttons
from riftrune.sim.units import FPS, ONE, TILE

CATALOG = built_in_catalog()
FIREBALL = "R:12 R+down:3 R+right:3 R+B:1"


def layers_of(mood):
    return replace(mood, playlist=MENU.playlist, passes=MENU.passes, upcoming=MENU.upcoming)


def staged(script="", *, weapon="blade", foe_hp=None, others=0, people=(0,), **rules):
    """Player 0 stands left of the centre, with a foe within reach on the right."""
    entrants = (
        Entrant(weapon=weapon, at=(-8 * TILE, 0), facing=(ONE, 0)),
        Entrant(at=(-7 * TILE, 0), hp=foe_hp and foe_hp * ONE),
        *[Entrant()] * others,
    )
    players = [ScriptedPlayer(parse_script(script))] + [lambda _: 0] * (1 + others)
    return Scene(ArenaSetup(entrants=entrants, **{"skip_countdown": True} | rules), players, people)


def script_for(spell):
    shoulders = "L+R" if spell.mode == "B" else spell.mode
    names = [
        "+".join(name for name, bit in buttons.BY_NAME.items() if bit & direction)
        for direction in spell.directions
    ]
    motion = " ".join(f"{shoulders}+{name}:4" for name in names)
    return f"{shoulders}:40 {motion} {shoulders}+B:1 {shoulders}:9"


def test_the_countdown_beeps_three_times_and_cues_the_riff_for_the_fight():
    scene = staged(skip_countdown=False)
    assert layers_of(scene.run(3 * FPS - 1).mood) == Mood(base=1)
    heard = scene.run(1)
    assert heard.names == ["countdown"] * 3 + ["fight"]
    assert heard.of(Cue) == [Cue(3)]
    assert (heard.mood.combat, heard.mood.intensity, heard.mood.finale) == (1, 0, 0)


@pytest.mark.parametrize(("round_number", "share"), [(2, 0.5), (3, 0)])
def test_rounds_open_in_turn_with_the_riff_and_the_chorus(round_number, share):
    scene = staged(skip_countdown=False)
    scene.state.round = round_number
    (cue,) = scene.run(FPS).of(Cue)
    assert cue.seconds_to_first_bar == pytest.approx(3 + share * LOOP_FRAMES / RATE, abs=0.005)


@pytest.mark.parametrize("weapon", CATALOG.weapons)
def test_each_weapon_has_its_swing_and_its_hit_comes_from_where_it_lands(weapon):
    scene, swing = staged("B:1", weapon=weapon), BUILT_IN.own(f"weapon.{weapon}", "swing")
    # A fast shot hits on the tick on which it leaves.
    assert swing in next(names for _ in range(30) if (names := scene.run(1).names))
    heard = scene.run(30)
    assert sorted(heard.names) == sorted([swing, "hit_light"])
    assert heard.plays("hit_light")[0].pan == pytest.approx(-7 / 20, abs=0.02)


def test_a_held_attack_charges_and_lands_heavily():
    names = staged("B:50").run(100).names
    assert names.index("heavy_charged") < names.index("swing_heavy") < names.index("hit_heavy")


@pytest.mark.parametrize("spell", CATALOG.spells.values(), ids=CATALOG.spells)
def test_each_spell_is_cast_in_the_voice_of_its_element(spell):
    names = staged(script_for(spell)).run(120).names
    assert names.count(f"cast_{spell.element}") == 1
    assert names.count(f"great_{spell.element}") == (spell.mode == "B")


def test_a_motion_rises_in_pitch_with_each_step(clips):
    pitches = []
    for play in staged(script_for(CATALOG.spells["meteor"])).run(60).plays("combo_step"):
        mixer = mixer_with(clips)
        mixer.send(play)
        pitches.append(strongest_hz(listen(mixer, 0.2)))
    assert pitches == pytest.approx([1318.5, 1568.0, 1760.0], rel=0.01)


def test_personal_feedback_is_only_for_people():
    caster, victim = (set(staged(FIREBALL, people=[n]).run(60).names) for n in (0, 1))
    assert {"mode_entered", "combo_step"} <= caster - victim
    assert victim - caster == {"hit_received"}
    assert {"cast_fire", "impact_fire"} <= caster & victim


def test_of_many_cracking_tiles_the_nearest_is_played_first():
    scene = staged()
    scene.state.calm_frames = 30 * FPS
    heard = scene.run(1)
    distances = [play.distance for play in heard.plays("tile_crack")]
    assert distances[0] == min(distances) < max(distances)
    assert "collapse_alarm" in heard.names


@pytest.mark.parametrize(("share", "intensity"), [(30, 0), (29, 1)])
def test_intensity_enters_under_30_percent(share, intensity):
    scene = staged()
    body = scene.world.bodies.at[1]
    body.hp = body.max_hp * share // 100
    assert scene.run(1).mood.intensity == intensity


def test_the_dead_bring_no_intensity_and_the_last_two_bring_the_finale():
    scene = staged("none:5 B:1", foe_hp=1, others=1)
    assert layers_of(scene.run(5).mood) == Mood(base=0.5, combat=1, intensity=1)
    assert layers_of(scene.run(30).mood) == Mood(base=0.5, combat=1, finale=1)


def test_a_fighter_who_will_respawn_still_counts():
    heard = staged("B:1", foe_hp=1, others=1, lives=3).run(4 * FPS)
    assert not any(mood.finale for mood in heard.of(Mood))
    assert heard.names[-2:] == ["death", "respawn"]


def test_a_duel_has_its_finale_only_at_match_point():
    scene = staged(best_of=5)
    scene.state.standings[1].rounds_won = 1
    assert not scene.run(1).mood.finale
    scene.state.standings[1].rounds_won = 2
    assert scene.run(1).mood.finale


def test_a_round_ends_on_the_stinger_and_then_silence(clips):
    mixer = mixer_with({name: clip for name, clip in clips.items() if name not in EFFECT_CLIPS})
    mixer.set_mood(Mood(combat=1))
    listen(mixer, 1)
    mixer.set_mood(staged("B:1", foe_hp=1).run(30).mood)
    assert rms(listen(mixer, 2.0)[:, RATE // 2 : RATE]) > 0.02
    assert not listen(mixer, 1).any()


def test_a_pause_muffles_the_same_music_until_the_next_tick():
    scene = staged()
    scene.run(1)
    scene.director.pause()
    assert layers_of(scene.heard.mood) == Mood(base=0.5, combat=1, muffled=True)
    assert layers_of(scene.run(1).mood) == Mood(base=0.5, combat=1)
