"""An arena that is drawn with a pad is played, hosted and recorded like any other."""

from contextlib import closing

import pytest
from support import input_scripts
from support.editor_tour import leave, new_arena, stroke, take
from support.online_tour import wait_for_question

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport.enet_port import EnetPort
from riftrune.modes.versus.rules.rounds import layout_of
from riftrune.online.guest import Guest
from riftrune.online.messages import PlayerPrefs
from riftrune.replay.files.reader import Replay
from riftrune.sim.buttons import DOWN, RIGHT, START, A, B, R


@pytest.mark.slow
def test_an_arena_drawn_with_a_pad_is_played_and_then_hosted_for_a_guest_who_lacked_it(couch):
    game, editor = couch.game, new_arena(couch)
    take(couch, "symbol.void")
    stroke(couch, (13, 11), (12, 10))
    take(couch, "device.conveyor")
    stroke(couch, (10, 8), (13, 8))
    take(couch, "surface.water")
    stroke(couch, (8, 10), (7, 11))
    arena, drawn = editor.document.arena.id, editor.document.draft.layout

    couch.tap(START)
    world = game.top.world
    starts = [(world.bodies.at[player].x, world.bodies.at[player].y) for player in (0, 1)]
    couch.play(input_scripts.hold(RIGHT, 60))
    assert layout_of(world).grid == drawn.grid
    assert all((world.bodies.at[n].x, world.bodies.at[n].y) != at for n, at in enumerate(starts))
    couch.tap(START)
    assert game.top is editor
    leave(couch)
    couch.tap(A)

    couch.choose("main.arena")
    assert "My arena" in couch.texts()
    couch.tap(A)
    couch.choose("main.online")
    couch.tap(*[R] * 4)
    couch.choose("online.start.label")
    address = game.top.online.hosting.address
    assert arena not in built_in_catalog().arenas
    with closing(EnetPort()) as port:
        prefs = [PlayerPrefs("Bo", ready=True)]
        guest = Guest(built_in_catalog(), lambda: port.connect(address), lambda mode: prefs)
        couch.companions = [guest.tick]
        wait_for_question(couch)
        couch.tap(DOWN, B)
        couch.play(input_scripts.wait_for(lambda: guest.lobby))
        couch.tap(B)
        couch.wait_for("MatchScreen")
        couch.play(
            input_scripts.wait_for(lambda: guest.match and guest.match.world.state.tick > 60)
        )
        theirs = layout_of(guest.match.world)
        assert (theirs.id, theirs.lines, theirs.legend) == (arena, drawn.lines, drawn.legend)
        couch.companions = []
    game.router.go_home()

    (path,) = couch.folder.glob("replays/*.replay")
    (mod,) = Replay(path).schema.mods
    assert drawn.grid in mod.files[0][1]
