"""The screens for invite codes, beyond what the tour walks through."""

from unittest.mock import patch

import pygame
from support import input_scripts, invite_tour
from support.mock_relays import PUBLIC
from support.online_tour import host_nearby, spell_out
from support.relay import udp_socket

from riftrune.engine.transport.invite_codes import InviteCode
from riftrune.online.invites import OpenInvite
from riftrune.sim.buttons import A, B, L, R, X


def test_no_relay_is_contacted_until_the_host_has_been_told_and_asks_for_a_code(couch):
    couch.choose("main.online")
    couch.tap(R, B, X)
    assert "public relays, and asks your router for a port" in couch.texts()
    assert not couch.relays.ports
    couch.choose("invite.create.label")
    (port,) = couch.relays.ports
    assert port.urls == PUBLIC and str(port.code) in couch.texts()
    with patch.object(pygame.scrap, "put_text") as put_text:
        couch.choose("invite.copy.label")
    put_text.assert_called_once_with(str(port.code))
    couch.tap(A)
    invite_tour.friend_with(couch, port.code)
    assert str(port.code) in couch.texts() and "Relayed: 1" in couch.texts()
    couch.game.router.go_home()
    assert not port.is_open


def test_a_host_invites_through_its_own_relay_even_if_its_port_is_busy(couch):
    couch.choose("main.online")
    couch.tap(L)
    couch.choose("online.relay.label")
    spell_out(couch, "relay.invalid")
    with udp_socket() as busy:
        couch.game.home.contacts.change(port=busy.getsockname()[1])
        couch.tap(L)
        couch.choose("invite.host.label")
        couch.wait_for("InviteCodeScreen")
    assert [port.urls for port in couch.relays.ports] == [["https://relay.invalid"]]


def test_a_typed_mistake_is_named_at_once_and_a_pasted_message_gives_its_code(couch):
    with host_nearby(couch, password="rune") as hosting:
        hosting.invites.add(invite := OpenInvite(""))
        code = str(invite.code)
        couch.choose("main.online", "invite.join.label")
        couch.send(pygame.TEXTINPUT, text=code[:-1].lower().replace("-", " "))
        assert code[:-1] in couch.texts() and "mistyped" not in couch.texts()
        couch.send(pygame.TEXTINPUT, text="01"[code[-1] == "0"])
        assert "mistyped" in couch.texts()
        couch.key("RETURN")
        assert couch.screen == "CodeEntryScreen"
        with patch.object(pygame.scrap, "get_text", lambda: f"My code is {code}. Come in!\n"):
            couch.key("INSERT")
        couch.key("RETURN")
        couch.wait_for("OnlineLobby")
        couch.play(input_scripts.wait_for(lambda: couch.game.top.guest.lobby))
        assert "Connected through a relay" in couch.texts()
        couch.relays.path = "direct"
        assert "Direct connection" in couch.texts()


def test_the_next_key_replaces_the_character_that_is_named(couch):
    code = str(InviteCode(1234, has_own_relay=False))
    couch.choose("main.online", "invite.join.label")
    couch.send(pygame.TEXTINPUT, text=code[:2] + "Z" + code[3:])
    assert "Character 3, the Z" in couch.texts()
    couch.play(input_scripts.spell(couch.game, code[2]))
    assert (couch.game.top.text, couch.game.top.error) == (code, "")


def test_after_a_failed_call_the_code_is_still_there(couch):
    code = str(InviteCode(1234, has_own_relay=True))
    couch.choose("main.online", "invite.join.label")
    couch.send(pygame.TEXTINPUT, text=code)
    couch.key("RETURN")
    couch.wait_for("MessageScreen")
    assert "relay of their own" in couch.texts() and not couch.relays.ports
    couch.tap(B, B)
    assert couch.game.top.text == code


def test_without_iroh_the_menu_says_so(couch):
    couch.relays.is_installed = False
    couch.choose("main.online", "invite.join.label")
    assert couch.screen == "OnlineMenu" and "not available on this system" in couch.texts()
    couch.tap(R, B, X, B)
    assert couch.screen == "MessageScreen" and "not available on this system" in couch.texts()
