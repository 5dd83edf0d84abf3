"""Chooses the sound effects for the events of any mode: fighters, creatures and abilities."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from riftrune.presentation.sound.catalog import SOUNDS
from riftrune.sim import events as ev
from riftrune.sim.definitions.base import look_of
from riftrune.sim.definitions.moves import Ability, Move, Spell
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import FIRST_OF_CROWD, HUNTING, NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.world import World

# A motion climbs the E minor pentatonic scale, so it plays along with the music.
_COMBO_SEMITONES = (0, 3, 5, 7, 10, 12)
_MODE_SEMITONES = {"R": 0, "L": 5, "B": -7}
_SWING_SEMITONES = {"light": 0, "heavy": -4, "special": 3}

# What is heard as a boss's move is released, and then wherever it lands.
BOSS_MOVES: Final[dict[str, tuple[str, str]]] = {
    "golem_slam": ("boss_slam", ""),
    "golem_rock": ("boss_throw", "boss_rubble"),
    "golem_ring": ("boss_shockwave", ""),
    "kraken_ink": ("boss_spit", ""),
    "kraken_grab": ("voice_slime", "boss_grab"),
    "kraken_sweep": ("boss_sweep", ""),
    "minotaur_dash": ("boss_charge", ""),
    "minotaur_axe": ("boss_axe", ""),
    "minotaur_leap": ("boss_throw", "boss_slam"),
    "minotaur_rocks": ("", "boss_rubble"),
    "queen_web": ("boss_web", ""),
    "queen_brood": ("boss_spit", "boss_splat"),
    "queen_acid": ("boss_acid", ""),
    "giant_ring": ("freeze", "boss_icicle"),
    "giant_icicles": ("", "boss_icicle"),
    "giant_stomp": ("boss_shockwave", "impact_ice"),
    "necro_teleport": ("boss_teleport", "impact_shadow"),
    "necro_volley": ("boss_volley", ""),
    "necro_bolt": ("boss_volley", ""),
    "necro_summon": ("boss_summon", ""),
    "dragon_take_off": ("boss_wings", ""),
    "dragon_fireball": ("cast_fire", "impact_fire"),
    "dragon_dive": ("boss_sweep", "boss_slam"),
    "dragon_breath": ("boss_breath", ""),
    "gnome_pebble": ("attack_arrow", ""),
}
# Abilities that sound like something else. The healer's aura is heard only as it heals.
BORROWED: Final = {
    "shield_bash": "boss_slam",
    "smite": "skill_sunstrike",
    "flame_fan": "trap_flame",
    "venom_cloud": "skill_gas_cloud",
    "dazzle": "cast_light",
    "scare": "skill_war_cry",
    "stasis": "freeze",
    "standstill": "skill_time_stop",
    "shock": "impact_lightning",
    "storm": "skill_chain_lightning",
    "barbs": "skill_thorns",
    "fury": "skill_frenzy",
    "cloak": "skill_vanish",
    "chalice": "skill_lifesteal",
    "soothing_aura": "",
    **dict.fromkeys(("drink_shield", "drink_rage", "drink_invisibility"), "skill_drink_healing"),
}
MASSACRE: Final = 14  # deaths of one kind on one tick

_HOLDS: Final = ("root", "slow", "stun", "pull")
_DYING_SEMITONES: Final = 4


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


def creature_sounds(world: World, event: ev.Event) -> Sequence[Emission] | None:
    """Returns None for an event that `event_sounds` should handle."""
    match event:
        case ev.AbilityUsed(player, ability):
            return _known(_ability_sound(world.catalog.abilities[ability]), player)
        case ev.CrowdSpawned(enemy, _, at):
            return [*_known(_voice(world, enemy), at), Emission("crowd_spawn", at)]
        case ev.CrowdHit(player, _, hits):
            return [Emission("crowd_hit", player, gain=min(1.3, 0.7 + hits / 30))]
        case ev.CrowdDied(enemy, count):
            return _deaths(world, enemy, count)
        case ev.WoundUp(body, move, at):
            return _wind_up(world, body, move_of(world, move), at)
        case ev.Released(player, move) if player == NOBODY or move in world.catalog.attacks:
            source = _user_of(world, move) if player == NOBODY else player
            return _known(_attack_sound(move_of(world, move)), source)
        case ev.Burst(_, move, shape) if move_of(world, move).kind in ("attack", "ability"):
            return _known(_landing(move_of(world, move).look, event), (shape.x, shape.y))
        case ev.Hit(target=body) if is_bite(world, event):
            return [Emission("bitten", body)]
        case ev.Hit(move=move, at=at) if move_of(world, move).kind == "ability":
            return [Emission("crowd_hit", at)]  # skills strike a boss too often for more
        case ev.Blocked(target=body) if body >= FIRST_OF_CROWD:
            return [Emission("crowd_block", body)]
        case ev.StatusApplied(target=body, status=status) if status in _HOLDS:
            is_by_creature = event.player == NOBODY and world.fighter_of(body)
            return [Emission("held", body)] if is_by_creature else None
        case ev.Arc(end=at) if world.state.crowd_count:
            return [Emission("impact_lightning", at, 4, 0.3)]
    return None


def _known(name: str, source: int | tuple[int, int] | None, semitones: int = 0) -> list[Emission]:
    return [Emission(name, source, semitones)] if name in SOUNDS else []


def _ability_sound(ability: Ability) -> str:
    """Without a sound of its own it has its element's, or a quiet one if it comes by itself."""
    own = BORROWED.get(ability.look, f"skill_{ability.look}")
    if own in SOUNDS or ability.id in BORROWED:
        return own
    return "skill_aura" if ability.trigger == "timer" else f"cast_{ability.element or 'shadow'}"


def _attack_sound(attack: Move) -> str:
    """Without a sound of its own it has a plain one. Some of the bosses' are heard as they land."""
    own = BOSS_MOVES[attack.look][0] if attack.look in BOSS_MOVES else f"attack_{attack.look}"
    return own if own in SOUNDS or attack.id in BOSS_MOVES else "attack_homing_spore"


def _voice(world: World, enemy: str) -> str:
    return f"voice_{look_of(world.catalog.enemies, enemy)}"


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


def _landing(move: str, burst: ev.Burst) -> str:
    if move == "trap":  # it bursts twice: as it is laid, and wider as it snaps
        is_sprung = burst.shape.radius > 2 * TILE
        return "skill_snare" if is_sprung else ""
    return "skill_bomb" if move == "bomb" else BOSS_MOVES.get(move, ("", ""))[1]


def _deaths(world: World, enemy: str, count: int) -> list[Emission]:
    last = world.corpses.at[(world.state.death_count - 1) % world.capacity.corpses]
    at = last.x, last.y
    fall = Emission("crowd_massacre" if count >= MASSACRE else "crowd_death", at)
    return [fall, *_known(_voice(world, enemy), at, _DYING_SEMITONES)]


def _wind_up(world: World, body: int, move: Move, at: tuple[int, int]) -> list[Emission]:
    """The creature's voice. All attacks that can be hopped share one warning sound."""
    if any(effect.hit_def and effect.hit_def.low for effect in move.effects):
        return [Emission("hop_warning", at if world.capacity.ai_rows else None)]
    kind = world.bodies.at[body].kind
    voices = _known(f"voice_{world.catalog.creatures[kind].look}", at) if kind != NOBODY else []
    return [voice._replace(gain=0.6) for voice in voices]
