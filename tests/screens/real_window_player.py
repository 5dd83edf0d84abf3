"""Run by `test_real_window`. Each way to play prints what came of it, as JSON."""

import json
import os
import sys

from support import input_scripts
from support.couch import quick_start, use_classic
from support.real_window import KEYPAD, Keyboard, real_window
from support.virtual_pad import VirtualPad

from riftrune.engine.rollback import host_session
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.sim import buttons


def on_the_couch(device):
    # Both devices play the same match, and drawing is most of its cost.
    with real_window(ticks_per_frame=20 if device == "keys" else 120) as window:
        game, second = window.game, Keyboard(window.display, KEYPAD)
        if device == "pad":
            window.hands, second = VirtualPad().plug(), VirtualPad().plug()
            window.play(input_scripts.hold(0, 5))
        use_classic(game)
        window.play(input_scripts.choose(game, "main.arena"))
        for hands in (window.hands, second) * 2:
            window.play(input_scripts.tap(buttons.B), hands)
        window.reach("MatchScreen")
        world = game.top.world
        window.play(input_scripts.fight_standing_foe(game))
        window.play(input_scripts.hold(0, 60))
        state = arena_of(world).state
        return {
            "screen": window.screen,
            "devices": [seated.style for seated in game.hub.seating.seated.values()],
            "winner": state.winner,
            "fireball_damage": state.standings[0].tally.damage_by_move.get("fireball", 0),
            "bright_pixels": window.bright_pixels(),
        }


def online(address=""):
    """The host wins a round. Its guest dodges once, and then stands still."""
    with real_window(tick_seconds=1 / 60, ticks_per_frame=60) as window:
        game = window.game
        use_classic(game)
        window.play(input_scripts.choose(game, "main.online"))
        window.reach("OnlineMenu")
        if address:
            window.play(input_scripts.choose(game, "online.address.label"))
            window.display.xdotool("type", address)
            window.wait_for(lambda: game.top.text == address)
            window.display.press("Return")
        else:
            window.play(input_scripts.tap(buttons.R, buttons.B))
        window.reach("OnlineLobby")
        lobby = game.top
        # Or a bot would play for the guest whenever a busy machine holds it up.
        host_session.TIMEOUT_TICKS = 10**6
        print(lobby.online.label, flush=True)
        window.wait_for(lambda: lobby.guest.lobby)
        if not address:  # the guest knocks
            window.reach("QuestionScreen")
            window.play(input_scripts.hold(0, 90))  # the question ignores early presses
            window.play(input_scripts.tap(buttons.DOWN, buttons.B))
            window.reach("OnlineLobby")
        window.play(input_scripts.tap(buttons.B))
        window.reach("MatchScreen")
        sync_layer, ends = lobby.guest.match.sync_layer, []

        def note_end(world, inputs, events):
            if arena_of(world).state.phase == "round_end":
                ends.append((world.state.tick, world.checksum()))

        sync_layer.listeners.append(note_end)
        window.wait_for(lambda: arena_of(sync_layer.predicted).state.phase == "combat")
        if address:
            release_tick = sync_layer.predicted.state.tick + 6
            while sync_layer.predicted.state.tick < release_tick:
                window.play([buttons.A | buttons.DOWN])
        else:
            window.play(input_scripts.fight_standing_foe(game, until=lambda: ends))
        window.wait_for(lambda: ends)
        state, bright_pixels = arena_of(sync_layer.confirmed).state, window.bright_pixels()
        result = {
            "round_end": ends[0],
            "rounds_won": [standing.rounds_won for standing in state.standings],
            "guest_dodges": state.standings[1].tally.dodges,
            "bright_pixels": bright_pixels,
        }
        if address:
            window.play(input_scripts.hold(0, 30))
        else:
            window.wait_for(lambda: len(lobby.online.hosting.host.members) == 1)
        return result


def with_the_mouse():
    """At each stage, whether the pointer can be moved out of the window."""
    with real_window() as window:
        game, display = window.game, window.display

        def can_leave():
            window.play(input_scripts.hold(0, 2))
            window.loop.run_frame()
            window.loop.run_frame()
            where = display.xdotool("mousemove", 0, 0, "getmouselocation")
            return where.startswith("x:0 y:0 ")

        quick_start(game, "arena", ["beginner"], seed=1, arena="rift_canyon")
        window.reach("MatchScreen")
        result = {"idle": can_leave()}
        display.click(display.find_game(os.getpid()), 100, 100)
        window.wait_for(lambda: game.hub.mouse.aiming)
        result["aiming"] = can_leave()
        display.press("Escape")
        window.reach("PauseScreen")
        return result | {"paused": can_leave()}


if __name__ == "__main__":
    way = {"couch": on_the_couch, "online": online, "mouse": with_the_mouse}[sys.argv[1]]
    print(json.dumps(way(*sys.argv[2:])))
