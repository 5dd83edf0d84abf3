"""A walk through every screen with one pad's twelve buttons. It stops to show each page."""

from support import (
    bracket_tour,
    campaign_tour,
    character_tour,
    chat_tour,
    editor_tour,
    input_scripts,
    invite_tour,
    lab_tour,
    ladder_tour,
    mods_tour,
    online_tour,
    profiles_tour,
    replay_tour,
    rules_tour,
    survival_tour,
    talent_tour,
    tavern_tour,
    town_tour,
)

from riftrune.modes.arena.rules.mode import arena_of
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.screens.settings.pad_setup import SETTLE_TICKS
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, L, R, X, Y


def menus(couch):
    game = couch.game
    for card in game.top.menu.cards():
        couch.play(input_scripts.go_to_card(game.top.menu, card.name))
        yield f"main_{card.name}"
    couch.choose("main.moves")
    for _ in range(3):
        couch.tap(RIGHT, DOWN, DOWN)
        yield "moves"
    for tab in ("charges", "surfaces", "reactions", "basics", "fight"):
        couch.tap(R, UP)
        yield tab
    couch.tap(A)
    couch.choose("main.collection")
    for _ in range(3):
        yield "achievements"
        couch.tap(DOWN)
    couch.tap(R)
    for _ in range(5):
        couch.tap(DOWN, LEFT)
        yield "wardrobe"
    couch.tap(A)
    couch.choose("main.gallery")
    couch.tap(*[RIGHT] * 7)
    couch.tick(40)
    yield "gallery"
    couch.tap(A)
    couch.choose("main.settings")
    couch.tap(DOWN, RIGHT)
    yield "video_trial"
    couch.tap(A)
    for _ in range(5):
        yield game.top.tabs.name
        while couch.tap(DOWN) or game.top.menu.index:
            yield game.top.tabs.name
        couch.tap(R)
    couch.tap(L, L)
    couch.choose("setting.assist_spells.label")
    yield "assist_arrows"
    couch.tap(B)
    yield "assist_spells"
    couch.tap(A, A, L, B)
    yield "remap"
    couch.tap(LEFT, UP)
    yield "remap_keyboard"
    couch.tap(UP, B)
    yield "remap_waiting"
    couch.tap(A, A)
    couch.choose("pad_setup.open")
    yield "pad_setup_pick"
    for bits in (B, UP, DOWN, LEFT, RIGHT, B, A, Y, X, L, R, START, SELECT, B, B, B, B):
        couch.tap(bits)
        couch.tick(SETTLE_TICKS)
        input_scripts.dismiss_toasts(couch.game)
        yield "pad_setup"
    couch.choose("pad_setup.forget")
    couch.tap(A)


def tutorial(couch):
    couch.choose("main.tutorial")
    screen, shown = couch.game.top, None
    while couch.game.top is screen:
        assert screen.world.state.tick < 30_000, f"stuck at {screen.tutorial.task.id}"
        if shown != screen.tutorial.task.id:
            shown = screen.tutorial.task.id
            couch.tick(20)
            yield f"tutorial_{shown}"
        couch.play(input_scripts.do_task(screen))
    input_scripts.dismiss_toasts(couch.game)
    couch.tick(INPUT_LOCKOUT_TICKS)
    assert (couch.screen, couch.game.hub.seating.seated) == ("CouchLobby", {})
    couch.tap(A)


def match(couch):
    """Against three bots, of which the first outlives all others."""
    couch.choose("main.arena")
    yield "lobby_empty"
    couch.tap(B, RIGHT)
    yield "lobby"
    couch.tap(UP, B, B, DOWN, DOWN, RIGHT, DOWN, B)
    yield "player_options"
    couch.tap(A)
    yield "lobby_with_options"
    couch.tap(B, X, A, DOWN)
    couch.tap(DOWN, RIGHT, DOWN, DOWN, *[RIGHT] * 3, DOWN)  # Classic, on Void Ring
    couch.tap(DOWN, RIGHT, RIGHT, DOWN, LEFT, DOWN, RIGHT, DOWN, RIGHT, RIGHT)
    yield "lobby_full"
    couch.tap(START)
    couch.wait_for("MatchScreen")
    couch.tick(100)
    yield "countdown"
    couch.tick(400)
    couch.tap(SELECT)
    yield "scoreboard"
    couch.tap(SELECT, START)
    yield "pause"
    couch.tap(START)
    play, has_seen_replay = couch.game.top, False
    arena = arena_of(play.world)
    for player, standing in enumerate(arena.state.standings):
        standing.rounds_won = arena.setup.rounds_to_win - 1
        if arena.teams[player] != arena.teams[1]:
            play.world.dying.append(player)
    while couch.game.top is play:
        assert play.world.state.tick < 60_000
        if arena.state.phase == "crafting":
            couch.tap(A)
        if play.instant_replay.showing:
            if not has_seen_replay:
                has_seen_replay = True
                couch.tick(170)
                input_scripts.dismiss_toasts(couch.game)
                yield "instant_replay"
            couch.tap(B)
        couch.tick(10)
    input_scripts.dismiss_toasts(couch.game)
    couch.tick(130)
    yield "score"
    couch.tap(X)
    yield "score_figures"
    couch.tap(LEFT, B)


# Each starts and ends on the main menu.
WALKS = {
    "menus": menus,
    "tutorial": tutorial,
    "match": match,
    "bracket": bracket_tour.bracket,
    "rules": rules_tour.rules,
    "profiles": profiles_tour.profiles,
    "ladder": ladder_tour.ladder,
    "lab": lab_tour.lab,
    "takeover": lab_tour.takeover,
    "editor": editor_tour.editor,
    "mods": mods_tour.mods,
    "replays": replay_tour.replays,
    "hosting": online_tour.as_host,
    "joining": online_tour.as_guest,
    "inviting": invite_tour.as_host,
    "invited": invite_tour.as_guest,
    "chat": chat_tour.chat,
    "camp": survival_tour.camp,
    "run": survival_tour.run,
    "characters": character_tour.characters,
    "veteran": survival_tour.veteran,
    "deepest": survival_tour.deepest,
    "boss_mode": survival_tour.boss_mode,
    "online_run": survival_tour.online,
    "inn": tavern_tour.inn,
    "talents": talent_tour.tour,
    "campaign": campaign_tour.tour,
    "town": town_tour.tour,
    "online_tavern": tavern_tour.online,
}


def everything(couch):
    for walk in WALKS.values():
        yield from walk(couch)
