"""Run by `measure_invites.py`: the game in a real window, or a command after some preparation."""

import json
import os
import socket
import sys
from pathlib import Path

from riftrune.cli.main import main
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.online.invites import LINGER_TICKS
from riftrune.online.listen_server import ListenServer


def public(urls):
    """Local relays take the place of the public ones."""
    from riftrune.engine.transport import iroh_port

    iroh_port.public_relays = urls.split


def expire_when(condition):
    tick = ListenServer.tick

    def tick_and_expire(server):
        if condition(server):
            server.invites.current.expire()
            server.invites.current.linger_ticks = LINGER_TICKS  # as if a guest had just left
            ListenServer.tick = tick
        tick(server)

    ListenServer.tick = tick_and_expire


def expire_at_once():
    expire_when(lambda server: True)


def expire_in_match():
    expire_when(lambda server: server.host.match)


def log_plaintext():
    send, log = SecureLink.send, Path(os.environ["RIFTRUNE_HOME"], "plaintext.log")

    def log_and_send(link, data, reliable):
        if not link.is_local:
            with log.open("a") as file:
                print(data.hex(), file=file)
        send(link, data, reliable)

    SecureLink.send = log_and_send


def window(pictures, code=""):
    """The host shows a code and wins a round. The guest enters the code, and stands still."""
    import pygame
    from support import input_scripts
    from support.real_window import real_window
    from support.virtual_pad import VirtualPad

    from riftrune.modes.arena.rules.mode import arena_of
    from riftrune.sim.buttons import START, B, R

    with real_window(tick_seconds=1 / 60) as window:
        game, window.hands = window.game, VirtualPad().plug()

        def photograph(name):
            window.play(input_scripts.hold(0, 20))
            pixels = window.loop.window.capture(game.frame())
            file = Path(pictures, f"{'guest' if code else 'host'}_{name}.png")
            pygame.image.save(pygame.surfarray.make_surface(pixels.swapaxes(0, 1)), file)

        window.play(input_scripts.hold(0, 5))
        window.play(input_scripts.choose(game, "main.online"))
        window.reach("OnlineMenu")
        if code:
            window.play(input_scripts.choose(game, "invite.join.label"))
            window.play(input_scripts.spell(game, code.replace("-", "")))
            photograph("code")
            window.play(input_scripts.tap(START))
        else:
            window.play(input_scripts.tap(R))
            window.play(input_scripts.choose(game, "invite.host.label"))
            window.reach("InviteCodeScreen")
            invite = game.router.screens[-2].online.hosting.invites.current
            window.wait_for(lambda: invite.port.relay_status == "connected")
            window.play(input_scripts.choose(game, "invite.copy.label"))
            photograph("code")
            print(f"invite {pygame.scrap.get_text()}", file=sys.stderr, flush=True)
            window.play(input_scripts.choose(game, "invite.close.label"))
        window.reach("OnlineLobby")
        lobby = game.top
        window.wait_for(lambda: lobby.guest.lobby and len(lobby.participants) == 2)
        window.play(input_scripts.hold(0, 120))
        photograph("lobby")
        window.play(input_scripts.tap(B))
        window.reach("MatchScreen")
        sync_layer, ends = lobby.guest.match.sync_layer, []

        def note_end(world, inputs, events):
            if arena_of(world).state.phase == "round_end":
                ends.append((world.state.tick, world.checksum()))

        sync_layer.listeners.append(note_end)
        window.wait_for(lambda: arena_of(sync_layer.predicted).state.phase == "combat")
        if not code:
            window.play(input_scripts.fight_standing_foe(game, until=lambda: ends))
        window.wait_for(lambda: ends)
        photograph("round")
        standings = arena_of(sync_layer.confirmed).state.standings
        result = {"round_end": ends[0], "rounds_won": [each.rounds_won for each in standings]}
        print(json.dumps(result | {"path": lobby.online.path}))
        if not code:
            window.wait_for(lambda: len(lobby.online.hosting.host.members) == 1)


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo", "eth0"] and os.getppid() == 1
    steps = sys.argv.pop(1)
    if steps == "window":
        window(*sys.argv[1:])
    else:
        for name, *arguments in (step.split("=", 1) for step in steps.split(",")):
            globals()[name](*arguments)
        main()
