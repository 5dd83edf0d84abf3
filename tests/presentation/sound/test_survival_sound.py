"""What a player hears in a run."""

from itertools import combinations

import numpy as np
import pytest
from support.duel import cast
from support.listening import BUILT_IN, EFFECT_CLIPS, SOUNDS, Recorder, mixer_with, rms
from support.survival_view_harness import ROAMING, STURDY, SurvivalViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.engine.audio.crowding import CROWDED_LUFS
from riftrune.engine.audio.mixer import CEILING
from riftrune.engine.audio.pcm import RATE, amplitude
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.view import sounds
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.sound.moods import SILENCE
from riftrune.presentation.sound.parts import QUEUE_SECONDS
from riftrune.sim.effects.aid import Aid
from riftrune.sim.units import FPS, TILE

CATALOG = built_in_catalog()
ALL_BOSSES = [boss for boss in CATALOG[BOSSES].values() if boss.wave]
HORDE = {"spider": 2500, "bat": 1000, "slime": 700, "bomber": 300, "archer": 400, "turret": 100}


class Hearing:
    """A run, heard from the first player's place."""

    def __init__(self, player, speakers=(), **rules):
        self.played = SurvivalViewHarness(player, rules=rules)
        self.world, self.state = self.played.world, self.played.state
        self.heard = Recorder(speakers)
        self._director = Director(self.heard, sounds.SOUNDTRACK, (0,))

    def run(self, ticks):
        for _ in range(ticks):
            events, body = self.played.session.tick(), self.world.bodies.at[0]
            self._director.hear(self.world, events, Listener(body.x, body.y, 20 * TILE))
        return self.heard

    def until(self, name, limit=4000):
        for _ in range(limit // 10):
            if name in self.run(10).names:
                return self.heard
        raise AssertionError(f"no {name} within {limit} ticks")


def shape_of(clip):
    """Decibels by octave and by twentieth of a second, over the first 0.4 s."""
    mono = np.zeros(RATE * 2 // 5)
    mono[: clip.shape[1]] = clip.mean(axis=0)[: len(mono)]
    power = np.abs(np.fft.rfft(mono.reshape(8, -1))) ** 2
    bands = np.add.reduceat(power, 6 * 2 ** np.arange(7), axis=1)
    return 10 * np.log10(bands / bands.sum() + 1e-3)


def test_the_roar_swells_while_a_crowd_pours_into_a_fissure():
    player = {**STURDY, "input": cast("rift_fissure")}
    heard = Hearing(player, spawns=False, enemies={"spider": 900}).run(300)
    gains = [play.gain for play in heard.plays("chasm_roar")]
    assert gains == sorted(gains) and gains[-1] > gains[0]
    assert {"crowd_fall", "fall_streak"} <= set(heard.names)


def test_every_beast_ability_attack_and_pickup_has_a_sound():
    assert list(BUILT_IN.faults(built_in=True)) == []
    attacks = {f"attack.{move}" for move in CATALOG.attacks.keys() - {"contact", "fall"}}
    for each in attacks:
        assert any(BUILT_IN.own(each, moment) for moment in ("release", "impact", "hit")), each
    for name, ability in CATALOG.abilities.items():
        use, impact = (BUILT_IN.own(f"ability.{name}", moment) for moment in ("use", "impact"))
        surfaces = (getattr(effect, "surface", "") for effect in ability.effects)
        is_heard_later = impact or any(BUILT_IN.own(f"surface.{one}", "lay") for one in surfaces)
        # Every heal and every shield makes a sound.
        aids = all(isinstance(one, Aid) and (one.heals or one.shields) for one in ability.effects)
        assert use or (use == "" and (is_heard_later or aids)), name


@pytest.mark.parametrize("sections", [("enemy.", "boss.", "voice_"), ("ability.", "skill_")])
def test_no_two_voices_or_skills_sound_alike(clips, sections):
    addresses = [address for address in CATALOG.assets["sound"] if address.startswith(sections)]
    names = {BUILT_IN.own(each, "voice") or BUILT_IN.own(each, "use") for each in addresses}
    names |= {name for name in SOUNDS if name.startswith(sections)}
    shapes = {name: shape_of(clips[SOUNDS[name].clip]) for name in names if name}
    for one, other in combinations(shapes, 2):
        assert np.abs(shapes[one] - shapes[other]).max() > 6, (one, other)


@pytest.mark.parametrize("boss", ALL_BOSSES, ids=lambda boss: boss.id)
def test_a_boss_roars_and_each_of_its_moves_is_heard(boss):
    run = Hearing({**STURDY, "input": ROAMING}, wave=boss.wave)
    assert run.until(BUILT_IN.own(f"boss.{boss.id}", "voice")).mood.finale > 0.8
    for move in boss.moves:
        for name in filter(
            None, (BUILT_IN.own(f"attack.{move.attack}", m) for m in ("release", "impact"))
        ):
            run.until(name)


def test_only_what_can_be_hopped_sounds_the_hop_warning():
    assert "hop_warning" in Hearing(STURDY, wave=10).until("boss_shockwave").names
    assert "hop_warning" not in Hearing(STURDY, wave=60).run(900).names


def test_a_first_wave_is_heard_from_the_countdown_to_the_first_card():
    run = Hearing(
        {**STURDY, "input": "none:200 B:4000", "options": ["auto_lock"]}, skip_countdown=False
    )
    names = run.until("card_picked").names
    assert {"crowd_spawn", "enemy.spider.voice"} <= set(names)
    course = ["countdown", "wave_began", "crowd_death", "level_up", "card_picked"]
    assert sorted(course, key=names.index) == course


def test_the_music_follows_the_waves_the_maze_and_the_danger():
    early, late = (Hearing(STURDY, wave=wave).run(5).mood for wave in (1, 9))
    assert early.march and not early.combat and late.combat
    run = Hearing(STURDY, wave=5)
    calm = run.run(5).mood
    assert calm.maze and not (calm.march or calm.intensity)
    run.state.fight.maze.frames_left = 11 * FPS
    run.world.bodies.at[0].hp //= 5
    heard = run.run(2 * FPS)
    assert heard.mood.march and heard.mood.intensity
    assert {"heartbeat", "countdown"} <= set(heard.names)


def test_the_music_is_muffled_while_a_card_is_chosen():
    run = Hearing({**STURDY, "skills": {"aura": 5}, "picks_by_buttons": True})
    assert run.until("panel_open").mood.muffled


def test_the_music_ends_with_the_game():
    heard = Hearing({"hp": 1}).until("game_over")
    assert heard.mood == SILENCE
    assert heard.names.count("game_over") == 1


def test_a_warning_stands_out_of_a_great_battle(clips):
    din = [name for name in SOUNDS if name.startswith(("ability.", "reaction."))][::4]

    def battle(names, warning):
        """Each is asked for ten times a second, and the warning comes after two seconds."""
        mixer, blocks = mixer_with(clips), []
        for tenth in range(25):
            for name in [*[warning] * (tenth == 20), *names]:
                mixer.play(name)
            blocks.append(mixer.render(RATE // 10))
        return rms(np.hstack(blocks[15:20])), np.hstack(blocks[21:])

    warning = BUILT_IN.own("event.stampede", "warn")
    (before, mixed), (_, alone) = battle(din, warning), battle([], warning)
    assert before < amplitude(CROWDED_LUFS)
    assert rms(alone) ** 2 > rms(mixed) ** 2 / 2


def test_sounds_of_one_queue_take_turns(clips):
    mixer = mixer_with(clips)
    for name in ("enemy.spider.voice", "enemy.frog.voice", "attack_arrow"):
        mixer.play(name)
    assert mixer.playing == ["enemy.spider.voice", "attack_arrow"]
    mixer.render(64 * round(QUEUE_SECONDS["voices"] * RATE / 64 + 1))
    mixer.play("enemy.frog.voice")
    assert "enemy.frog.voice" in mixer.playing


@pytest.mark.slow
def test_five_thousand_enemies_neither_clip_nor_turn_to_a_wall_of_noise(clips):
    mixer = mixer_with({name: clips[name] for name in EFFECT_CLIPS})
    skills = {"sword": 5, "fireball": 5, "aura": 5, "boomerang": 5, "thorns": 5}
    player = {**STURDY, "skills": skills, "input": "B:900"}
    run, blocks = Hearing(player, [mixer], wave=68, enemies=HORDE), []
    for _ in range(8 * FPS // 2):
        run.run(2)
        blocks.append(mixer.render(2 * RATE // FPS))
    levels = [rms(block) for block in blocks[FPS // 2 :]]
    assert 0.3 < np.abs(np.hstack(blocks)).max() <= CEILING * 1.0001
    assert np.percentile(levels, 90) > 2.5 * np.percentile(levels, 10)
    assert len(run.heard.names) < 8 * FPS * 8
