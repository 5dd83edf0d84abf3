"""A fighter's build: the choices that they made for a weapon's nodes."""

from collections.abc import Collection

from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Node, NodeChoice
from riftrune.sim.state import Fighter


def build_of(catalog: Catalog, fighter: Fighter, weapon_id: str = "") -> list[NodeChoice]:
    """One choice for each node that they own of a weapon, by default the one in hand."""
    weapon = catalog.weapons[weapon_id or fighter.weapon]
    chosen = fighter.node_choices.get(weapon.id, ())
    owned = weapon.nodes[: fighter.nodes.get(weapon.id, 0)]
    return [_choice_in(catalog, node, chosen) for node in owned]


def working(catalog: Catalog, fighter: Fighter) -> list[NodeChoice]:
    """Of the build in hand, those that do not rest for lack of magic."""
    pairs = zip(catalog.weapons[fighter.weapon].nodes, build_of(catalog, fighter), strict=False)
    return [choice for node, choice in pairs if not (node.needs_magic and fighter.magic_locked)]


def nodes_up_to(catalog: Catalog, weapon_id: str, chosen: Collection[str]) -> int:
    """How many nodes a weapon needs in order to have all these choices.

    Raises ValueError if it cannot have them all.
    """
    nodes = catalog.weapons[weapon_id].nodes
    place = {name: count for count, node in enumerate(nodes, 1) for name in node.choices}
    taken: dict[int, str] = {}
    for name in chosen:
        if name not in place:
            known = ", ".join(place) or "none"
            raise ValueError(f"{weapon_id} has no choice {name[:40]!r}; it has {known}")
        if (other := taken.setdefault(place[name], name)) != name:
            raise ValueError(f"{other} and {name} are choices of the same node")
    return max(taken, default=0)


def _choice_in(catalog: Catalog, node: Node, chosen: Collection[str]) -> NodeChoice:
    """The first, unless another was chosen."""
    choices = catalog.choices_of(node)
    return next((choice for choice in choices if choice.id in chosen), choices[0])
