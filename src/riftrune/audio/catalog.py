"""Every sound effect by name, and how the mixer treats it. The recipes are in `synth`."""

from dataclasses import dataclass

ELEMENTS = ("fire", "ice", "lightning", "earth", "shadow", "light")


@dataclass(frozen=True)
class Sound:
    level_db: float
    """Effects are stored equally loud, so this alone ranks them. The music is near 0."""
    wobble_semitones: float = 0.8
    """How far the pitch strays from one play to the next. Tunes stay in the music's key."""
    gap_seconds: float = 0.045
    """A repeat that comes sooner is dropped."""
    ducks_music: bool = False


def _tune(level_db: float, gap_seconds: float = 0.03) -> Sound:
    return Sound(level_db, wobble_semitones=0.06, gap_seconds=gap_seconds)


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
}
