"""What a boss is besides its moves: enraged, armoured or dazed."""

from riftrune.modes.coop.rules.bosses.definitions import Armour, Boss
from riftrune.modes.coop.rules.bosses.state import (
    ArmourBroke,
    ArmourGrew,
    BossDazed,
    BossEnraged,
    BossState,
    Stance,
)
from riftrune.sim.combat import statuses, zones
from riftrune.sim.rows import HELPLESS
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World


def advance(world: World, foe: BossState, boss: Boss) -> None:
    body = world.bodies.at[foe.body]
    foe.stance_frames += 1
    if boss.rage and not foe.is_enraged and body.hp < scale(body.max_hp, boss.rage.below):
        foe.is_enraged = True
        world.emit(BossEnraged(foe.boss_id, foe.body))
    if boss.armour:
        _update_armour(world, foe, boss, boss.armour)
    is_dazed = bool(body.traits & HELPLESS) and _has_dazed_itself(world, foe)
    if is_dazed and foe.stance != "dazed":
        _daze(world, foe)
    elif foe.stance == "dazed" and not is_dazed:
        take_stance(foe, "ground")
        foe.rest_frames = boss.rest_frames


def take_stance(foe: BossState, stance: Stance) -> None:
    foe.stance, foe.stance_frames = stance, 0


def put_on_armour(world: World, foe: BossState, boss: Boss) -> None:
    if boss.armour:
        foe.armour, foe.armoured_hp = ONE, world.bodies.at[foe.body].hp
        statuses.apply(world, foe.body, boss.armour.status, foe.body)


def _update_armour(world: World, foe: BossState, boss: Boss, armour: Armour) -> None:
    body = world.bodies.at[foe.body]
    if not foe.armour:
        foe.regrow_frames = max(0, foe.regrow_frames - 1)
        if not foe.regrow_frames:
            put_on_armour(world, foe, boss)
            world.emit(ArmourGrew(foe.boss_id, foe.body))
        return
    strength = max(1, scale(body.max_hp, armour.breaks_after))
    foe.armour = ONE - scale(min(max(0, foe.armoured_hp - body.hp), strength), ONE, strength)
    if not foe.armour:
        foe.regrow_frames = armour.regrow_frames
        statuses.cure(world, foe.body, armour.status)
        statuses.apply(world, foe.body, armour.stagger, foe.body)
        world.emit(ArmourBroke(foe.boss_id, foe.body))


def _has_dazed_itself(world: World, foe: BossState) -> bool:
    """By a crash, or as its armour broke."""
    return any(
        "helpless" in status.traits
        and statuses.instance_of(world, foe.body, status.id).source == foe.body
        for status in world.catalog.statuses_in(world.bodies.at[foe.body].statuses)
    )


def _daze(world: World, foe: BossState) -> None:
    """What its move has announced so far is called off."""
    if foe.action:
        zones.cancel_telegraphs(world, foe.body, 0)
    foe.action = None
    take_stance(foe, "dazed")
    world.emit(BossDazed(foe.boss_id, foe.body))
