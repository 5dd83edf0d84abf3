"""A bot's choice of nodes, and what they add to its moves. It is all read from the data."""

from typing import Final

from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.perception import Situation
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import Ability, Move
from riftrune.sim.fighter import crafting, node_abilities
from riftrune.sim.rng import Rng
from riftrune.sim.state import Fighter
from riftrune.sim.units import ONE
from riftrune.sim.world import World

BENEFIT_WORTH: Final = 8  # in hit points, of an ability that deals no damage


def panel_button(world: World, fighter: Fighter, rng: Rng) -> int:
    """Buys either choice of the next node, or closes the panel if it cannot."""
    node = crafting.next_node(world, fighter, fighter.weapon)
    if not (node and crafting.can_afford_node(world, fighter)):
        return buttons.A
    return rng.pick(crafting.CHOICE_BUTTONS[: max(1, len(node.choices))])


def reach_with(now: Situation, attack: Move) -> int:
    """How far the abilities reach that a weapon attack would set off even if it missed, or 0."""
    return max((ability.bot_range[1] for ability in _set_off(now, attack.kind)), default=0)


def makes_an_attack_of(now: Situation, move: Move) -> bool:
    """Whether a move that is no attack, such as a parry, would set off one."""
    return bool(now.fighter.nodes) and move.is_swing and reach_with(now, move) > 0


def added_worth(now: Situation, move: Move) -> int:
    """In hit points, of the abilities that a move and its hit would set off."""
    triggers = (move.kind, "hit") if move.is_swing else ("cast", "spell_hit")
    abilities = {ability.id for trigger in triggers for ability in _set_off(now, trigger)}
    analyses = move_analysis_of(now.world.catalog)
    return sum(analyses[name].damage // ONE or BENEFIT_WORTH for name in sorted(abilities))


def _set_off(now: Situation, trigger: str) -> list[Ability]:
    return [ability for _, ability in node_abilities.ready(now.world, now.fighter, trigger)]
