"""What each goal of a quest counts, and what it can be about."""

from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.dungeons.events import RoomEntered
from riftrune.modes.tavern.rules.events import DungeonCleared
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.gold_state import GoldTaken
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.modes.tavern.rules.town import people
from riftrune.modes.tavern.rules.town.definitions import QuestKind
from riftrune.modes.tavern.rules.town.state import Quest, Rescued
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World


def subjects(world: World, state: TavernState, kind: QuestKind) -> list[str]:
    """What such a quest can be about now. It is "" for no subject, and empty if impossible."""
    themes = [portal.theme for portal in state.portals if not portal.is_red]
    match kind.goal:
        case "bounty":
            return themes
        case "slay":
            return [enemy for theme in themes for enemy in world.catalog[THEMES][theme].enemies]
        case "element":
            return list(world.catalog.elements)
        case "rescue" if not people.captives(world):
            return []
    return [""]


def leads_to(world: World, kind: QuestKind, quest: Quest, portal: Portal) -> bool:
    """Whether the quest sends the party through this portal rather than another."""
    match kind.goal:
        case "bounty":
            return portal.theme == quest.subject
        case "slay":
            return (
                not portal.is_red and quest.subject in world.catalog[THEMES][portal.theme].enemies
            )
        case "overgrown":
            return portal.growth - portal.fall_growth >= kind.limit
    return False


def gain(world: World, state: TavernState, kind: QuestKind, quest: Quest, event: Event) -> int:
    """The progress that an event brings."""
    match kind.goal, event:
        case _, DungeonCleared(floor):
            return _is_won_by_clearing(world, state, kind, quest, state.portals[floor - 1])
        case "slay", events.CrowdDied(enemy, count):
            return count * (enemy == quest.subject)
        case "react", events.Reacted(player):
            return player != NOBODY
        case "sneak", Struck(sneak=True):
            return bool(world.fighter_of(event.attacker))
        case "element", Struck():
            return event.type == quest.subject and bool(world.fighter_of(event.attacker))
        case "defences", Struck():
            return event.attacker == state.tavern
        case ("plunge", events.Plunged()) | ("explore", RoomEntered()) | ("rescue", Rescued()):
            return 1
        case "carry", GoldTaken():
            return max(0, sum(gold.of(world).carried) - quest.progress)
    return 0


def _is_won_by_clearing(
    world: World, state: TavernState, kind: QuestKind, quest: Quest, portal: Portal
) -> bool:
    visit = state.town.visits[portal.floor - 1]
    match kind.goal:
        case "bounty" | "overgrown":
            return leads_to(world, kind, quest, portal)
        case "depth":
            return portal.depth >= kind.limit
        case "swift":
            return state.frames - visit.first_frame <= kind.limit * FPS
        case "dry":
            return not visit.has_had_help
    return False
