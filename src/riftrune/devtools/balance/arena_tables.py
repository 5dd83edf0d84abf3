"""The Arena's balance result as tables for the terminal."""

from rich.table import Table

from riftrune.devtools.balance import arena_survey, chests, ghosts
from riftrune.devtools.balance.arena_targets import TARGETS, target_table
from riftrune.devtools.balance.figures import share_table, table_of
from riftrune.match.mode_specs import Json


def tables(result: Json) -> list[Table]:
    if result["part"] == arena_survey.PART:
        return arena_survey.tables(result)
    verdicts = [(TARGETS[key], ", ".join(ids) or "none") for key, ids in result["misses"].items()]
    lazy = {
        f"{name} against {level}": wins
        for name, by_level in result.get("lazy", {}).items()
        for level, wins in by_level.items()
    }
    nodes = {
        f"{one['choice']} against {one['against'] or 'none'}": one["wins"]
        for one in result.get("nodes", ())
    }
    return [
        *(_tournament_tables(result) if "fight" in result else []),
        *([share_table("Wins of lazy players", "Pairing", lazy)] if lazy else []),
        *([share_table("Wins of nodes", "Pairing", nodes)] if nodes else []),
        *(chests.tables(result["chests"]) if "chests" in result else []),
        *(ghosts.tables(result["ghosts"]) if "ghosts" in result else []),
        target_table(result["targets"]),
        table_of("Targets", ("Target", "Missed by"), verdicts),
    ]


def _tournament_tables(result: Json) -> list[Table]:
    spawns = {
        f"{arena} {number}": entry
        for arena, entries in result["spawns"].items()
        for number, entry in enumerate(entries, start=1)
    }
    spells = [
        (spell, str(entry["casts"]), f"{entry['spell_damage']['rate'] or 0:.1%}")
        for spell, entry in result["spells"].items()
    ]
    rounds = [(f"{name} length", f"{value} s") for name, value in result["round_seconds"].items()]
    rounds += [(name, str(result[name])) for name in ("matches", "collapses", "draws", "stalls")]
    rounds.append((f"between {result['fight']['level']}s", str(result["fight"]["duels"])))
    reactions = [(name, str(count)) for name, count in result["fight"]["reaction_kinds"].items()]
    falls = {level: entry for level, entry in result["unforced_falls"].items() if entry["of"]}
    ladder = share_table("Wins against the level below", "Level", result["ladder"])
    return [
        *([] if result["level"] else [ladder]),
        share_table("Wins by weapon, at equal levels", "Weapon", result["weapons"]),
        share_table("Wins by spawn, at equal levels", "Spawn", spawns),
        table_of("Spells", ("Spell", "Casts", "Share of spell damage"), spells),
        table_of("Reactions", ("Reaction", "Times"), reactions),
        share_table("Deaths that were unforced falls", "Level", falls),
        table_of("Rounds", ("Figure", "Value"), rounds),
    ]
