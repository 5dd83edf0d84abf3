"""What a player hears in the Tavern."""

from itertools import groupby

import numpy as np
import pytest
from support.listening import Recorder
from support.tavern_view_harness import TavernViewHarness

from riftrune.engine.audio.mixer import CEILING, Mixer
from riftrune.engine.audio.playback import BUFFER_FRAMES
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules.dungeons import traps
from riftrune.modes.tavern.view import sounds
from riftrune.modes.tavern.view.music import CALM, COMBAT, INVASION, PROWLING
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.sound.moods import SILENCE
from riftrune.presentation.sound.synth import arrangement, tavern_score
from riftrune.presentation.sound.synth.notation import read_notes
from riftrune.sim.combat import health
from riftrune.sim.units import FPS, TILE


class Hearing:
    """A run, heard from the first player's place."""

    def __init__(self, *players, people=(0,), speakers=(), **rules):
        self.played = TavernViewHarness(*players, rules=rules)
        self.world, self.state = self.played.world, self.played.state
        self.heard, self.moods = Recorder(speakers), []
        self._director = Director(self.heard, sounds.SOUNDTRACK, people)

    def hear(self, events):
        body = self.world.bodies.at[0]
        self._director.hear(self.world, events, Listener(body.x, body.y, 20 * TILE))
        self.moods.append(sounds.mood(self.world))
        return self.heard.names

    def until(self, name, limit=9000):
        for _ in range(limit // 10):
            for _ in range(10):
                self.hear(self.played.session.tick())
            if name in self.heard.names:
                return
        raise AssertionError(f"no {name} within {limit} ticks")


@pytest.mark.slow
def test_the_loop_is_heard_from_the_first_portal_to_the_next():
    hearing = Hearing(*[{"bot": "expert", "role": role} for role in ("damage", "tank", "healer")])
    session = hearing.played.session
    session.players[:] = [TavernBot(seat, "expert", 1, descent="never") for seat in range(3)]
    hearing.until("level_up", 30_000)
    hearing.until("portal_spawn")
    wanted = {"portal_break", "travel", "door_open", "critical", "crowd_death", "loot_taken"}
    assert wanted <= set(hearing.heard.names)
    assert {CALM, COMBAT} <= set(hearing.moods)
    stretches = [len(list(same)) for _, same in groupby(hearing.moods)]
    assert len(stretches) < sum(stretches) / (3 * FPS), "the music must not flicker"


def test_a_dungeon_is_quieter_until_something_hunts():
    hearing = Hearing({"dungeon": 1})
    hearing.hear(hearing.played.session.tick())
    assert hearing.moods == [PROWLING]


def test_an_invasion_has_a_warning_an_alarm_and_music_and_ends_in_silence(clips):
    mixer = Mixer(SOUND_BANK, clips)
    hearing = Hearing({}, speakers=[mixer], seconds_left=11)
    hearing.until("encounter_coming")
    hearing.until("invasion_alarm")
    assert hearing.moods[-1] == INVASION
    hearing.until("tavern_damage")
    peak = 0.0
    for _ in range(3 * FPS):
        hearing.hear(hearing.played.session.tick())
        peak = max(peak, np.abs(mixer.render(BUFFER_FRAMES)).max())
    assert 0.2 < peak <= CEILING * 1.001
    health.kill(hearing.world, hearing.state.tavern)
    hearing.until("game_over")
    assert "tavern_fall" in hearing.heard.names and hearing.moods[-1] == SILENCE


@pytest.mark.parametrize("kind", traps.TRAP_EFFECTS)
@pytest.mark.parametrize(("people", "is_heard"), [((0,), False), ((0, 1), True)])
def test_a_trap_is_heard_only_if_a_person_is_on_its_floor(kind, people, is_heard):
    hearing = Hearing({}, {"dungeon": 1}, people=people)
    body = hearing.world.bodies.at[1]
    assert bool(hearing.hear([run.TrapSprang((body.x, body.y), kind)])) == is_heard


@pytest.mark.parametrize(
    ("piece", "tune"), [("hearth", "HEARTH_TUNE"), ("delve", "DELVE_LEAD"), ("siege", "SIEGE_TUNE")]
)
def test_the_long_notes_of_a_tune_belong_to_their_chord(piece, tune):
    chords = arrangement.TAVERN_CHORDS[piece]
    for note in read_notes(getattr(tavern_score, tune), chords):
        assert note.steps < 8 or note.pitch in chords[note.bar].tones_from(note.pitch), note
