"""A replay stores the commands, and its viewer sees the cursors as the player did."""

import pytest
from support import replay_tour
from support.menus import BROWSING, SETUPS, cursor_of, session_in
from support.promises import FIXTURES
from support.replay_fuzz import rewritten

from riftrune.content.loader import built_in_catalog
from riftrune.engine.inputs import bits_of
from riftrune.match import mode_specs
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.training.screens.sessions import LabOptions, TakeoverSession
from riftrune.profile.home import Home
from riftrune.replay.files.chunks import Kind
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.playback import Playback
from riftrune.replay.takeover import take_over
from riftrune.replay.track.fields import to_named
from riftrune.sim.fighter.crafting import TakeWeapon

FRAMES = 300


def recorded(path, mode, script, pointing=lambda world, menus: None):
    """Returns the first player's cursor after each frame."""
    session, menus = session_in(mode, script)

    def note(world, events):
        pointing(world, menus)
        return cursor_of(menus, world)

    return replay_tour.record(path, FRAMES, SETUPS[mode], session, note)


def assert_shows(path, cursors):
    playback = Playback(Replay(path), built_in_catalog())
    for position in (FRAMES, 10, 200, 38, 60):
        playback.seek_with_cursors(position, [0])
        assert cursor_of(playback.menus[0], playback.world) == cursors[position - 1]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [0, 1], ids=["same rules", "later rules"])
@pytest.mark.parametrize("mode", SETUPS)
def test_the_cursor_is_where_it_was_after_any_seek(mode, rules, tmp_path, monkeypatch):
    cursors = recorded(tmp_path / "a", mode, BROWSING[mode])
    assert verify(Replay(tmp_path / "a"), built_in_catalog()) == [0]  # the stock
    assert len(set(cursors) - {None}) > 1
    monkeypatch.setattr(mode_specs, "RULES_VERSION", mode_specs.RULES_VERSION + rules)
    assert_shows(tmp_path / "a", cursors)


@pytest.mark.parametrize(
    ("mode", "clicked"), [("arena", TakeWeapon(3)), ("tavern", BagCursor(1, 1))]
)
def test_so_is_one_that_the_mouse_moved(mode, clicked, tmp_path):
    def pointing(world, menus):
        menus.clicked = clicked if world.state.tick == 50 else None

    cursors = recorded(tmp_path / "a", mode, "X:35", pointing)
    assert cursors[40] != cursors[-1]
    assert_shows(tmp_path / "a", cursors)


@pytest.mark.slow
def test_a_replay_of_the_first_release_shows_the_panel_that_it_stored():
    replay = Replay(FIXTURES / "replays/arena_v1.replay")
    playback, shown = Playback(replay, built_in_catalog()), set()
    playback.seek_with_cursors(0, range(len(replay.names)))
    while playback.position < playback.frames:
        playback.advance()
        stored = to_named(playback._track._structs[0], replay.schema.state)["fighters"]
        for fighter, then in zip(playback.world.state.fighters, stored, strict=True):
            cursor = playback.menus[fighter.index].weapon or fighter.weapon
            assert cursor * fighter.is_crafting == then["panel"]
            shown.add(then["panel"])
    assert len(shown) > 1


@pytest.mark.parametrize("commands", [[{}], [{999: b"\x90"}, {}], [{0: bytes(17)}, {}]])
def test_commands_that_do_not_fit_their_block_are_refused(commands, tmp_path):
    recorded(path := tmp_path / "a", "arena", "")
    path.write_bytes(
        rewritten(path.read_bytes(), Kind.BLOCK, lambda block: block.update(commands=commands))
    )
    with pytest.raises(ValueError, match=r"command|wrong number"):
        Playback(Replay(path), built_in_catalog())


@pytest.mark.parametrize("has_commands", [True, False], ids=["today", "first release"])
def test_a_recorded_rival_goes_on_crafting_after_a_takeover(has_commands, tmp_path):
    recorded(path := tmp_path / "a", "arena", BROWSING["arena"] + " none:1 B:1 none:1 A:1")
    taken = take_over(Replay(path), built_in_catalog(), 33)
    if not has_commands:
        taken.future[:] = [[bits_of(one) for one in inputs] for inputs in taken.future]
    options = LabOptions(Home(tmp_path).progress, built_in_catalog())
    session = TakeoverSession("arena", taken, ["A", "B"], 1, options)
    for _ in range(30):
        session.advance()
    rival = session.world.state.fighters[0]
    assert (rival.weapon, rival.is_crafting) == ("cannon", False)
