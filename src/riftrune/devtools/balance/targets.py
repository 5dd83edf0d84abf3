"""What a balanced Arena is, and who in a tournament's result falls short of it."""

from typing import Any, Final

WEAPON_WINS: Final = (0.42, 0.58)
MOST_SPAWN_WINS: Final = 0.55
MOST_SPELL_DAMAGE: Final = 0.30
LEAST_LADDER_WINS: Final = 0.70

TARGETS: Final = {
    "weapons": f"Each weapon wins {WEAPON_WINS[0]:.0%} to {WEAPON_WINS[1]:.0%}",
    "spawns": f"No spawn of a symmetric arena wins over {MOST_SPAWN_WINS:.0%}",
    "spells_used": "Every spell is used",
    "spell_damage": f"No spell deals over {MOST_SPELL_DAMAGE:.0%} of all spell damage",
    "ladder": f"Each level beats the one below in {LEAST_LADDER_WINS:.0%} of duels",
}


def misses_of(result: dict[str, Any]) -> dict[str, list[str]]:
    """By target. It goes by the measured rates, and what was not measured meets nothing."""
    spells = result["spells"]
    misses = {
        "weapons": [
            weapon for weapon, wins in result["weapons"].items() if is_outside(wins, *WEAPON_WINS)
        ],
        "spawns": [
            f"{arena} {number}"
            for arena, spawns in result["spawns"].items()
            for number, wins in enumerate(spawns, start=1)
            if result["arenas"][arena]["symmetric"] and is_outside(wins, 0, MOST_SPAWN_WINS)
        ],
        "spells_used": [spell for spell, entry in spells.items() if not entry["casts"]],
        "spell_damage": [
            spell
            for spell, entry in spells.items()
            if (entry["spell_damage"]["rate"] or 0) > MOST_SPELL_DAMAGE
        ],
    }
    if result["level"] is None:
        ladder = result["ladder"].items()
        misses["ladder"] = [name for name, wins in ladder if is_outside(wins, LEAST_LADDER_WINS, 1)]
    return misses


def is_outside(figure: dict[str, Any], low: float, high: float) -> bool:
    return figure["rate"] is None or not low <= figure["rate"] <= high
