"""Which sounds an event makes, in any mode."""

from collections.abc import Iterator
from typing import NamedTuple

from riftrune.presentation.sound.catalog import SOUNDS
from riftrune.sim import events as ev
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

# A motion climbs the E minor pentatonic scale, so it plays along with the music.
_COMBO_SEMITONES = (0, 3, 5, 7, 10, 12)
_MODE_SEMITONES = {"R": 0, "L": 5, "B": -7}
_SWING_SEMITONES = {"light": 0, "heavy": -4, "special": 3}


class Emission(NamedTuple):
    """A request to play a sound effect."""

    name: str
    source: int | Vector | None
    """A body's row, a place, or None for all around."""
    semitones: float = 0.0
    gain: float = 1.0


def public_sounds(world: World, event: ev.Event) -> Iterator[Emission]:
    """What everyone hears, whoever caused it."""
    match event:
        case ev.Cast(player, spell_id):
            spell = world.catalog.spells[spell_id]
            # A great spell's start-up is a lower warning; its hit comes with the release.
            yield Emission(f"cast_{_element(spell)}", player, -5 if spell.mode == "B" else 0)
        case ev.Swing(player, weapon, attack):
            if attack != "light":
                yield Emission("swing_heavy", player, 0 if attack == "heavy" else 4)
            if not _shoots(world, weapon):
                yield _swing(player, world.catalog.weapons[weapon].look, attack)
        case ev.Released(player, move_id):
            yield from _release(world, player, move_of(world, move_id))
        case ev.Burst(_, move_id, shape):
            move = move_of(world, move_id)
            if move.kind == "spell" or any(effect.delay_frames for effect in move.effects):
                yield Emission(f"impact_{_element(move)}", (shape.x, shape.y), gain=0.75)
        case ev.Hit(weight="light", at=at):
            yield Emission("hit_light", at)
        case ev.Hit(weight=weight, at=at):
            yield Emission("hit_heavy", at, gain=1.0 if weight == "heavy" else 0.6)
        case ev.Arc(end=at):
            yield Emission("impact_lightning", at, 4, 0.6)
        case ev.Blocked(target=body, guard=guard):
            yield Emission("parry" if guard == "parry" else "block", body)
        case ev.StatusApplied(target=body, status="freeze"):
            yield Emission("freeze", body)
        case ev.Healed(body):
            yield Emission("heal", body)
        case ev.Shielded(body):
            yield Emission("skill_shield", body)
        case ev.Charged(player):
            yield Emission("heavy_charged", player)
        case ev.Dodge(player):
            yield Emission("dodge", player)
        case ev.Fizzle(player, "interrupted"):
            yield Emission("fizzle", player)
        case ev.Fall(body):
            yield Emission("fall", body)
        case ev.Death(body, at=at):
            yield Emission("death" if world.fighter_of(body) else "impact_shadow", at)
        case ev.Spawned(body) if world.fighter_of(body):
            yield Emission("respawn", body)
        case ev.Crafted(player, node=node) if node:
            yield Emission("craft", player)
        case ev.TileCracked(at=at):
            yield Emission("tile_crack", at)
        case ev.TileDestroyed(at=at):
            yield Emission("tile_destroy", at)
        case ev.BlockHit(at=at, kind="frost_wall", broke=broke):
            yield Emission("impact_ice", at, -3 if broke else 3, 0.8 if broke else 0.4)
        case ev.BlockHit(at=at, broke=broke):
            yield Emission("pillar_break" if broke else "tile_crack", at, 0 if broke else 5)


def personal_sound(world: World, event: ev.Event) -> Emission | None:
    """A sound that only the player at its source hears. From bots it would be clutter."""
    match event:
        case ev.ModeEntered(player, mode):
            return Emission("mode_entered", player, _MODE_SEMITONES[mode])
        case ev.StrokeMade(player, step=step):
            return Emission("combo_step", player, _COMBO_SEMITONES[:step][-1])
        case ev.Cast(player, perfect=True):
            return Emission("perfect", player)
        case ev.Fizzle(player, reason) if reason != "interrupted":
            return Emission("fizzle", player)
        case ev.Hit(target=body) if not is_bite(world, event):
            return Emission("hit_received", body)
        case ev.MagicEmptied(player):
            return Emission("magic_empty", player)
        case ev.MagicRestored(player):
            return Emission("magic_full", player)
        case ev.Locked(player, target, previous) if target != NOBODY:
            return Emission("target_lock" if previous == NOBODY else "target_switch", player)
        case ev.PanelChanged(player, ""):
            return Emission("menu_back", player)
        case ev.PanelChanged(player, weapon):
            in_hand = weapon == world.state.fighters[player].weapon
            return Emission("panel_open" if in_hand else "menu_move", player)
        case ev.Crafted(player, node=0):
            return Emission("menu_confirm", player)
        case ev.CraftRefused(player):
            return Emission("menu_denied", player)
    return None


def move_of(world: World, move_id: str) -> Move:
    return world.catalog.moves[world.catalog.move_number[move_id]]


def is_bite(world: World, hit: ev.Hit) -> bool:
    """A creature's light hit. These come too often to duck the music."""
    return hit.weight != "heavy" and move_of(world, hit.move).kind == "attack"


def _element(move: Move) -> str:
    return move.element or "earth"


def _shoots(world: World, weapon: str) -> bool:
    return any(isinstance(each, Projectile) for each in world.catalog.weapons[weapon].light.effects)


def _swing(player: int, weapon: str, attack: str) -> Emission:
    name = f"swing_{weapon}"
    return Emission(name if name in SOUNDS else "swing_blade", player, _SWING_SEMITONES[attack])


def _release(world: World, player: int, move: Move) -> Iterator[Emission]:
    if isinstance(move, Spell):
        if move.mode == "B":
            yield Emission(f"great_{_element(move)}", player)
    elif (weapon := move.id.rpartition(".")[0]) and _shoots(world, weapon):
        yield _swing(player, world.catalog.weapons[weapon].look, move.kind)
