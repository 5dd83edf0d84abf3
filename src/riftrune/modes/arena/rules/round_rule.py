"""The hooks by which an optional part of the Arena joins a round."""

from collections.abc import Sequence

from riftrune.bots.levels import Forbidden
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim.world import World


class RoundRule:
    """Override the hooks that you need, and add a line to `optional_rules.py`.

    A rule keeps no state of its own: what must last goes in `ArenaState`, which is rolled back.
    """

    def before_round(self, world: World) -> None:
        """Before the floor is laid. `state.round` is still the last round's, or 0."""

    def begin_round(self, world: World) -> None:
        """The floor is laid, and everyone stands on their spawn."""

    def respawned(self, world: World, player: int) -> None:
        """The player has a new body in mid-round."""

    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        """On each frame of combat, before the fighters act."""

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        """On each frame of combat, before the goal is judged. `world.events` has the frame's."""

    def end_round(self, world: World) -> None:
        """`state.round_winner` and the rounds won are settled."""

    def objective_of(self, world: World, player: int) -> Objective | None:
        """What a bot in that seat should go for now. It must change nothing, nor draw a number."""
        return None

    def forbidden_to_bots(self, world: World) -> Sequence[Forbidden]:
        """What would be in vain in this round's fight."""
        return ()

    def check(self, world: World) -> None:
        """Raises ValueError if its part of a state from a file or the network is not valid."""
