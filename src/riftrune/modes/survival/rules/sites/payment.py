"""Takes a site's price, and gives its reward."""

from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.sites import tasks
from riftrune.modes.survival.rules.sites.definitions import Reward, SiteDef
from riftrune.modes.survival.rules.sites.state import PricePaid, Site
from riftrune.modes.survival.rules.state import MOST_MAZE_FRAMES, SurvivalState
from riftrune.sim.combat import health
from riftrune.sim.units import FPS
from riftrune.sim.world import World

MOST_PACTS: Final = 20  # of one kind


def take_price(world: World, state: SurvivalState, site: Site, site_def: SiteDef) -> None:
    """From the players who stand in it."""
    for player in tasks.players_in(world, site.at, site_def.radius):
        if site_def.modifiers or site_def.abilities:
            pacts = state.survivors[player].pacts
            pacts[site.id] = min(MOST_PACTS, pacts.get(site.id, 0) + 1)
            party.equip(world, state, player)
        if site_def.price.health_percent:
            take_health(world, player, site_def.price.health_percent)
    if site_def.price.ambush_percent:
        tasks.summon(world, state, site.at, site_def.price.ambush_percent)


def take_health(world: World, player: int, percent: int) -> None:
    """A share of what they have left, whatever protects them. It never kills."""
    body = world.bodies.at[player]
    body.hp -= body.hp * percent // 100
    world.emit(PricePaid(player))


def give(world: World, state: SurvivalState, reward: Reward) -> None:
    state.shards_found += reward.shards
    if maze := state.fight.maze:
        maze.frames_left = min(MOST_MAZE_FRAMES, maze.frames_left + reward.seconds * FPS)
        maze.limit_frames = max(maze.limit_frames, maze.frames_left)
    for player in party.present(state):
        survivor = state.survivors[player]
        survivor.rerolls += reward.rerolls
        survivor.skips += reward.skips
        survivor.banishments += reward.banishments
        world.state.fighters[player].materials += reward.materials
        health.heal(world, player, world.bodies.at[player].max_hp * reward.heals_percent // 100)
        if reward.prizes:
            offers.grant(world, state, player, "chest", reward.prizes)
        for _ in range(reward.boons):
            offers.grant(world, state, player, "boon")
        for _ in range(reward.anvils):
            offers.grant(world, state, player, "anvil")
