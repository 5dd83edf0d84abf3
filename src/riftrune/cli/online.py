"""The commands that host and join."""

import sys
from typing import Annotated, Final, get_args

import typer

from riftrune.bots.levels import BotLevel
from riftrune.cli.flags import Depth, Json, Seed, check_depth, one_of
from riftrune.engine.errors import BadInputError
from riftrune.registry import DEFAULT_MODE

MAX_TICKS: Final = 10_000_000

Password = Annotated[
    str, typer.Option(metavar="P", help="Up to 64 characters.", show_default=False)
]
Relay = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Your own relay for invite codes. No other is contacted."),
]
Headless = Annotated[bool, typer.Option("--headless", help="No window: a bot plays one match.")]
Bot = Annotated[
    str | None, typer.Option(metavar="LEVEL", help="Who plays with --headless. Default: normal.")
]


def host(
    mode: Annotated[str, typer.Option(metavar="M", help="What is played.")] = DEFAULT_MODE,
    bind: Annotated[str, typer.Option(metavar="ADDR", help="Where to listen.")] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
    ] = 7777,
    players: Annotated[
        int | None,
        typer.Option(
            min=1, max=4, metavar="N", help="Wait for this many, the host's own included."
        ),
    ] = None,
    seed: Seed = None,
    password: Password = "",
    map_port: Annotated[
        bool, typer.Option("--map-port", help="Ask the router to pass the port on.")
    ] = False,
    invite: Annotated[
        bool,
        typer.Option(
            "--invite",
            help="Print a code. Contacts a relay, and asks the router for a port.",
        ),
    ] = False,
    relay: Relay = None,
    dedicated: Annotated[
        bool, typer.Option("--dedicated", help="No window and no seat; match after match.")
    ] = False,
    new_run: Annotated[
        bool, typer.Option("--new-run", help="Without a window: do not resume the saved run.")
    ] = False,
    preset: Annotated[
        str | None,
        typer.Option(
            "--preset", metavar="ID", help="Without a window: the Arena's or the Tavern's rules."
        ),
    ] = None,
    depth: Depth = None,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Host the run that you last played as a guest.")
    ] = False,
    headless: Headless = False,
    bot: Bot = None,
    ticks: Annotated[
        int | None, typer.Option(min=1, max=MAX_TICKS, metavar="N", help="End the match there.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Host a game."""
    from msgspec.structs import replace

    from riftrune.cli import headless as without_window
    from riftrune.cli import invites
    from riftrune.engine.transport.addresses import Address, parse_address
    from riftrune.match.mode_specs import MODE_SPECS
    from riftrune.online.host import Host
    from riftrune.online.listen_server import UdpServer
    from riftrune.online.lobby import HostOptions
    from riftrune.profile.home import Home

    mode = one_of("--mode", "mode", mode, MODE_SPECS)
    level = _check_flags(password, bot, as_json, has_window=not (headless or dedicated))
    if (relay := invites.relay_flag(relay)) and not invite:
        raise BadInputError("--relay: works only with --invite")
    if ":" in bind:
        raise BadInputError("--bind: expected an IPv4 address or a name; the port goes in --port")
    if players and players < MODE_SPECS[mode].fewest_players:
        raise BadInputError(f"--players: {mode} needs {MODE_SPECS[mode].fewest_players} or more")
    if take_over and not MODE_SPECS[mode].saves:
        modes = " or ".join(name for name, spec in MODE_SPECS.items() if spec.saves)
        raise BadInputError(f"--take-over: needs --mode {modes}")
    if take_over and (new_run or seed is not None):
        raise BadInputError(f"--take-over: does not go with {'--new-run' if new_run else '--seed'}")
    options = HostOptions(MODE_SPECS[mode].online_rules, seed=seed)
    options.last_tick = ticks or options.last_tick
    options.seats, options.waits_until_full = players or options.seats, bool(players)
    address, home = Address(parse_address(bind).host, port), Home()
    if preset is not None:
        presets = MODE_SPECS[mode].online_presets(home.mods.catalog, options.seats)
        if not presets or not (headless or dedicated):
            raise BadInputError(
                "--preset: needs the Arena or the Tavern, and --dedicated or --headless"
            )
        options.rules = presets[one_of("--preset", "preset", preset, presets)]
    if depth is not None:
        check_depth(mode, depth)
        if take_over or not (headless or dedicated):
            raise BadInputError("--depth: needs --dedicated or --headless, and no --take-over")
        options.rules = replace(options.rules, depth=depth)
    if take_over:
        without_window.resume_copy(home, options)
    open_invite = invites.open_invite(relay or home.contacts.now.relay) if invite else None
    if headless or dedicated:
        MODE_SPECS[mode].warm_up()
    for fault in home.mods.faults:
        print(f"riftrune: a mod is skipped: {fault}", file=sys.stderr)
    if (headless or dedicated) and not (new_run or take_over):
        without_window.resume_saved_run(home, options, depth)
    catalog = options.resumed.world.catalog if options.resumed else home.mods.catalog
    game = Host(catalog, options, password, home.identity)
    hosting = UdpServer(game, address, home.contacts.now.name, map_port)
    print(f"listening on {hosting.address}", file=sys.stderr, flush=True)
    if open_invite:
        hosting.invites.add(open_invite)
        print(f"invite {open_invite.code}", file=sys.stderr, flush=True)
    if headless or dedicated:
        once = bool(as_json or ticks or not dedicated)
        without_window.host(home, hosting, level, dedicated, as_json, once)
        return

    from riftrune.app import launch
    from riftrune.screens.online import routes

    try:
        launch.run(lambda game: routes.host_with(game.services, hosting))
    finally:
        hosting.close()


def join(
    target: Annotated[list[str], typer.Argument(metavar="HOST[:PORT] | CODE")],
    password: Password = "",
    relay: Relay = None,
    spectate: Annotated[bool, typer.Option("--spectate", help="Watch, and take no seat.")] = False,
    headless: Headless = False,
    bot: Bot = None,
    as_json: Json = False,
) -> None:
    """Join a game, by its address or by an invite code."""
    from riftrune.cli import invites
    from riftrune.engine.transport.addresses import Address

    level = _check_flags(password, bot, as_json, has_window=not headless)
    relay = invites.relay_flag(relay)
    typed = invites.parse_target(target, has_relay=bool(relay))
    if headless:
        from riftrune.cli import headless as without_window

        if isinstance(typed, Address):
            without_window.join(typed, password, spectate, level, as_json)
        else:
            without_window.join_by_code(typed, relay, spectate, level, as_json)
    else:
        from riftrune.app import launch
        from riftrune.screens.online import routes

        if isinstance(typed, Address):
            launch.run(lambda game: routes.join(game.services, typed, password, spectate))
        else:
            launch.run(lambda game: routes.join_by_code(game.services, typed, spectate, relay))


def connect_lobby(
    lobby: Annotated[int, typer.Argument(min=1, max=2**64 - 1, metavar="ID")],
) -> None:
    """Join a Steam lobby. Steam starts the game like this when an invitation is accepted."""
    from riftrune.app import launch

    launch.run(lambda game: game.router.follow_invitation(lobby))


def _check_flags(password: str, bot: str | None, as_json: bool, has_window: bool) -> BotLevel:
    from riftrune.online.authenticator import MAX_PASSWORD_LENGTH

    if len(password) > MAX_PASSWORD_LENGTH:
        raise BadInputError(f"--password: has over {MAX_PASSWORD_LENGTH} characters")
    levels: tuple[BotLevel, ...] = get_args(BotLevel)
    level = one_of("--bot", "bot level", "normal" if bot is None else bot, levels)
    if has_window and (bot or as_json):
        raise BadInputError(f"{'--bot' if bot else '--json'}: works only with --headless")
    return level
