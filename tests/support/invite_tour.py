"""A walk with one pad through inviting friends, and through joining by a code."""

from support import input_scripts
from support.online_tour import host_nearby, spell_out

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport import relays
from riftrune.online.guest import Guest
from riftrune.online.invites import OpenInvite
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.buttons import DOWN, A, B, R, X, Y


def friend_with(couch, code, name="Bo"):
    port = relays.open_port(code, "", listens=False)
    guest = Guest(built_in_catalog(), port.connect, lambda _: [PlayerPrefs(name)], name, str(code))
    couch.companions.append(guest.tick)
    couch.play(input_scripts.wait_for(lambda: guest.lobby))
    couch.tick(10)
    return guest


def as_host(couch):
    game = couch.game
    couch.choose("main.online")
    couch.tap(R)
    couch.play(input_scripts.go_to_row(game, "invite.host.label"))
    yield "invite_row"
    couch.relays.status = "unreachable"
    couch.tap(B)
    couch.wait_for("InviteCodeScreen")
    yield "invite_unreachable"
    couch.relays.status = "connected"
    couch.choose("invite.copy.label")
    yield "invite_code"
    couch.tap(A)
    invite = game.top.online.hosting.invites.current
    friend_with(couch, invite.code)
    yield "invite_lobby"
    couch.tap(Y)
    yield "invite_people"
    invite.expire()
    couch.tap(A, X)
    yield "invite_expired"
    couch.companions = []
    game.router.go_home()
    couch.tick()


def as_guest(couch):
    game = couch.game
    with host_nearby(couch) as hosting:
        hosting.invites.add(invite := OpenInvite(""))
        characters = str(invite.code).replace("-", "")
        couch.choose("main.online", "invite.join.label")
        yield "code_entry"
        spell_out(couch, characters[:-1] + "01"[characters[-1] == "0"])
        yield "code_mistyped"
        couch.tap(Y)
        spell_out(couch, characters[-1])
        couch.wait_for("OnlineLobby")
        couch.play(input_scripts.wait_for(lambda: game.top.guest.lobby))
        couch.tick(10)
        yield "code_lobby"
        couch.relays.cut_all()
        couch.wait_for("MessageScreen")
    couch.tick(40)
    couch.tap(B)
    while game.top.menu.row.label != str(invite.code):
        couch.tap(DOWN)
    couch.tap(B)
    couch.wait_for("MessageScreen")
    yield "code_no_answer"
    couch.tick(40)
    couch.tap(B, R, R)
    couch.play(input_scripts.go_to_row(game, "online.relay.label"))
    yield "relay_setting"
    couch.tap(A)
