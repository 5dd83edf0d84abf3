"""A walk through the Tavern's screens with one pad."""

from unittest.mock import patch

from support import input_scripts, offer_tour
from support.online_tour import LONG_NAME, Friend

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.modes.tavern.rules.heroes import items, party
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.career import seeds
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, SELECT, START, A, B, L, R
from riftrune.sim.combat import health


def state_of(run):
    return tavern_of(run.world).state


def venture(run, until, patience=30_000):
    """The buttons that a bot would press for the first person, without its aim."""
    bot = MODE_SPECS["tavern"].new_bot(run.people[0], "master", 1)
    for _ in range(patience):
        if until():
            return
        yield bot(run.world) & (START - 1)
    raise AssertionError("ventured in vain")


def set_out(couch, *other_pads):
    """From the lobby to the first tick of wave 1, with the seed 1."""
    with patch.object(seeds, "random_seed", lambda: "1"):
        for pad in (couch.pad, *other_pads):
            couch.tap(START, pad=pad)
        couch.wait_for("RunScreen")
    run = couch.game.top
    couch.play(input_scripts.wait_for(lambda: state_of(run).phase == "wave"))
    return run


def start_run(couch):
    couch.choose("main.tavern", "camp.new")
    return set_out(couch)


def clear_a_dungeon(couch, run, world=None):
    """Its boss dies where it sleeps. Online, `world` is the host's."""
    world = world or run.world
    state = tavern_of(world).state
    portal = state.portals[0]
    lifecycle.break_open(world, state, portal)
    health.kill(world, portal.dungeon.boss.body)
    couch.play(input_scripts.wait_for(lambda: state.portals[0].dungeon is None))
    couch.play(
        input_scripts.wait_for(lambda: state_of(run).dungeons_cleared == state.dungeons_cleared)
    )


def lose_the_tavern(couch, run):
    health.kill(run.world, state_of(run).tavern)
    couch.wait_for("SummaryScreen")
    couch.tick(INPUT_LOCKOUT_TICKS)


def open_online_lobby(couch):
    couch.choose("main.online")
    couch.tap(R)
    couch.choose("online.mode.label", "online.mode.label", "online.start.label")
    couch.tick(10)
    couch.game.top.online.hosting.host.options.seed = 1
    return couch.game.top


def inn(couch):
    game = couch.game
    couch.choose("main.tavern")
    for _ in range(3):
        yield "inn"
        couch.tap(DOWN)
    couch.choose("armoury.tab.stats")
    for _ in game.top.page.entries:
        yield "inn_stats"
        couch.tap(DOWN)
    couch.tap(A)
    couch.choose("camp.new")
    for _ in range(3):
        yield "tavern_lobby"
        couch.tap(R, RIGHT)
    couch.tap(DOWN, DOWN, RIGHT, DOWN, RIGHT, DOWN, RIGHT, DOWN, RIGHT)
    yield "tavern_lobby_full"
    run = set_out(couch)
    couch.tick(60)
    yield "tavern_run"
    yield from offer_tour.offers(couch, run.world)
    yield from offer_tour.orders_for_bots(couch, run.world)
    couch.tap(SELECT, L)
    yield "tavern_moves"
    couch.tap(A)
    _make_veteran(run.world)
    couch.tap(START)
    yield "tavern_pause"
    couch.choose("run.hero")
    for page in ("hero", "powers"):
        for _ in game.top.page.grid.items():
            yield page
            couch.tap(RIGHT)
        couch.tap(R)
    for _ in game.top.page.entries:
        yield "hero_stats"
        couch.tap(DOWN)
    couch.tap(A)
    couch.choose("run.save_and_quit")
    input_scripts.dismiss_toasts(game)
    yield "inn_saved"
    couch.tap(B, A)
    lose_the_tavern(couch, game.top)
    input_scripts.dismiss_toasts(game)
    yield "game_over"
    couch.tap(A)
    yield "inn_after"
    couch.tap(A)
    game.services.party.seat_bots([])


def _make_veteran(world):
    """The longest names, and the largest figures."""
    state, catalog = tavern_of(world).state, world.catalog
    worn = "morning_star", "hand_cannon", "plate_armour", "elements_ring", None, "stopped_watch"
    runes = "keen", "vampiric", "warding", "", "", ""
    state.party.heroes[0].worn = [
        name and items.new_item(catalog, name, 12 * bool(rune), rune)
        for name, rune in zip(worn, runes, strict=True)
    ]
    state.dungeons_cleared, state.kills = 123, 98_765
    party.set_level(world, 30)


def online(couch):
    """The host saves, and goes on later without the friend."""
    lobby = open_online_lobby(couch)
    wish = PlayerPrefs(LONG_NAME, "claw", ready=True, role="healer")
    couch.companions = [Friend(lobby.online.hosting, [wish])]
    couch.tap(DOWN, DOWN, RIGHT)
    couch.tick(10)
    yield "tavern_online_lobby"
    set_out(couch)
    couch.tap(START)
    yield "tavern_online_pause"
    couch.choose("run.save_and_end")
    couch.companions = []
    yield "inn_saved_online"
    couch.tap(B, DOWN, DOWN)
    yield "host_saved_run"
    couch.choose("online.start.label")
    couch.tick(10)
    yield "resumed_lobby"
    couch.tap(A, A, A, A)
