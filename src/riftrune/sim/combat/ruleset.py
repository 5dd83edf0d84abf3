"""What a mode may put between an attack and its victim. Without one, every blow lands as typed."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from riftrune.sim.combat.hits import Attack
    from riftrune.sim.state import Fighter
    from riftrune.sim.world import World


class Verdict(NamedTuple):
    """How one blow turned out for one victim."""

    damage: int  # before the victim's `damage_taken`
    type: str
    critical: bool = False
    sneak: bool = False


class Ruleset(Protocol):
    """It remembers nothing outside the world, so it needs no snapshot."""

    def judge(self, world: "World", attack: "Attack", target: int) -> Verdict | None:
        """None is a miss."""

    def landed(self, world: "World", attack: "Attack", target: int) -> None:
        """The blow has done all that it does. `attack.verdict` is the one that was given."""

    def healed(self, world: "World", healer: int, amount: int) -> None: ...

    def pays_for_swing(self, world: "World", fighter: "Fighter") -> bool:
        """Asked last before a weapon's attack begins. False holds it back."""
