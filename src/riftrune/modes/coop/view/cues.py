"""Starts the visual effects for the events of a co-op run: crowds, bosses and abilities."""

from collections.abc import Sequence
from functools import partial
from math import atan2, hypot
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.bosses import BossActor
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.cues import emitter_at, emitter_on, play_cues
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.palette import DANGER, ELEMENTS, NEUTRAL
from riftrune.presentation.strokes import pale
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim import events
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_MOST_BURSTS: Final = 6  # in one tick; a volley may end in dozens
_MANY_ONE_SHOTS: Final = 16  # with more playing, a tick adds only one of its small bursts
_SMALL: Final = 48 * PX
_MOST_ARCS: Final = 32
_SAMPLES: Final = 3  # of the crowd's wounds in one tick
_NUMBER_FRAMES: Final = 4  # between two numbers
_WORD_FRAMES: Final = 24

_KNOCK: Final = Spray("spark", 4, 7, 18, 2.0, spread=0.5, tinted=0.5)
RISING: Final = Spray("ember", 22, 1.6, 54, 7, lift=90, fills=True)
_FINALE: Final = (
    Spray("spark", 160, 30, 110, 3.0, tinted=0.5),
    Spray("shard", 40, 12, 110, 14, lift=90, tinted=0.5),
    Spray("ember", 50, 7, 140, 12, lift=120, tinted=0.5),
)


def _word(text: str, canvas: Canvas, m: Emitter, t: float) -> None:
    opacity, size = min(1.0, 3 - 3 * t), 22 * (1 + 0.5 * (1 - ease_out(t * 4)))
    color, rim = fade(m.color, opacity), fade(BLACK, opacity)
    canvas.text(m.x, m.y - 22 * ease_out(t), text, size, color, "center", True, 2, rim=rim, width=3)


class Cues:
    def __init__(self, vfx: CoopVfxSystem) -> None:
        self._vfx = vfx

    def play(
        self, world: World, happened: Sequence[events.Event], boss_actors: dict[int, BossActor]
    ) -> None:
        """`boss_actors` are the bosses as they were before this tick."""
        shared: list[events.Event] = []
        bursts: list[events.Burst] = []
        arcs: list[events.Arc] = []
        vfx, players = self._vfx, len(world.state.fighters)
        for event in happened:
            match event:
                case events.Burst(_, _, shape):
                    if vfx.sees(shape.x / PX, shape.y / PX, (shape.radius + shape.length) / PX):
                        bursts.append(event)
                case events.Arc():
                    arcs.append(event)
                case events.Released(player) if player == NOBODY:
                    pass
                case events.Hit(_, target) if target < players:
                    self._play_player_hit(world, event)
                case events.Hit():
                    shared += [event] * self._vfx.is_due("hit", 2 * _NUMBER_FRAMES)
                case events.Blocked(_, target) if target >= players:
                    self._play_block(world, event)
                case events.Death(body) if body in boss_actors:
                    self._play_boss_death(boss_actors[body], event)
                case _:
                    if not self._play_mode_event(world, event):
                        shared.append(event)
        bursts.sort(key=lambda burst: -burst.shape.radius)
        if len(vfx.one_shots.playing) > _MANY_ONE_SHOTS:
            bursts[1:] = [burst for burst in bursts[1:] if burst.shape.radius > _SMALL]
        play_cues(vfx, world, [*shared, *bursts[:_MOST_BURSTS], *arcs[:_MOST_ARCS]])
        if hits := [event for event in happened if isinstance(event, events.CrowdHit)]:
            self._sample_crowd_hits(world, hits[0].player)

    def _shows(self, world: World, row: int) -> bool:
        """Whether a body is in the picture."""
        body = world.bodies.at[row]
        return self._vfx.sees(body.x / PX, body.y / PX, 0)

    def _number(
        self, at: tuple[int, int], damage: int, size: float, player: int, way: float
    ) -> None:
        vfx = self._vfx
        color = DANGER if player == NOBODY else vfx.tint_of(player)
        emitter = emitter_at(vfx, at, pale(color, 0.25 if player == NOBODY else 0.7), player, size)
        text = abbreviated(vfx.style.tr, damage / ONE)
        if text != "0":
            vfx.numbers.add(text, emitter._replace(angle=way), vfx.now, 34)

    def _play_player_hit(self, world: World, hit: events.Hit) -> None:
        vfx, angle = self._vfx, atan2(hit.direction[1], hit.direction[0])
        emitter = emitter_at(vfx, hit.at, DANGER, hit.target, 22 if hit.weight == "light" else 44)
        vfx.spray(_KNOCK._replace(number=int(emitter.radius / 4)), emitter._replace(angle=angle))
        if hit.move != "contact":
            vfx.play("impact", emitter._replace(angle=angle), 9)
        if hit.weight != "light" or self._vfx.is_due("wound", 3 * _NUMBER_FRAMES):
            self._number(hit.at, hit.damage, 17, NOBODY, hit.direction[0])

    def _play_block(self, world: World, event: events.Blocked) -> None:
        vfx, body = self._vfx, world.bodies.at[event.target]
        is_boss = event.target < FIRST_OF_CROWD
        if self._vfx.is_due("word", _WORD_FRAMES if is_boss else 4 * _WORD_FRAMES):
            emitter = emitter_on(vfx, world, event.target, pale(NEUTRAL))
            x, y = emitter.at(body.radius / PX * 1.3)
            vfx.spray(_KNOCK._replace(number=14, spread=1.3), emitter._replace(x=x, y=y))
            key = "horde_hud.unseen" if event.guard == "unseen" else "horde_hud.block"
            drawing = partial(_word, vfx.style.tr(key))
            vfx.highlight(drawing, emitter._replace(y=emitter.y - body.radius / PX * 2.9), 34)

    def _play_boss_death(self, boss_actor: BossActor, event: events.Death) -> None:
        vfx, figure = self._vfx, boss_actor.figure
        radius = 9 * figure.radius * boss_actor.scale
        emitter = emitter_at(vfx, event.at, figure.accent, NOBODY, radius)
        emitter = emitter._replace(tint=figure.color)
        vfx.highlight(boss_actor.dying, emitter, 110)
        vfx.play("nova", emitter, 70)
        vfx.leave("crater", emitter._replace(radius=emitter.radius / 4), 400)
        for spray in _FINALE:
            vfx.spray(spray, emitter)

    def _play_mode_event(self, world: World, event: events.Event) -> bool:
        """Plays the effect of an event that only co-op has. Returns whether it was one."""
        vfx = self._vfx
        match event:
            case events.Dodge(player):
                emitter = emitter_on(vfx, world, player, None, 34)
                vfx.play("shockwave", emitter._replace(y=emitter.y + 10), 14)
            case bosses.BossEvent():
                self._play_boss_event(world, event)
            case _:
                return False
        return True

    def _play_boss_event(self, world: World, event: bosses.BossEvent) -> None:
        vfx, radius = self._vfx, world.bodies.at[event.body].radius / PX
        emitter = emitter_on(
            vfx, world, event.body, figure_of(world.catalog, event.boss).accent, 6 * radius
        )
        close = emitter._replace(radius=2 * radius)
        match event:
            case bosses.BossAppeared():
                vfx.play("beacon", emitter, 50)
                vfx.play("shockwave", emitter, 44)
                vfx.spray(RISING._replace(number=50), close)
            case bosses.BossEnraged():
                vfx.play("overdrive", emitter._replace(color=DANGER), 44)
                vfx.spray(RISING._replace(number=50), close._replace(color=DANGER, tint=DANGER))
            case bosses.BossDazed():
                vfx.highlight("impact", close, 12)
            case bosses.ArmourBroke():
                vfx.play("shockwave", emitter, 26)
                vfx.spray(_FINALE[1], emitter._replace(color=ELEMENTS["ice"]))
            case bosses.ArmourGrew():
                vfx.highlight("implosion", close._replace(color=ELEMENTS["ice"]), 30)
            case bosses.BossTeleported(start=(x, y)):
                path = _aimed(emitter._replace(x=x / PX, y=y / PX), emitter)
                vfx.play("teleport", path._replace(radius=radius), 26)

    def _play_halo(self, world: World, player: int, color: Color) -> None:
        emitter = emitter_on(self._vfx, world, player, color, 120)
        self._vfx.play("shockwave", emitter, 30)
        self._vfx.spray(RISING, emitter._replace(radius=36))

    def _sample_crowd_hits(self, world: World, player: int) -> None:
        """Sparks on a few of the creatures that were just hit, and one damage number."""
        vfx, bodies = self._vfx, world.bodies
        ticks = bodies.array["hurt_tick"][FIRST_OF_CROWD : world.state.body_count]
        hurt = (ticks == world.state.tick).nonzero()[0]
        for index in hurt[:: len(hurt) // _SAMPLES + 1].tolist():
            body = bodies.at[FIRST_OF_CROWD + index]
            owner = body.attacker if world.fighter_of(body.attacker) else player
            emitter = emitter_at(vfx, (body.x, body.y), WHITE, owner)
            if not self._shows(world, FIRST_OF_CROWD + index):
                continue
            if body.push_x or body.push_y or not body.last_damage:
                vfx.spray(_KNOCK, emitter._replace(angle=atan2(body.push_y, body.push_x)))
            if body.last_damage and self._vfx.is_due("number", _NUMBER_FRAMES):
                self._number((body.x, body.y), body.last_damage, 13, owner, body.push_x)
            if sheet_of(world, owner).value("lifesteal") and self._vfx.is_due("drain", 7):
                healed = emitter_on(
                    vfx, world, owner, icons_of(world.catalog)["stat.lifesteal"].color
                )
                vfx.play("drain", _aimed(healed, emitter), 20)


def _aimed(start: Emitter, end: Emitter) -> Emitter:
    dx, dy = end.x - start.x, end.y - start.y
    return start._replace(angle=atan2(dy, dx), length=hypot(dx, dy))
