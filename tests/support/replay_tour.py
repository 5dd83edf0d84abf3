"""Recorded bot matches, and a walk through the replay screens with one pad."""

from contextlib import closing

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import mode_spec_of, new_world
from riftrune.match.session import Session
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.replay.files.library import new_replay_path
from riftrune.replay.files.recorder import Recorder
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, UP, A, B, R, X, Y
from riftrune.sim.units import ONE, TILE

NAMES = ("Ada", "Bot Master", "Jörg von und zu Übermorgenland-Süd", "[b] {x}")
BRAWL = ArenaSetup(
    entrants=tuple(
        Entrant(weapon=weapon, at=(x * TILE, y * TILE), hp=25 * ONE)
        for weapon, x, y in [("blade", -4, -3), ("staff", 4, -3), ("cannon", -4, 3), ("claw", 4, 3)]
    ),
    arena="collapsed_foundry",
    seed=4,
    best_of=7,
    skip_countdown=True,
)
HORDE = SurvivalSetup(
    entrants=(SurvivalEntrant(hp=100_000 * ONE, picks_itself=True, skills={"boomerang": 3}),) * 2,
    scene={"spider": 300, "frog": 100, "archer": 40},
    wave=12,
    skip_countdown=True,
)


def bot_session(setup=BRAWL, catalog=None):
    bots = [
        mode_spec_of(setup).new_bot(seat, "master", setup.seed)
        for seat in range(len(setup.entrants))
    ]
    return Session(new_world(catalog or built_in_catalog(), setup), bots)


def record(path, ticks, setup=BRAWL, session=None, note=lambda world, events: None, **options):
    """Returns what `note` made of each tick."""
    session = session or bot_session(setup)
    names = NAMES[: len(setup.entrants)]
    with closing(Recorder(path, setup, session.world, names, **options)) as recorder:
        session.on_tick = recorder.record
        return [note(session.world, session.tick()) for _ in range(ticks)]


def replays(couch):
    """From the main menu and back."""
    path = new_replay_path(couch.folder, BRAWL)
    damaged = path.with_stem("damaged")
    path.parent.mkdir(exist_ok=True)
    damaged.write_text("not a replay")
    record(path, 900, people=[0], online=True)
    couch.choose("main.replays")
    yield "replays"
    couch.tap(X, DOWN)
    yield "replays_damaged"
    couch.tap(UP, B, R, UP)
    couch.tick(30)
    yield "replay"
    couch.tap(B, X, RIGHT, LEFT)
    yield "replay_paused"
    couch.tap(A, Y)
    yield "replay_export"
    couch.tap(A, SELECT)
    yield "replay_delete"
    couch.tap(DOWN, B, SELECT, DOWN, B)
    assert not damaged.exists()
    yield "replays_left"
    couch.tap(A)
