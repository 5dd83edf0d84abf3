"""The sounds of chests and ghosts."""

from riftrune.modes.arena.rules.chests import state as chests
from riftrune.modes.arena.rules.ghosts import state as ghosts
from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.sim.events import Event
from riftrune.sim.world import World


def public_sound(world: World, event: Event) -> Emission | None:
    match event:
        case chests.ChestAnnounced():
            return Emission("chest_announced", None)
        case chests.ChestLanded(at=at):
            return Emission("chest_landed", at)
        case chests.OpeningBegan(at=at):
            return Emission("chest_opening", at)
        case chests.ChestTaken(content=content):
            return Emission(sound_of(world, "chest", content, "take"), None)
        case chests.ChestLost(at=at):
            return Emission("chest_lost", at)
        case ghosts.GhostRose(at=at):
            return Emission("ghost_rose", at)
        case ghosts.GustBegan(at=at):
            return Emission("gust_windup", at)
        case ghosts.GustBlew(at=at):
            return Emission("gust", at)
        case ghosts.GhostCracked(at=at):
            return Emission("ghost_crack", at)
        case ghosts.SpiritGained(at=at, spirit=spirit):
            return Emission("ghost_spirit", at, semitones_of_step(2 * spirit - 1))
        case ghosts.ReturnBegan():
            return Emission("ghost_returning", None)
        case ghosts.GhostReturned():
            return Emission("ghost_returned", None)
    return None


def personal_sound(world: World, event: Event) -> Emission | None:
    match event:
        case chests.PowerUpEnded(player):
            return Emission("power_up_ended", player)
        case ghosts.GhostRefused(player):
            return Emission("menu_denied", player, gain=0.6)
    return None
