"""Every sound effect by name, and how the mixer treats it. The recipes are in `synth`."""

from pathlib import Path

from riftrune.engine.audio.bank import Sound, SoundBank
from riftrune.presentation.sound.moods import Mood

ELEMENTS = ("fire", "ice", "lightning", "earth", "shadow", "light")


# However large the crowd, its voices and attacks make some ten sounds a second.
QUEUE_SECONDS = {"voices": 0.22, "threats": 0.16, "passives": 0.25}


def _tune(level_db: float, gap_seconds: float = 0.03) -> Sound:
    return Sound(level_db, wobble_semitones=0.06, gap_seconds=gap_seconds)


def _each(prefix: str, names: str, sound: Sound) -> dict[str, Sound]:
    return {f"{prefix}_{name}": sound for name in names.split()}


_SURVIVAL: dict[str, Sound] = {
    **_each(
        "voice",
        "spider frog bat slime slimelet archer ghost brute bomber bee_swarm crab turret shaman "
        "wisp turtle spore_mushroom maze_guard spiderling skeleton",
        Sound(1, wobble_semitones=1.8, gap_seconds=0.55, queue="voices"),
    ),
    **_each(
        "voice",
        "golem kraken minotaur spider_queen frost_giant necromancer dragon gnome",
        Sound(8, wobble_semitones=0.5, gap_seconds=1.5),
    ),
    **_each(
        "attack",
        "arrow smash blast turret_shot mend homing_spore spore_lob",
        Sound(2, wobble_semitones=1.2, gap_seconds=0.35, queue="threats"),
    ),
    **_each(
        "boss",
        "slam throw shockwave rubble spit splat grab sweep charge axe web acid icicle "
        "teleport volley summon wings breath",
        Sound(7, gap_seconds=0.14),
    ),
    **_each(
        "skill",
        "sword_trail inferno_trail firebolt comet boomerang storm_glaive thorns echo quake",
        Sound(2, wobble_semitones=1.2, gap_seconds=0.25),
    ),
    **_each(
        "skill",
        "aura blizzard slow_aura lifesteal shield",
        Sound(-1, gap_seconds=0.95, queue="passives"),
    ),
    **_each("skill", "teleport chain_lightning sunstrike trap snare gas_cloud plague", Sound(6)),
    **_each("skill", "nova time_stop overdrive bomb", Sound(10, 0.1, ducks_music=True)),
    **_each("pickup", "shard heart magic bomb", _tune(2)),
    "crowd_hit": Sound(1, wobble_semitones=2.5, gap_seconds=0.17),
    "crowd_death": Sound(2, wobble_semitones=2.5, gap_seconds=0.14),
    "crowd_massacre": Sound(7, wobble_semitones=1.5, gap_seconds=0.45),
    "crowd_spawn": Sound(-2, wobble_semitones=2, gap_seconds=0.9, queue="voices"),
    "crowd_block": Sound(0, wobble_semitones=1.5, gap_seconds=0.3, queue="threats"),
    "bitten": Sound(5, wobble_semitones=1.5, gap_seconds=0.28),
    "held": Sound(4, gap_seconds=0.6),
    "hop_warning": _tune(6, gap_seconds=0.5),
    "heartbeat": _tune(3, gap_seconds=0.6),
    "wave_began": _tune(5, gap_seconds=1.0),
    "encounter_coming": _tune(7, gap_seconds=1.0),
    "boss_beaten": _tune(9, gap_seconds=1.0),
    "armour_broken": Sound(9, ducks_music=True),
    "realm_changed": _tune(4, gap_seconds=1.0),
    "level_up": _tune(6, gap_seconds=0.3),
    "card_picked": _tune(4),
    "evolved": _tune(8),
    "revived": _tune(6, gap_seconds=0.3),
    "maze_failed": _tune(7, gap_seconds=1.0),
    "game_over": _tune(9, gap_seconds=1.0),
}

_TAVERN: dict[str, Sound] = {
    **_each("skill", "taunt war_cry burst whirlwind iron_skin frenzy vanish", Sound(6)),
    **_each("skill", "group_shield mending_wave blessing", _tune(5)),
    **_each("skill", "missile drink_healing", Sound(4)),
    **_each("trap", "spike flame venom", Sound(5, gap_seconds=0.2)),
    **_each("door", "open shut", Sound(2, wobble_semitones=1.5, gap_seconds=0.25)),
    **_each("loot", "drop taken worn", _tune(2, gap_seconds=0.12)),
    "trap_tripped": Sound(4, gap_seconds=0.2),
    "miss": Sound(0, wobble_semitones=2, gap_seconds=0.2),
    "critical": Sound(6, gap_seconds=0.2),
    "backstab": Sound(7, gap_seconds=0.25),
    "portal_spawn": _tune(6, gap_seconds=1.0),
    "portal_break": Sound(10, 0.2, ducks_music=True),
    "travel": _tune(5, gap_seconds=0.5),
    "tavern_damage": Sound(7, wobble_semitones=1.5, gap_seconds=0.6),
    "tavern_fall": Sound(10, 0.1, ducks_music=True),
    "invasion_alarm": _tune(10, gap_seconds=2.0),
}

SOUNDS: dict[str, Sound] = {
    "menu_move": _tune(-4),
    "menu_confirm": _tune(0),
    "menu_back": _tune(-2),
    "menu_denied": _tune(-1, gap_seconds=0.2),
    "menu_join": _tune(2),
    "panel_open": _tune(-1),
    "combo_step": _tune(-1),
    "perfect": _tune(3),
    "mode_entered": _tune(-2, gap_seconds=0.12),
    "magic_empty": _tune(3),
    "magic_full": _tune(2),
    "target_lock": _tune(-1),
    "target_switch": _tune(-1),
    "countdown": _tune(4),
    "fight": _tune(8),
    "collapse_alarm": _tune(6, gap_seconds=1.2),
    "match_won": _tune(7, gap_seconds=1.0),
    "achievement": _tune(4, gap_seconds=0.5),
    "swing_blade": Sound(0),
    "swing_staff": Sound(0),
    "swing_cannon": Sound(2),
    "swing_claw": Sound(-1),
    "swing_shield_arm": Sound(0),
    "swing_heavy": Sound(3),
    "heavy_charged": _tune(0),
    "hit_light": Sound(5, wobble_semitones=1.4),
    "hit_heavy": Sound(9),
    "hit_received": Sound(4, gap_seconds=0.15, ducks_music=True),
    "block": Sound(4),
    "parry": _tune(7),
    "dodge": Sound(-1, wobble_semitones=1.4),
    "fall": Sound(4),
    "death": Sound(10, wobble_semitones=0.3, ducks_music=True),
    "respawn": _tune(3),
    "fizzle": Sound(-1, gap_seconds=0.15),
    "freeze": Sound(4),
    "heal": _tune(-4, gap_seconds=0.7),
    "craft": _tune(4),
    "tile_crack": Sound(1, wobble_semitones=2, gap_seconds=0.08),
    "tile_destroy": Sound(3, wobble_semitones=2, gap_seconds=0.09),
    "pillar_break": Sound(5, wobble_semitones=1.5, gap_seconds=0.1),
    **{f"cast_{element}": Sound(5, wobble_semitones=0.3) for element in ELEMENTS},
    **{f"great_{element}": Sound(9, wobble_semitones=0.2) for element in ELEMENTS},
    **{f"impact_{element}": Sound(6) for element in ELEMENTS},
    **_SURVIVAL,
    **_TAVERN,
}

SOUND_BANK = SoundBank(
    SOUNDS,
    QUEUE_SECONDS,
    Mood,
    synthesiser_module=f"{__package__}.synth",
    synthesiser_folder=Path(__file__).with_name("synth"),
    playback_module=f"{__package__}.playback",
)
