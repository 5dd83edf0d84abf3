"""Joining a run that is under way, and dropping out of it."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.modes.coop.rules import joining
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.coop.rules.mode import Joined
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.setup import SurvivalEntrant, survival_config_of
from riftrune.modes.survival.rules.state import SurvivalState, Survivor
from riftrune.sim import buttons
from riftrune.sim.commands import Command
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

OWN_PICKS: Final = 3  # of the levels to catch up on; the others are drawn


def arrival(catalog: Catalog, entrant: SurvivalEntrant) -> list[Input]:
    role = _roles(catalog).index(entrant.character)
    return joining.arrival(catalog, entrant.weapon, entrant.loadout, role)


def first_skills(catalog: Catalog, character: str = "") -> dict[str, int]:
    """A character's skill replaces that of the first character. Any other, a mod's, stays."""
    names = survival_config_of(catalog).first_skills
    if character:
        usual = next(iter(catalog[CHARACTERS].values())).skill
        names = catalog[CHARACTERS][character].skill, *(name for name in names if name != usual)
    return dict.fromkeys(names, 1)


def advance(world: World, state: SurvivalState, inputs: Sequence[int]) -> list[int]:
    """Seat and unseat. Returns the players' own part of the inputs."""
    for player, bits in enumerate(inputs):
        if world.commands and (command := joining.command_of(world, player, bits)):
            _obey(world, state, player, command)
        survivor = state.survivors[player]
        is_seated = survivor.has_arrived and not bits & buttons.VACANT
        if survivor.is_present and not is_seated:
            party.leave(world, state, player)
        elif is_seated and not survivor.is_present:
            _bring_in(world, state, player)
    return [bits & buttons.PLAYER_BITS for bits in inputs]


def _roles(catalog: Catalog) -> list[str]:
    """What `Join.role` numbers."""
    return ["", *catalog[CHARACTERS]]


def _obey(world: World, state: SurvivalState, player: int, command: Command) -> None:
    catalog, survivor = world.catalog, state.survivors[player]
    if isinstance(command, joining.ClearSeat) and command.weapon < len(catalog.weapons):
        if survivor.is_present:
            party.leave(world, state, player)
        state.survivors[player] = Survivor(Loadout(), skills=first_skills(catalog))
        state.survivors[player].feats.absent_frames = state.frames
        joining.replace_fighter(world, player, command.weapon)
    elif not survivor.has_arrived:
        survivor.loadout = joining.applied(catalog, survivor.loadout, command)
        if isinstance(command, joining.Join):
            survivor.has_arrived, survivor.picks = True, state.level - 1
            if 0 < command.role < len(roles := _roles(catalog)):
                survivor.character = roles[command.role]
                survivor.skills = first_skills(catalog, survivor.character)


def _bring_in(world: World, state: SurvivalState, player: int) -> None:
    survivor, body = state.survivors[player], world.bodies.at[player]
    hp, was_here = body.hp, body.max_hp > 0
    party.enter(world, state, player, party.place_near_party(world))
    offers.take_random(world, state, player, max(0, survivor.picks - OWN_PICKS))
    survivor.picks = min(survivor.picks, OWN_PICKS)
    if was_here:  # stepping out is no way to heal
        body.hp = min(body.max_hp, max(hp, body.max_hp // 10, 1))
    party.protect(world, player)
    world.emit(Joined(player))
