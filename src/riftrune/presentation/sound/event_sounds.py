"""Chooses the sound effects for the events of any mode: fighters, creatures and abilities."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np

from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.presentation.sound.library import address_of, sounds_of
from riftrune.sim import events as ev
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.effects.fields import ProximityTrap
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import FIRST_OF_CROWD, HUNTING, NOBODY
from riftrune.sim.world import World

_MODE_SEMITONES = {"R": 0, "L": 5, "B": -7}
_SWING_SEMITONES = {"light": 0, "heavy": -4, "special": 3}

MASSACRE: Final = 14  # deaths of one kind on one tick

_DYING_SEMITONES: Final = 4


def public_sounds(world: World, event: ev.Event) -> Iterator[Emission]:
    """What everyone hears, whoever caused it."""
    match event:
        case ev.Cast(player, spell_id):
            spell = world.catalog.spells[spell_id]
            # A great spell's start-up is a lower warning; its hit comes with the release.
            is_lowered = spell.mode == "B" and _own(world, spell_id, "cast") is None
            yield Emission(_of_move(world, spell, "cast"), player, -5 if is_lowered else 0)
        case ev.Swing(player, weapon, attack):
            if attack != "light":
                yield Emission("swing_heavy", player, 0 if attack == "heavy" else 4)
            if not _shoots(world, weapon):
                yield _swing(world, player, move_of(world, f"{weapon}.{attack}"))
        case ev.Released(player, move_id):
            yield from _release(world, player, move_of(world, move_id))
        case ev.Burst(_, move_id, shape):
            impact = _of_move(world, move_of(world, move_id), "impact")
            yield Emission(impact, (shape.x, shape.y), gain=0.75)
        case ev.Hit(weight="light", at=at):
            yield Emission("hit_light", at)
        case ev.Hit(weight=weight, at=at):
            yield Emission("hit_heavy", at, gain=1.0 if weight == "heavy" else 0.6)
        case ev.Arc(end=at):
            yield Emission("impact_lightning", at, 4, 0.6)
        case ev.Blocked(target=body, guard=guard):
            yield Emission("parry" if guard == "parry" else "block", body)
        case ev.StatusApplied(target=body, status=status):
            yield Emission(sound_of(world, "status", status, "apply"), body)
        case ev.Healed(body):
            yield Emission("heal", body)
        case ev.Shielded(body):
            yield Emission("shielded", body)
        case ev.Charged(player):
            yield Emission("heavy_charged", player)
        case ev.Dodge(player):
            yield Emission("dodge", player)
        case ev.Fizzle(player, "interrupted"):
            yield Emission("fizzle", player)
        case ev.Fall(body):
            yield Emission("fall", body)
        case ev.Death(body, at=at):
            yield Emission(_death(world, body), at)
        case ev.Spawned(body) if world.fighter_of(body):
            yield Emission("respawn", body)
        case ev.Crafted(player, node=node) if node:
            yield Emission("craft", player)
        case ev.TileCracked(at=at):
            yield Emission("tile_crack", at)
        case ev.TileDestroyed(at=at):
            yield Emission("tile_destroy", at)
        case ev.BlockHit(at=at, kind=kind, broke=broke):
            yield Emission(sound_of(world, "tile", kind, "break" if broke else "hit"), at)


def personal_sound(world: World, event: ev.Event) -> Emission | None:
    """A sound that only the player at its source hears. From bots it would be clutter."""
    match event:
        case ev.ModeEntered(player, mode):
            return Emission("mode_entered", player, _MODE_SEMITONES[mode])
        case ev.StrokeMade(player, step=step):
            return Emission("combo_step", player, semitones_of_step(step))
        case ev.Cast(player, perfect=True):
            return Emission("perfect", player)
        case ev.Cancelled(player):
            return Emission("spell_cancel", player)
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


def voice_of(world: World, creature: str) -> str:
    return sounds_of(world.catalog).of(_creature_address(world, creature), "voice")


def _creature_address(world: World, creature: str) -> str:
    sections = (each.name for each in world.catalog.sections if each.id_space == "creatures")
    section = next((name for name in sections if creature in world.catalog.entries[name]), "enemy")
    return f"{section}.{creature}"


def _of_move(world: World, move: Move, moment: str) -> str:
    return sounds_of(world.catalog).of(address_of(move), moment)


def _own(world: World, move_id: str, moment: str) -> str | None:
    """None if neither the move nor its weapon gives a sound."""
    return sounds_of(world.catalog).given(address_of(move_of(world, move_id)), moment)


def is_bite(world: World, hit: ev.Hit) -> bool:
    """A creature's light hit. These come too often to duck the music."""
    return hit.weight != "heavy" and move_of(world, hit.move).kind == "attack"


def _shoots(world: World, weapon: str) -> bool:
    return any(isinstance(each, Projectile) for each in world.catalog.weapons[weapon].light.effects)


def _swing(world: World, player: int, move: Move) -> Emission:
    """A weapon's sound is pitched to tell its moves apart, unless the move has its own."""
    is_own = sounds_of(world.catalog).own(address_of(move), "swing") is not None
    semitones = 0 if is_own else _SWING_SEMITONES[move.kind]
    return Emission(_of_move(world, move, "swing"), player, semitones)


def _release(world: World, player: int, move: Move) -> Iterator[Emission]:
    if isinstance(move, Spell):
        yield Emission(_of_move(world, move, "release"), player)
    elif move.is_swing and _shoots(world, move.id.rpartition(".")[0]):
        yield _swing(world, player, move)


def creature_sounds(world: World, event: ev.Event) -> Sequence[Emission] | None:
    """Returns None for an event that `public_sounds` should handle."""
    match event:
        case ev.AbilityUsed(player, ability):
            return [Emission(sound_of(world, "ability", ability, "use"), player)]
        case ev.CrowdSpawned(enemy, _, at):
            return [Emission(voice_of(world, enemy), at), Emission("crowd_spawn", at)]
        case ev.CrowdHit(player, move, hits):
            own = _own(world, move, "hit") if move in world.catalog.move_number else None
            return [
                Emission(
                    "crowd_hit" if own is None else own, player, gain=min(1.3, 0.7 + hits / 30)
                )
            ]
        case ev.CrowdDied(enemy, count):
            return _deaths(world, enemy, count)
        case ev.WoundUp(body, move, at):
            return _wind_up(world, body, move_of(world, move), at)
        case ev.Released(player, move) if player == NOBODY or move in world.catalog.attacks:
            source = _user_of(world, move) if player == NOBODY else player
            return [Emission(_of_move(world, move_of(world, move), "release"), source)]
        case ev.Burst(_, move, shape) if move_of(world, move).kind in ("attack", "ability"):
            if _is_trap_laid(landed := move_of(world, move), event):
                return []
            return [Emission(_of_move(world, landed, "impact"), (shape.x, shape.y))]
        case ev.Hit(move=move, at=at) if (own := _own(world, move, "hit")) is not None:
            return [Emission(own, at)]
        case ev.Hit(target=body) if is_bite(world, event):
            return [Emission("bitten", body)]
        case ev.Hit(move=move, at=at) if move_of(world, move).kind == "ability":
            return [Emission("crowd_hit", at)]  # skills strike a boss too often for more
        case ev.Blocked(target=body) if body >= FIRST_OF_CROWD:
            return [Emission("crowd_block", body)]
        case ev.StatusApplied(target=body, status=status):
            held = sound_of(world, "status", status, "hold")
            is_by_creature = event.player == NOBODY and world.fighter_of(body)
            return [Emission(held, body)] if held and is_by_creature else None
        case ev.Arc(end=at) if world.state.crowd_count:
            return [Emission("impact_lightning", at, 4, 0.3)]
    return None


def _user_of(world: World, move: str) -> int | None:
    """With several floors, a creature that has this attack, so that it is heard on its own."""
    if not world.capacity.ai_rows:
        return None
    bodies, catalog = world.bodies.array[: world.state.body_count], world.catalog
    kinds = [n for n, kind in enumerate(catalog.creatures) if move in _attacks_of(kind)]
    is_hunting = world.ai_rows.array["behaviour"][: len(bodies)] == HUNTING
    rows = (np.isin(bodies["kind"], kinds) & is_hunting & (bodies["traits"] != 0)).nonzero()[0]
    return int(rows[bodies["act_tick"][rows].argmax()]) if len(rows) else None


def _attacks_of(kind: object) -> list[str | None]:
    return [getattr(kind, "attack", None), *(one.attack for one in getattr(kind, "moves", ()))]


def _is_trap_laid(move: Move, burst: ev.Burst) -> bool:
    """A trap bursts twice: at its trigger's size as it is laid, and at its own as it springs."""
    traps = (effect for effect in move.effects if isinstance(effect, ProximityTrap))
    return any(burst.shape.radius == trap.trigger_radius for trap in traps)


def _deaths(world: World, enemy: str, count: int) -> list[Emission]:
    last = world.corpses.at[(world.state.death_count - 1) % world.capacity.corpses]
    if last.fell:  # which has a sound of its own
        return []
    at = last.x, last.y
    fall = Emission("crowd_massacre" if count >= MASSACRE else "crowd_death", at)
    return [fall, _dying(world, enemy, at)]


def _dying(world: World, creature: str, at: Vector) -> Emission:
    """Without a sound of its own for that, it cries out in a higher voice."""
    if (own := sounds_of(world.catalog).own(_creature_address(world, creature), "death")) is None:
        return Emission(voice_of(world, creature), at, _DYING_SEMITONES)
    return Emission(own, at)


def _death(world: World, body: int) -> str:
    """That of a fighter, or of a creature that is no part of the crowd."""
    if world.fighter_of(body):
        return "death"
    if (creature := _creature_at(world, body)) is None:
        return "impact_shadow"
    own = sounds_of(world.catalog).own(_creature_address(world, creature), "death")
    return "impact_shadow" if own is None else own


def _creature_at(world: World, body: int) -> str | None:
    kind = world.bodies.at[body].kind
    return world.catalog.creatures[kind].id if kind != NOBODY else None


def _wind_up(world: World, body: int, move: Move, at: tuple[int, int]) -> list[Emission]:
    """The creature's voice. All attacks that can be hopped share one warning sound."""
    if any(effect.hit_def and effect.hit_def.low for effect in move.effects):
        return [Emission("hop_warning", at if world.capacity.ai_rows else None)]
    if (own := sounds_of(world.catalog).own(address_of(move), "windup")) is not None:
        return [Emission(own, at)]
    creature = _creature_at(world, body)
    return [Emission(voice_of(world, creature), at, gain=0.6)] if creature else []
