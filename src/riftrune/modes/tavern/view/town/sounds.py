"""The sounds of gold and of the town."""

from typing import Final

from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.gold_state import GoldBanked, GoldDropped, GoldTaken
from riftrune.modes.tavern.rules.heroes.state import MenuToggled, party_of
from riftrune.modes.tavern.rules.town import state as town
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.sim.events import Event
from riftrune.sim.world import World

# These are heard on every floor.
SIGNALS: Final[dict[type[Event], str]] = {
    GoldBanked: "gold_banked",
    town.InterestPaid: "gold_banked",
    town.HouseGrew: "house_grew",
    town.QuestDone: "quest_done",
    town.DefenceFell: "defence_fell",
}
_GOLD_PER_STEP: Final = 60  # a fuller purse rings higher


def public_sound(world: World, event: Event) -> Emission | None:
    match event:
        case GoldTaken(player, _, at):
            step = 1 + gold.carried(world, player) // _GOLD_PER_STEP
            return Emission("gold_taken", at, semitones_of_step(step))
        case GoldDropped(at=at):
            return Emission("gold_dropped", at)
        case town.TownFired(ability, at):
            return Emission(sound_of(world, "ability", ability, "use"), at, gain=0.6)
        case town.DefenceBuilt(plot, _, rank):
            return Emission("defence_built", PLOTS[plot].at(world), semitones_of_step(rank))
        case town.DefenceMended(plot):
            return Emission("defence_built", PLOTS[plot].at(world), gain=0.7)
        case town.DefenceRemoved(plot):
            return Emission("defence_fell", PLOTS[plot].at(world), gain=0.6)
        case town.DefenceHurt(origin=at):
            return Emission("defence_hurt", at)
        case town.Bought(player):
            return Emission("shop_bell", player)
        case town.QuestTaken() | town.QuestDropped():
            return Emission("quest_taken", None, -5 * isinstance(event, town.QuestDropped))
        case MenuToggled(player, True):
            menu = party_of(world).heroes[player].menu
            if menu and menu.station and menu.station.kind == "stall":
                return Emission(sound_of(world, "person", menu.station.key, "greet"), player)
    return None
