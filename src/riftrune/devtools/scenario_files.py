"""Opens a scenario file, with its policies and the saved run that it may go on from."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from riftrune.bots.levels import BotLevel
from riftrune.content.mods import catalog_with, mods_of_save
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import Place, table
from riftrune.engine.files.toml_reading import read_toml
from riftrune.match.scenario import (
    controllers_of,
    decode_resume_scenario,
    decode_scenario,
    mods_named_in,
    new_session,
    start_scenario,
)
from riftrune.match.session import Session
from riftrune.match.setup import MAX_PLAYERS, setup_of
from riftrune.profile.saved_runs import mode_of_save, rebuild_run
from riftrune.profile.saves import SaveHeader, read_saved_run
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.world import World

if TYPE_CHECKING:
    from riftrune.env.policy import Policy


class OpenScenario(NamedTuple):
    session: Session
    last_tick: int  # on the world's clock, which a resumed run has already advanced
    bots: Sequence[str | None]  # by seat: a level, or "agent"


def open_scenario(path: Path, sync_test: bool = False) -> OpenScenario:
    place = Place(str(path))
    typed = table(read_toml(path), place)
    mods = mods_named_in(typed, path)
    if "resume" in typed:
        return _resume(typed, path, mods, sync_test)
    catalog = catalog_with(mods)
    policies = _load_policies(typed, path)
    scenario = decode_scenario(typed, str(path), catalog)
    session = start_scenario(scenario, catalog, sync_test)
    players = list(session.players)
    bots: list[str | None] = [player.bot for player in scenario.player]
    for seat, policy in policies.items():
        from riftrune.env.agent import Agent

        players[seat], bots[seat] = Agent(policy, session.world, seat, scenario.seed), "agent"
    session.players = players
    return OpenScenario(session, scenario.ticks, bots)


def _load_policies(typed: dict[str, Any], path: Path) -> dict[int, "Policy"]:
    """By seat. A player without a weapon is given that of their policy, before any key is read."""
    policies, players = {}, typed.get("player")
    for seat, player in enumerate(players[:MAX_PLAYERS] if isinstance(players, list) else ()):
        place = Place(str(path)).at("player", seat)
        if isinstance(name := (keys := table(player, place)).get("policy"), str):
            from riftrune.env.agent import load_policy  # late: it brings Gymnasium

            if not (name and name.isprintable()):
                raise place.at("policy").error("expected the path of a policy")
            try:
                policies[seat] = load_policy(path.parent / name)
            except BadInputError as error:
                raise place.at("policy").error(str(error)) from None
            if policies[seat].weapon and "weapon" not in keys:
                player["weapon"] = policies[seat].weapon
    return policies


def _resume(typed: object, path: Path, mods: tuple[Mod, ...], sync_test: bool) -> OpenScenario:
    place = Place(str(path))
    scenario = decode_resume_scenario(typed, place)
    saved = path.parent / scenario.resume

    def build(header: SaveHeader, serialized: object) -> tuple[str, SaveHeader, World]:
        mode, own_mods = mode_of_save(serialized), mods_of_save(serialized)
        known = [mod.files for mod in own_mods]
        catalog = catalog_with((*own_mods, *(mod for mod in mods if mod.files not in known)))
        world, changed_ids = rebuild_run(mode, catalog, header, serialized)
        if changed_ids:
            changed = ", ".join(changed_ids)
            print(f"{saved}: changed since it was saved, and refunded: {changed}", file=sys.stderr)
        return mode, header, world

    try:
        mode, header, world = read_saved_run(saved, build)
    except BadInputError as error:
        raise place.at("resume").error(str(error)) from None
    if scenario.mode not in (None, mode):
        raise place.at("mode").error(f"is {scenario.mode!r}, but {saved} is a run of {mode!r}")
    controllers = controllers_of(scenario, _saved_bots(header, world), place)
    seed = setup_of(world).seed if scenario.seed is None else scenario.seed
    session = new_session(world, mode, controllers, seed, sync_test)
    last_tick = world.state.tick + scenario.ticks
    return OpenScenario(session, last_tick, [each.bot for each in controllers])


def _saved_bots(header: SaveHeader, world: World) -> list[BotLevel | None]:
    """Online a member's seat is their player. On a couch it is their pad, and the order counts."""
    if not header.is_online:
        return [member.bot for member in header.members]
    by_seat = {member.seat: member.bot for member in header.members}
    return [by_seat.get(fighter.index) for fighter in world.state.fighters]
