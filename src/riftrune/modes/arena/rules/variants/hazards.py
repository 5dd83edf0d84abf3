"""The modifiers that attack or hide fighters: strikes, triggers, red lights, bombs and darkness."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.variants import modifiers
from riftrune.modes.arena.rules.variants.behaviour import (
    Behaviour,
    foreseen,
    fought_frames,
    launch,
    launch_at,
    memory_of,
    players_who,
    standing,
)
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.effects.attacks import Area
from riftrune.sim.geometry import BY_DEGREE, along, direction, gap_between
from riftrune.sim.rows import HIDDEN, NOBODY, Body
from riftrune.sim.units import FPS, PX, TILE
from riftrune.sim.world import World

CAUGHT_FRAMES: Final = FPS  # so that one slip is punished once
PASS_FRAMES: Final = FPS * 3 // 4  # until the bomb can be passed again
TOUCH: Final = 8 * PX
# The bomb ticks every so many frames, once no more than so many are left.
BOMB_TICKS: Final = ((FPS, FPS // 8), (3 * FPS, FPS // 3), (1 << 30, FPS))
BOMB_PRIORITY: Final = 70
FLEEING_FRAMES: Final = 3 * FPS
LIT_FRAMES: Final = FPS // 2  # after a fighter has given themselves away


class StrikesRule(Behaviour[modifiers.Strikes]):
    def candidates(self, world: World) -> list[tuple[int, Body]]:
        players = standing(world)
        if self.modifier.on == "anyone":
            return players
        most = max((body.hp for _, body in players), default=0)
        return [(player, body) for player, body in players if body.hp == most]

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        strikes, rng = self.modifier, world.state.rng
        if fought_frames(world) % strikes.every_frames or not (players := self.candidates(world)):
            return
        _, body = rng.pick(players)
        at = along((body.x, body.y), rng.pick(BY_DEGREE), rng.between(0, strikes.spread))
        at = world.state.floors[0].clamp(at, TILE // 2)
        launch_at(world, strikes.attack, at)
        self.report(world, "warn", at)


class TriggerRule(Behaviour[modifiers.Trigger]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for player in list(players_who(world, self.modifier.when)):
            body = world.bodies.at[player]
            launch(world, player, self.modifier.attack, (body.face_x, body.face_y))
            self.report(world, "act", (body.x, body.y))


class RedLightRule(Behaviour[modifiers.RedLight]):
    def red_age(self, world: World) -> int | None:
        """The frames since the light turned red: negative in its warning, None while green."""
        light = self.modifier
        number, frame = divmod(fought_frames(world), light.every_frames)
        latest = light.every_frames - light.frames
        earliest = (latest + light.warning_frames) // 2
        age = frame - foreseen(world, number).between(earliest, latest - 1)
        return age if -light.warning_frames <= age <= light.frames else None

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        light, tick = self.modifier, world.state.tick
        if (age := self.red_age(world)) is None:
            return
        warnings = -light.warning_frames, -light.warning_frames // 2, 0
        if age == light.frames:
            self.report(world, "act")
        elif age in warnings:
            self.report(world, "warn", step=1 + 2 * warnings.index(age))
        for player, body in standing(world) if 0 <= age < light.frames else ():
            bearer, fighter = memory_of(world).bearers[player], world.state.fighters[player]
            is_excused = tick < bearer.caught_tick or fighter.edge_frames or fighter.is_dodging_back
            if (body.step_x or body.step_y) and not is_excused:
                bearer.caught_tick = tick + CAUGHT_FRAMES
                launch_at(world, light.attack, (body.x, body.y))


class BombRule(Behaviour[modifiers.Bomb]):
    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        memory, tick, players = memory_of(world), world.state.tick, dict(standing(world))
        if fought_frames(world) == 1 or (
            memory.carrier != NOBODY and memory.carrier not in players
        ):
            self._rest(world)
        elif memory.carrier == NOBODY:
            if tick >= memory.bomb_tick and players:
                memory.bomb_tick = tick + self.modifier.fuse_frames
                self._hand_to(world, world.state.rng.pick(list(players)))
        elif tick >= memory.bomb_tick:
            body = players[memory.carrier]
            launch_at(world, self.modifier.attack, (body.x, body.y))
            self._rest(world)
        else:
            self._tick(world, players[memory.carrier], memory.bomb_tick - tick)
            if tick >= memory.passed_tick + PASS_FRAMES:
                self._pass_on(world, memory.carrier, players)

    def end_round(self, world: World) -> None:
        memory_of(world).carrier = NOBODY

    def blast_radius(self, world: World) -> int:
        effects = world.catalog.attacks[self.modifier.attack].effects
        return max((effect.radius for effect in effects if isinstance(effect, Area)), default=TILE)

    def objective_of(self, world: World, player: int) -> Objective | None:
        """The carrier runs at the nearest foe in sight. The others run once the fuse is short."""
        memory, body = memory_of(world), world.bodies.at[player]
        if memory.carrier == player:
            foes = [one for _, one in standing(world) if one.team != body.team]
            seen = [one for one in foes if not one.traits & HIDDEN]
            foe = min(seen, key=lambda one: gap_between(one, body), default=None)
            return Objective((foe.x, foe.y), 0, BOMB_PRIORITY, is_urgent=True) if foe else None
        if memory.carrier == NOBODY or memory.bomb_tick - world.state.tick > FLEEING_FRAMES:
            return None
        carrier, safe_gap = world.bodies.at[memory.carrier], 3 * self.blast_radius(world)
        if gap_between(carrier, body) > safe_gap:
            return None
        away = along((body.x, body.y), direction(body.x - carrier.x, body.y - carrier.y), safe_gap)
        return Objective(world.state.floors[0].clamp(away, TILE), 0, BOMB_PRIORITY, is_urgent=True)

    def _rest(self, world: World) -> None:
        memory = memory_of(world)
        memory.carrier, memory.bomb_tick = NOBODY, world.state.tick + self.modifier.rest_frames

    def _tick(self, world: World, body: Body, left: int) -> None:
        stage, gap = next((n, gap) for n, (most, gap) in enumerate(BOMB_TICKS) if left <= most)
        if left % gap == 0:
            self.report(world, "warn", (body.x, body.y), len(BOMB_TICKS) - stage)

    def _pass_on(self, world: World, carrier: int, players: dict[int, Body]) -> None:
        body = players[carrier]
        struck = [e.target for e in world.events if type(e) is events.Hit and e.player == carrier]
        for player, other in players.items():
            is_touched = gap_between(body, other) < body.radius + other.radius + TOUCH
            if other.team != body.team and (is_touched or player in struck):
                self._hand_to(world, player)
                return

    def _hand_to(self, world: World, player: int) -> None:
        memory, body = memory_of(world), world.bodies.at[player]
        memory.carrier, memory.passed_tick = player, world.state.tick
        self.report(world, "act", (body.x, body.y))


class DarknessRule(Behaviour[modifiers.Darkness]):
    def flash_age(self, world: World) -> int | None:
        """The frames since a flash began, or None in the dark. A fight opens with one."""
        age = fought_frames(world) % self.modifier.every_frames
        return age if age < self.modifier.flash_frames else None

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        dark, tick, players = self.modifier, world.state.tick, standing(world)
        if (age := self.flash_age(world)) == 0:
            self.report(world, "act")
        for player, body in players:
            bearer = memory_of(world).bearers[player]
            if self._gives_away(world, player, body, players):
                bearer.lit_tick = tick + LIT_FRAMES
            is_lit = age is not None or tick < bearer.lit_tick
            is_unlit = statuses.has(world, player, dark.status)
            if is_lit and is_unlit:
                statuses.cure(world, player, dark.status)
            elif not (is_lit or is_unlit):
                statuses.apply(world, player, dark.status)

    def end_round(self, world: World) -> None:
        for player, _ in standing(world):
            statuses.cure(world, player, self.modifier.status)

    def _gives_away(
        self, world: World, player: int, body: Body, players: list[tuple[int, Body]]
    ) -> bool:
        fighter = world.state.fighters[player]
        if (
            fighter.action
            or fighter.input_state.mode
            or fighter.dodge_frames
            or fighter.edge_frames
        ):
            return True
        near = (other for _, other in players if gap_between(body, other) < self.modifier.sight)
        return body.hurt_tick == world.state.tick or any(one.team != body.team for one in near)
