"""Chat and pings on the screen, by pad, keyboard and mouse."""

import pygame
import pytest
from support import online_tour
from support.online_tour import Friend
from support.tavern_tour import open_online_lobby, set_out

from riftrune.engine.render.frame import Rect
from riftrune.online.messages import MapPing, PlayerPrefs
from riftrune.presentation.hud import pings
from riftrune.presentation.hud.labels import overlap
from riftrune.profile.home import Home
from riftrune.screens.online.chat import HOLD_TICKS
from riftrune.sim import buttons
from riftrune.sim.buttons import DOWN, LEFT, SELECT, UP, A, B, Y
from riftrune.sim.units import PX, TILE


def lobby_with_bo(couch):
    lobby = open_online_lobby(couch)
    bo = Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True)])
    couch.companions = [bo]
    couch.tick(10)
    return bo.guest


def chord(couch, button):
    couch.play([SELECT, SELECT, SELECT | button, SELECT | button, button, 0])
    couch.tick(4)


def said(guest):
    return [line.phrase or line.text for line in guest.chat.lines]


def test_in_the_lobby_a_pad_writes_picks_a_phrase_and_mutes(couch):
    bo = lobby_with_bo(couch)
    couch.game.services.change_settings(language="de")
    bo.chat.say(phrase="thanks")
    bo.chat.say("{name} [b]")
    couch.tick(4)
    assert "S2 Bo: Danke! S2 Bo: {name} [b]" in " ".join(
        box.text for box in sorted(couch.text_boxes(), key=lambda box: (box.top, box.left))
        if box.left > 720 and box.top > 600
    )  # fmt: skip
    assert "chat" in couch.game.speaker.sounds
    couch.play([SELECT] * (HOLD_TICKS + 2))
    couch.tap(B)
    online_tour.spell_out(couch, "hi")
    couch.tap(DOWN, B, UP, UP, UP, B)
    assert said(bo)[2:] == ["hi", "hello"]
    couch.game.speaker.commands.clear()
    bo.chat.say("unwanted")
    couch.tick(4)
    assert "unwanted" not in couch.texts() and "{name}" not in couch.texts()
    assert "chat" not in couch.game.speaker.sounds
    assert Home(couch.folder).contacts.now.muted == (bo.identity.fingerprint,)
    couch.tap(A, SELECT)
    assert couch.screen == "MovesScreen"


@pytest.mark.slow
def test_in_a_run_pings_and_chat_show_beside_the_fight_and_move_no_fighter(couch, monkeypatch):
    bo = lobby_with_bo(couch)
    run, pressed = set_out(couch), []
    run.driver.match.sync_layer.listeners.append(
        lambda world, *_: pressed.append(world.state.fighters[0].input_state.bits)
    )
    body = run.world.bodies.at[0]
    chord(couch, LEFT)
    chord(couch, A)
    assert (said(bo), list(bo.chat.pings)) == (["help"], [MapPing(0, "come", body.x, body.y)])
    assert (couch.screen, "ping" in couch.game.speaker.sounds) == ("RunScreen", True)
    chord(couch, Y)
    couch.tap(DOWN, B)
    couch.key("T")
    for letter in "WASDJ":
        couch.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{letter}"))
        couch.send(pygame.TEXTINPUT, text=letter.lower())
        couch.send(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{letter}"))
    assert couch.game.frame().grade.blur == 0
    couch.key("RETURN")
    couch.tick(10)
    assert (couch.screen, said(bo)) == ("RunScreen", ["help", "yes", "wasdj"])
    assert pressed and not any(bits & sum(buttons.BY_NAME.values()) & ~SELECT for bits in pressed)
    _, left, top, right, bottom = next(box for box in couch.text_boxes() if box.text == "wasdj")
    field = run.view.mode.hud.players.layout.clear
    assert not overlap(Rect(left, top, right - left, bottom - top), field)

    waves = []
    monkeypatch.setattr(pings, "draw_waves", lambda canvas, at, *_: waves.append(at))
    couch.tick(pings.LIFE_TICKS)
    for tiles_away, is_at_edge in ((2, False), (25, True)):
        spot = body.x + tiles_away * TILE, body.y
        bo.chat.ping(MapPing(1, "look", *spot))
        couch.tick(4)
        waves.clear()
        couch.game.frame()
        in_field, on_map = waves
        assert field.holds(in_field) and not field.holds(on_map)
        assert (in_field != pytest.approx(run.view.to_screen(0, spot))) == is_at_edge
    couch.tap(SELECT)
    assert couch.screen == "MovesScreen"


@pytest.mark.slow
def test_the_middle_mouse_button_pings_the_place_under_the_pointer(couch):
    couch.choose("main.online")
    for key in ("E", "DOWN", "DOWN", "LEFT", "UP", "UP", "RETURN"):
        couch.key(key)
    couch.tick(10)
    couch.key("SPACE")
    couch.wait_for("RunScreen")
    couch.tick(200)
    couch.click((700, 300), pygame.BUTTON_MIDDLE)
    couch.tick(2)
    (ping,) = (view := couch.game.top.view).pings
    assert view.to_screen(0, ping.at) == pytest.approx((700, 300), abs=1 + 2 / PX)
