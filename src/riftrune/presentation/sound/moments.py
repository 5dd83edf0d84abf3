"""The moments at which an entry can make a sound, and what plays if it gives none."""

from typing import Final

from riftrune.engine.audio.commands import Sound
from riftrune.sim.definitions.elements import ElementDef
from riftrune.sim.definitions.moves import Ability, Move, Spell

PLAIN: Final = "plain"  # stands in where nothing more fitting does

# By section. A `sound` that names no moment is that of the first.
MOMENTS: Final = {
    "spell": ("cast", "release", "impact", "hit"),
    "weapon": ("swing", "impact", "hit"),
    "ability": ("use", "impact", "hit"),
    "attack": ("release", "windup", "impact", "hit"),
    "enemy": ("voice", "death"),
    "boss": ("voice", "death"),
    "structure": ("voice", "death"),
    "status": ("apply", "hold"),
    "skill": ("pick",),
    "character": ("pick", "pay"),
    "boon": ("pick",),
    "item": ("take", "drop"),
    "pickup": ("take",),
    "elite": ("arrive", "break"),
    "event": ("warn", "start"),
    "depth_rule": ("act", "warn", "end"),
    "person": ("greet",),
    "chest": ("take",),
    "site": ("complete", "wake", "appear", "step", "fail", "vanish"),
    "special": ("solve", "enter", "mark", "step", "fail", "bar", "spawn", "buy"),
    "tile": ("trigger", "hit", "break"),
    "arena": ("start",),
    "goal": ("score",),
    "variant": ("start", "warn", "act"),
    "rival": ("habit", "caught", "volley", "phase"),
    "device": ("touch", "warn", "start", "end"),
    "element": ("charge", "spend", "impact"),
    "surface": ("lay", "step", "end"),
    "reaction": ("react", "large"),
}
# The base pack must give each entry of these a sound, or `[]`, unless it is a spell of an element.
REQUIRED: Final = (
    "spell",
    "weapon",
    "ability",
    "attack",
    "enemy",
    "boss",
    "pickup",
    "elite",
    "event",
    "depth_rule",
    "chest",
    "character",
    "site",
    "special",
    "element",
    "reaction",
    "device",
)

# How the mixer treats a recipe within an entry, unless that says otherwise.
MIXING_BY_SECTION: Final = {
    "enemy": Sound(level_db=1, wobble_semitones=1.8, gap_seconds=0.55, queue="voices"),
    "boss": Sound(level_db=8, wobble_semitones=0.5, gap_seconds=1.5, warns=True),
    "elite": Sound(level_db=7, wobble_semitones=0.3, gap_seconds=0.8, warns=True),
    "event": Sound(level_db=7, wobble_semitones=0.06, gap_seconds=1.0, warns=True),
    "depth_rule": Sound(level_db=6, wobble_semitones=0.1, gap_seconds=0.8, warns=True),
    "attack": Sound(level_db=2, wobble_semitones=1.2, gap_seconds=0.35, queue="threats"),
    "element": Sound(level_db=3, wobble_semitones=0.06),
    "chest": Sound(level_db=6, wobble_semitones=0.06),
    "character": Sound(level_db=6, wobble_semitones=0.06),
    "site": Sound(level_db=7, wobble_semitones=0.06),
    "special": Sound(level_db=5, wobble_semitones=0.06, gap_seconds=0.15),
    "rival": Sound(level_db=6, wobble_semitones=0.4, gap_seconds=0.5),
    "surface": Sound(level_db=-1, wobble_semitones=1.5, gap_seconds=0.28),
    "device": Sound(level_db=1, wobble_semitones=0.6, gap_seconds=0.2),
    "reaction": Sound(level_db=6, wobble_semitones=0.7, gap_seconds=0.35, ducks_effects=True),
}

_USUAL: Final = {
    ("weapon", "swing"): "plain_swing",
    ("attack", "release"): "plain_attack",
    ("enemy", "voice"): PLAIN,
    ("boss", "voice"): PLAIN,
    ("boon", "pick"): "boon_picked",
    ("character", "pick"): "card_picked",
    ("elite", "arrive"): "boss_summon",
    ("elite", "break"): "armour_broken",
    ("event", "warn"): "encounter_coming",
    ("depth_rule", "act"): "boss_summon",
    ("depth_rule", "end"): "armour_broken",
    ("item", "take"): "loot_taken",
    ("item", "drop"): "loot_drop",
    ("pickup", "take"): "loot_taken",
    ("chest", "take"): "chest_taken",
    ("site", "complete"): "chest_taken",
    ("site", "wake"): "site_woke",
    ("site", "appear"): "site_appeared",
    ("site", "step"): "site_step",
    ("site", "fail"): "site_failed",
    ("site", "vanish"): "chest_lost",
    ("special", "solve"): "chest_taken",
    ("special", "enter"): "site_appeared",
    ("special", "mark"): "site_step",
    ("special", "step"): "gate_rising",
    ("special", "fail"): "site_failed",
    ("special", "bar"): "bars_falling",
    ("special", "spawn"): "boss_summon",
    ("tile", "hit"): "tile_hit",
    ("tile", "break"): "pillar_break",
    ("arena", "start"): "fight",
    ("goal", "score"): "point_won",
    ("variant", "start"): "card_picked",
    ("rival", "habit"): "ping",
    ("rival", "caught"): "armour_broken",
    ("rival", "volley"): "boss_summon",
    ("rival", "phase"): "encounter_coming",
    ("reaction", "react"): "plain_reaction",
    ("reaction", "large"): "large_rumble",
}


def usual_sound(section: str, entry: object, moment: str) -> str:
    """The name of what an entry without a sound plays. It is empty if only the event decides."""
    if isinstance(entry, Ability) and moment == "use":
        return "plain_passive" if entry.trigger == "timer" else f"cast_{entry.element or 'shadow'}"
    if isinstance(entry, Move):
        element = entry.element or "earth"
        if isinstance(entry, Spell):
            great = f"great_{element}" if entry.mode == "B" else ""
            usual = {"cast": f"cast_{element}", "release": great, "impact": f"impact_{element}"}
            return usual.get(moment, "")
        if entry.is_swing and moment == "impact" and any(e.delay_frames for e in entry.effects):
            return f"impact_{element}"
    if isinstance(entry, ElementDef):
        return f"{'impact' if moment == 'impact' else 'cast'}_{entry.id}"
    if section == "skill":
        return "evolved" if getattr(entry, "evolves", None) else "card_picked"
    return _USUAL.get((section, moment), "")
