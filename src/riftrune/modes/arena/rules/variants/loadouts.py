"""The modifiers that change what fighters fight with: magic, weapons, elements and health."""

from collections.abc import Sequence
from typing import Final

from riftrune.bots.levels import Forbidden
from riftrune.modes.arena.rules.variants import modifiers
from riftrune.modes.arena.rules.variants.behaviour import (
    Behaviour,
    foreseen,
    fought_frames,
    memory_of,
    standing,
)
from riftrune.sim import events
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.fighter.crafting import give_weapon
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

HELD_FRAMES: Final = 2 * FPS  # a forbidden weapon's cooldown is kept at this
DRAIN_FRAMES: Final = FPS // 4


class StatsRule(Behaviour[modifiers.Stats]):
    def before_round(self, world: World) -> None:
        for fighter in world.state.fighters:
            kept = list(fighter.modifiers)
            if self.modifier.modifier in kept:
                kept.remove(self.modifier.modifier)
            fighter.modifiers = tuple(kept)

    def begin_round(self, world: World) -> None:
        for fighter in world.state.fighters:
            fighter.modifiers += (self.modifier.modifier,)
            stat_sources.refresh(world, fighter.index)


class FullMagicRule(Behaviour[modifiers.FullMagic]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for fighter in world.state.fighters:
            fighter.magic, fighter.magic_locked = FULL_MAGIC, False


class ForbidRule(Behaviour[modifiers.Forbid]):
    def begin_round(self, world: World) -> None:
        for fighter in world.state.fighters:
            if self.modifier.what == "magic":
                fighter.magic, fighter.magic_locked = 0, True
            else:
                fighter.weapon_cooldown = fighter.special_cooldown = HELD_FRAMES

    def respawned(self, world: World, player: int) -> None:
        self.begin_round(world)

    def forbidden_to_bots(self, world: World) -> Sequence[Forbidden]:
        return ("cast", "charge") if self.modifier.what == "magic" else ("swing",)

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        self.begin_round(world)
        for player, body in standing(world) if self.modifier.what == "weapons" else ():
            fighter = world.state.fighters[player]
            if fighter.request and fighter.request.kind in ("light", "heavy", "special"):
                fighter.request = None
                self.report(world, "act", (body.x, body.y))


class OwnElementRule(Behaviour[modifiers.OwnElement]):
    def begin_round(self, world: World) -> None:
        elements = foreseen(world, -1).shuffled(list(world.catalog.elements))
        for fighter in world.state.fighters:
            fighter.charge = elements[fighter.index % len(elements)]

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        changes = [event for event in world.events if type(event) is events.ElementCharged]
        for change in changes:
            world.events.remove(change)
        if changes or not all(fighter.charge for fighter in world.state.fighters):
            self.begin_round(world)

    def forbidden_to_bots(self, world: World) -> Sequence[Forbidden]:
        return ("charge",)


class DealWeaponsRule(Behaviour[modifiers.DealWeapons]):
    def begin_round(self, world: World) -> None:
        for fighter, bearer in zip(world.state.fighters, memory_of(world).bearers, strict=True):
            bearer.own_weapon = fighter.weapon
        self._deal(world)

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        every = self.modifier.every_frames
        if every and -fought_frames(world) % every == FPS:
            self.report(world, "warn")
        is_due = every and fought_frames(world) % every == 0
        # The crafting panel would let a fighter take another.
        if is_due or any(type(event) is events.Crafted for event in world.events):
            self._deal(world)

    def end_round(self, world: World) -> None:
        for player, bearer in enumerate(memory_of(world).bearers):
            give_weapon(world, player, bearer.own_weapon or world.state.fighters[player].weapon)
            bearer.own_weapon = ""

    def _deal(self, world: World) -> None:
        every, frames = self.modifier.every_frames, fought_frames(world)
        weapons = foreseen(world, -2).shuffled(list(self.modifier.weapons or world.catalog.weapons))
        turn = frames // every if every else 0
        for fighter in world.state.fighters:
            weapon = weapons[(fighter.index + turn) % len(weapons)]
            if weapon != fighter.weapon:
                give_weapon(world, fighter.index, weapon)
                body = world.bodies.at[fighter.index]
                if frames and body.hp:
                    self.report(world, "act", (body.x, body.y))


class LifestealRule(Behaviour[modifiers.Lifesteal]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for event in list(world.events):
            if type(event) is events.Hit and event.damage:
                self._feed(world, event)
        if fought_frames(world) % DRAIN_FRAMES == 0:
            drain = scale(self.modifier.drain_per_second, DRAIN_FRAMES, FPS)
            for _, body in standing(world):
                body.hp = max(min(body.hp, ONE), body.hp - drain)

    def _feed(self, world: World, hit: events.Hit) -> None:
        if world.fighter_of(hit.player) and world.fighter_of(hit.target):
            health.heal(world, hit.player, scale(hit.damage, self.modifier.share))
            self.report(world, "act", hit.at)
