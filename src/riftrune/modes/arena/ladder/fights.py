"""The ladder's difficulties, and the setup and the bots of each of its fights."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.modes.arena.bots.rival_bot import RivalBot
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.rivals.definition import RIVALS, RivalDef
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import Rng

PLAYER: Final = 0
RIVAL: Final = 1
NODE_RUNGS: Final = 3, 6, 9  # from each on, the player's weapon has one more node
TIMER_MINUTES: Final = 3  # of a fight for lives, but for a boss's


class Difficulty(NamedTuple):
    skill: int  # added to each rival's own
    handicap: int  # of the rivals' side


DIFFICULTIES: Final = {
    "novice": Difficulty(20, -1),
    "adept": Difficulty(100, 1),
    "veteran": Difficulty(200, 1),
    "legend": Difficulty(250, 2),
}


def draw_ladder(catalog: Catalog, seed: int) -> list[RivalDef]:
    """One rival for each rung that has any, from the lowest. Mods can give a rung several."""
    rivals = [rival for rival in catalog[RIVALS].values() if rival.rung]
    rungs = sorted({rival.rung for rival in rivals})
    return [Rng(seed + rung).pick([one for one in rivals if one.rung == rung]) for rung in rungs]


def nodes_at(rung: int) -> int:
    return sum(rung >= first for first in NODE_RUNGS)


def player_entrant(catalog: Catalog, weapon: str, wishes: Sequence[str], rung: int) -> Entrant:
    """Each node that the rung allows has the choice among `wishes`, or else its first."""
    return _entrant(catalog, weapon, wishes, nodes_at(rung), team=0)


def rival_entrant(catalog: Catalog, rival: RivalDef, team: int) -> Entrant:
    """Where a mod has taken one of their choices from the weapon, they have that node's first."""
    nodes = enumerate(catalog.weapons[rival.weapon].nodes, 1)
    last = max((count for count, node in nodes if {*node.choices} & {*rival.choices}), default=0)
    return _entrant(catalog, rival.weapon, rival.choices, max(last, len(rival.choices)), team)


def _entrant(
    catalog: Catalog, weapon: str, wishes: Sequence[str], most_nodes: int, team: int
) -> Entrant:
    nodes = catalog.weapons[weapon].nodes[:most_nodes]
    choices = [
        next((one for one in node.choices if one in wishes), node.choices[0])
        for node in nodes
        if node.choices
    ]
    return Entrant(weapon=weapon, team=team, nodes=len(nodes), choices=tuple(choices))


def fight_setup(
    catalog: Catalog, rival: RivalDef, difficulty: str, player: Entrant, seed: int
) -> ArenaSetup:
    """The player comes first and the rival second, then the allies and the partners."""
    others = [(rival.id, 1), *((n, 0) for n in rival.allies), *((n, 1) for n in rival.partners)]
    entrants = [rival_entrant(catalog, catalog[RIVALS][name], team) for name, team in others]
    is_timed = catalog[GOALS][rival.goal].uses_lives and not rival.phases
    return ArenaSetup(
        entrants=(player, *entrants),
        rivals=("", *(name for name, _ in others)),
        handicaps=(0, *(DIFFICULTIES[difficulty].handicap * team for _, team in others)),
        arena=rival.arena,
        goal=rival.goal,
        variants=rival.variants,
        chests=rival.chests,
        ghosts=bool(rival.allies),  # or the player could only watch an ally fight on
        lives=rival.lives,
        timer_minutes=TIMER_MINUTES * is_timed,
        best_of=1,
        seed=seed,
    )


def rival_bot(catalog: Catalog, setup: ArenaSetup, difficulty: str, player: int) -> RivalBot:
    """Allies and partners grow with the difficulty too."""
    rival = catalog[RIVALS][setup.rivals[player]]
    return RivalBot(player, rival, rival.skill + DIFFICULTIES[difficulty].skill, setup.seed)
