"""The targets of the Arena's balance, and which figures miss them."""

from typing import Final

from rich.table import Table

from riftrune.devtools.balance.figures import table_of
from riftrune.devtools.balance.lazy_players import LAZY_PLAYERS
from riftrune.devtools.balance.nodes import LEAST_WINS_AGAINST_NONE, WINS_AGAINST_ALTERNATIVE
from riftrune.match.mode_specs import Json

WEAPON_WINS: Final = (0.42, 0.58)
MOST_SPAWN_WINS: Final = 0.55
MOST_SPELL_DAMAGE: Final = 0.25
LEAST_LADDER_WINS: Final = 0.70
FALLS: Final = (0.25, 0.45)
LEAST_FORCED_FALLS: Final = 0.80
WEAPON_DAMAGE: Final = (0.30, 0.50)
ROUND_SECONDS: Final = (25, 45)
LEAST_REACTIONS: Final = 3
LEAST_SURFACES_WINS: Final = 0.65

TARGETS: Final = {
    "weapons": f"Each weapon wins {WEAPON_WINS[0]:.0%} to {WEAPON_WINS[1]:.0%}",
    "spawns": f"No spawn of a symmetric arena wins over {MOST_SPAWN_WINS:.0%}",
    "spells_used": "Every spell is used",
    "spell_damage": f"No spell deals over {MOST_SPELL_DAMAGE:.0%} of all spell damage",
    "ladder": f"Each level beats the one below in {LEAST_LADDER_WINS:.0%} of duels",
    "fight": "Falls, weapons, reactions and the length of a round are as meant",
    "surfaces": f"Surfaces and charges win {LEAST_SURFACES_WINS:.0%} of duels between Masters",
    "nodes": f"Each node beats having none in {LEAST_WINS_AGAINST_NONE:.0%} of duels",
    "choices": "Each node wins {:.0%} to {:.0%} against its alternative".format(
        *WINS_AGAINST_ALTERNATIVE
    ),
    "lazy": "Every lazy player stays within its limits",
    "chests": "At least half of the chests are contested within 5 s",
    "ghosts": "Ghosts hardly ever take a life without a fighter's help",
}
_GROUPS: Final = "fight", "surfaces", "lazy", "nodes", "choices", "chests", "ghosts"


def targets_of(result: Json) -> list[Json]:
    """Each measured figure beside its target."""
    rows = _tournament_targets(result) if "fight" in result else []
    if wins := result.get("surfaces"):
        figure = "A Master with surfaces and charges beats one without"
        rows.append(target_row("surfaces", "master", figure, wins["rate"], LEAST_SURFACES_WINS))
    for name, by_level in result.get("lazy", {}).items():
        for level, (low, high) in LAZY_PLAYERS[name].limits.items():
            if wins := by_level.get(level):
                figure, bounds = f"{name} beats {level}", (low or None, high if high < 1 else None)
                rows.append(target_row("lazy", f"{name} {level}", figure, wins["rate"], *bounds))
    return rows + [_node_target(one) for one in result.get("nodes", ())]


def _node_target(one: Json) -> Json:
    choice, rival, rate = one["choice"], one["against"], one["wins"]["rate"]
    figure = f"{one['weapon']}: {choice} beats {rival or 'none'}"
    if rival:
        return target_row("choices", choice, figure, rate, *WINS_AGAINST_ALTERNATIVE)
    return target_row("nodes", choice, figure, rate, LEAST_WINS_AGAINST_NONE)


def fight_rows(group: str, fight: Json, reactions: float | None) -> list[Json]:
    shares = (
        ("falls", "Deaths by falling", FALLS),
        ("forced_falls", "Falls that were forced", (LEAST_FORCED_FALLS, None)),
        ("weapon_damage", "Weapons' share of the damage", WEAPON_DAMAGE),
    )
    rows = [target_row(group, key, text, fight[key]["rate"], *ends) for key, text, ends in shares]
    seconds = fight["median_seconds"]
    rows.append(target_row(group, "median_seconds", "Median round", seconds, *ROUND_SECONDS, " s"))
    figure = "Reactions a round"
    return [*rows, target_row(group, "reactions", figure, reactions, LEAST_REACTIONS, None, "")]


def _tournament_targets(result: Json) -> list[Json]:
    fight = result["fight"]
    rows = fight_rows("fight", fight, fight["reactions"]["rate"])
    shares = {spell: entry["spell_damage"] for spell, entry in result["spells"].items()}
    return rows + variety_rows(fight, result["weapons"], shares)


def variety_rows(fight: Json, weapons: Json, spell_shares: Json) -> list[Json]:
    """Whether every reaction occurs, and no weapon or spell dominates."""
    kinds = fight["reaction_kinds"].values()
    figure, seen = "Kinds of reaction that occur", sum(map(bool, kinds)) if fight["duels"] else None
    rows = [target_row("fight", "reaction_kinds", figure, seen, len(kinds), None, "")]
    for weapon, wins in weapons.items():
        rows.append(target_row("weapons", weapon, f"{weapon} wins", wins["rate"], *WEAPON_WINS))
    rates = {spell: entry["rate"] for spell, entry in spell_shares.items()}
    top = max(rates, key=lambda spell: rates[spell] or 0)
    figure = f"Largest share of spell damage: {top}"
    return [*rows, target_row("spell_damage", top, figure, rates[top], None, MOST_SPELL_DAMAGE)]


def target_row(
    group: str,
    name: str,
    figure: str,
    value: float | None,
    least: float | None,
    most: float | None = None,
    unit: str = "%",
) -> Json:
    """With the unit %, numbers are shares of 1. What was not measured meets nothing."""
    met = value is not None and (least or 0) <= value and (most is None or value <= most)
    bounds = {"least": least, "most": most, "unit": unit, "met": met}
    return {"group": group, "id": name, "figure": figure, "value": value} | bounds


def texts_of(target: Json) -> tuple[str, str, str, str]:
    """A row of `targets_of` as its figure, value, target and verdict."""
    factor, unit = 100 if target["unit"] == "%" else 1, target["unit"]
    value, least, most = (
        None if target[key] is None else f"{round(target[key] * factor, 1):g}"
        for key in ("value", "least", "most")
    )
    wanted = (
        f"{least}-{most}" if least and most else f"at least {least}" if least else f"at most {most}"
    )
    if value is None:
        return target["figure"], "-", wanted + unit, "not measured"
    return target["figure"], value + unit, wanted + unit, "met" if target["met"] else "missed"


def target_table(targets: list[Json]) -> Table:
    headers = "Figure", "Measured", "Target", "Verdict"
    return table_of("Figures beside their targets", headers, map(texts_of, targets))


def misses_by_group(targets: list[Json]) -> dict[str, list[str]]:
    return {
        group: [row["id"] for row in targets if row["group"] == group and not row["met"]]
        for group in dict.fromkeys(row["group"] for row in targets)
    }


def misses_of(result: Json) -> dict[str, list[str]]:
    """By target. It goes by the measured rates, and what was not measured meets nothing."""
    misses = _tournament_misses(result) if "weapons" in result else {}
    for group in _GROUPS:
        if ("nodes" if group == "choices" else group) in result:
            rows = (row for row in result["targets"] if row["group"] == group)
            misses[group] = [row["id"] for row in rows if not row["met"]]
    return misses


def _tournament_misses(result: Json) -> dict[str, list[str]]:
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


def is_outside(figure: Json, low: float, high: float) -> bool:
    return figure["rate"] is None or not low <= figure["rate"] <= high
