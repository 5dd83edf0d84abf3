"""A walk through the chat with one pad."""

from support.online_tour import LONG_NAME, Friend
from support.tavern_tour import open_online_lobby, set_out

from riftrune.online.messages import MAX_CHAT_LENGTH, MapPing, PlayerPrefs
from riftrune.screens.online.chat import HOLD_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, SELECT, START, UP, A, Y
from riftrune.sim.units import TILE

LONG_LINE = ("Shall we take the red portal first, or is that too much for us? " * 2)[
    :MAX_CHAT_LENGTH
]


def chat(couch):
    hosting = open_online_lobby(couch).online.hosting
    friend = Friend(hosting, [PlayerPrefs(LONG_NAME, ready=True)])
    watcher = Friend(hosting, [], "Kibitzer")
    couch.companions = [friend, watcher]
    couch.tap(DOWN, DOWN, RIGHT, DOWN, RIGHT, UP, UP, UP)
    couch.tick(10)
    friend.guest.chat.say(LONG_LINE)
    friend.guest.chat.say(phrase="hello")
    couch.tick(2)
    watcher.guest.chat.say(phrase="back_soon")
    couch.tick(4)
    yield "chat_lobby"
    couch.play([SELECT] * (HOLD_TICKS + 2))
    couch.tap(UP, UP)
    yield "chat"
    couch.tap(A)
    body = set_out(couch).world.bodies.at[0]
    friend.guest.chat.ping(MapPing(1, "enemy", body.x + 24 * TILE, body.y - 6 * TILE))
    couch.play([SELECT, SELECT | A])
    couch.tick(10)
    yield "chat_pings"
    couch.pad.hold(SELECT)
    couch.tick(HOLD_TICKS + 2)
    yield "chat_choices"
    couch.play([SELECT | Y] * 3)
    couch.tap(UP, UP)
    yield "chat_match"
    couch.tap(A, START)
    couch.choose("run.save_and_end")
    couch.companions = []
    couch.tap(A)
