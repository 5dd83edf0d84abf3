"""What the Tavern's events set off: the dice's verdicts, portals, traps and loot."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.modes.coop.rules import events as coop
from riftrune.modes.coop.view import ultimate_visuals
from riftrune.modes.coop.view.bosses import Giant
from riftrune.modes.coop.view.cues import Cues
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors, traps
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import fixtures, items, roles, structures
from riftrune.modes.tavern.view.fog import FogOfWar
from riftrune.presentation.creatures.rig import figure_of
from riftrune.presentation.effects import common, fire_and_ice
from riftrune.presentation.effects.cues import mark_at, mark_on
from riftrune.presentation.effects.marks import Mark, rush
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.badges import badge_of
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.presentation.palette import (
    COMBO_ACTIVE,
    DANGER,
    HP_FULL,
    NEUTRAL,
    POISON,
    SHADOW_OUTLINE,
)
from riftrune.presentation.strokes import hot
from riftrune.sim import events
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_VERDICT_FRAMES: Final = 44
_MOST_VERDICTS: Final = 12
_LINE_PX: Final = 19
_SHARDS: Final = Spray("shard", 26, 10, 70, 11, lift=70, tinted=0)
_MOTES: Final = Spray("ember", 20, 1.8, 60, 8, lift=100, fills=True, tinted=0)
_TRAP_DRAWINGS: Final = {"spike_trap": fixtures.spikes, "flame_trap": fire_and_ice.fire_burst}


def verdict(text: str, canvas: Canvas, m: Mark, t: float) -> None:
    """A number or a word, which pops up and drifts away. The mark's radius is its size."""
    opacity, size = min(1.0, 3 - 3 * t), m.radius * (1 + 0.4 * (1 - rush(t * 4)))
    color, rim = fade(m.color, opacity), fade(BLACK, opacity)
    canvas.text(m.x, m.y - 24 * t, text, size, color, "center", True, rim=rim, width=2)


class TavernCues(Cues):
    def __init__(self, show: CoopVfxSystem, shroud: FogOfWar) -> None:
        super().__init__(show)
        self._shroud = shroud
        self._said: list[tuple[Mark, int]] = []

    def play(
        self, world: World, happened: Sequence[events.Event], giants: dict[int, Giant]
    ) -> None:
        seen = [event for event in happened if not self._is_in_fog(world, event)]
        # Here the numbers come with the dice, which also know of criticals and misses.
        plain = [replace(e, damage=0) if isinstance(e, events.Hit) else e for e in seen]
        super().play(world, plain, giants)

    def _is_in_fog(self, world: World, event: events.Event) -> bool:
        """Whether its sparks or number would give away a creature that no hero sees."""
        match event:
            case events.Hit() | heroes.Struck() | heroes.Missed():
                return not self._shroud.shows(world, event.target, event.at)
            case events.Hurt() | events.Blocked() | events.Healed():
                body = world.bodies.at[event.target]
                return not self._shroud.shows(world, event.target, (body.x, body.y))
            case run.TrapSprang(at):
                return not self._shroud.sees(world, at)
        return False

    def _shows(self, world: World, row: int) -> bool:
        body = world.bodies.at[row]
        return super()._shows(world, row) and self._shroud.shows(world, row, (body.x, body.y))

    def _number(self, at: Vector, damage: int, size: float, player: int, way: float) -> None:
        """See `play`."""

    def _celebrate(self, world: World, event: events.Event) -> bool:
        match event:
            case heroes.Struck():
                self._judge(world, event)
            case heroes.Missed(_, target, word, at):
                color = self._show.tint_of(target) if world.fighter_of(target) else NEUTRAL
                self._say(at, self._show.style.words.name("miss", word), color, 13)
            case events.Hurt(_, target, damage, source) if source in fixtures.TRAP_COLORS:
                body = world.bodies.at[target]
                self._say((body.x, body.y), self._amount(damage), hot(DANGER, 0.25), 16)
            case run.PortalEvent():
                self._transform(world, event)
            case _:
                return self._show_deed(world, event) or super()._celebrate(world, event)
        return True

    def _amount(self, damage: int) -> str:
        return abbreviated(self._show.style.words, max(1, damage / ONE))

    def _judge(self, world: World, blow: heroes.Struck) -> None:
        words, text = self._show.style.words, self._amount(blow.damage)
        if not blow.damage:
            self._say(blow.at, words("tavern_hud.immune"), NEUTRAL, 13)
        elif blow.target == tavern_of(world).state.tavern:
            if self._is_due("number", 12):
                self._say(blow.at, text, hot(DANGER, 0.25), 17)
        elif world.fighter_of(blow.target):
            self._say(
                blow.at, text + "!" * blow.critical, hot(DANGER, 0.25), 16 + 4 * blow.critical
            )
        elif blow.sneak or blow.critical:
            color = hot(SHADOW_OUTLINE, 0.3) if blow.sneak else COMBO_ACTIVE
            key = "tavern_hud.backstab" if blow.sneak else "tavern_hud.critical"
            text += "!" * blow.critical
            # In a flurry the colour is enough.
            is_named = self._show.sees(blow.at[0] / PX, blow.at[1] / PX, 0) and self._is_due(
                key, 36
            )
            self._say(blow.at, words(key, damage=text) if is_named else text, color, 18)
            mark = mark_at(self._show, blow.at, color, blow.attacker, 46)
            self._show.highlight(common.impact, mark._replace(angle=-0.8), 12)
        else:
            inks = {"physical": WHITE, "magic": hot(SHADOW_OUTLINE), "poison": POISON}
            self._say(blow.at, text, inks.get(blow.type) or icons.element_color(blow.type), 15)

    def _say(self, at: Vector, text: str, color: Color, size: float) -> None:
        """Above any that is still there. A storm of blows shows only its first."""
        show = self._show
        self._said = [said for said in self._said if show.now - said[1] < _VERDICT_FRAMES]
        mark = Mark(at[0] / PX, at[1] / PX - 72, color, radius=size, length=len(text) * size * 0.6)
        if len(self._said) >= _MOST_VERDICTS or not show.sees(mark.x, mark.y, 0):
            return
        taken = [
            other.y - 24 * (show.now - born) / _VERDICT_FRAMES
            for other, born in self._said
            if abs(other.x - mark.x) < (other.length + mark.length) / 2 + 4
        ]
        for y in (mark.y + line * _LINE_PX for line in (0, -1, -2, -3)):
            if all(abs(y - other) >= _LINE_PX - 2 for other in taken):
                self._said.append((mark._replace(y=y), show.now))
                show.highlight(partial(verdict, text), mark._replace(y=y), _VERDICT_FRAMES)
                return

    def _transform(self, world: World, event: run.PortalEvent) -> None:
        show, portal = self._show, tavern_of(world).state.portals[event.floor - 1]
        figure = structures.figure_for(portal)
        mark = mark_at(show, event.at, figure.accent, NOBODY, 130)._replace(tint=figure.color)
        show.play(common.shockwave, mark, 34)
        match event:
            case run.PortalAppeared():
                show.play(common.beacon, mark, 60)
                show.spray(_MOTES, mark._replace(radius=60))
            case run.PortalBroke():
                show.play(common.impact, mark._replace(radius=150), 24)
                show.spray(_SHARDS, mark._replace(color=figure.color))
            case run.PortalClosed():
                show.play(partial(structures.crumbling, portal), mark, 50)

    def _show_deed(self, world: World, event: events.Event) -> bool:
        show = self._show
        match event:
            case run.TrapSprang(at, kind):
                color = fixtures.TRAP_COLORS.get(kind, NEUTRAL)
                mark = mark_at(show, at, color, NOBODY, traps.RADIUS / PX)._replace(tint=color)
                show.play(_TRAP_DRAWINGS.get(kind, fixtures.fumes), mark, 32)
            case run.Travelled(player) | run.Respawned(player):
                show.play(common.beacon, mark_on(show, world, player, None), 40)
                self._glorify(world, player, show.tint_of(player))
            case coop.LevelGained():
                for player in tavern_of(world).state.present:
                    show.play(common.beacon, mark_on(show, world, player, COMBO_ACTIVE), 60)
                    self._glorify(world, player, COMBO_ACTIVE)
            case run.TavernHurt() if self._is_due("wound", 14):
                mark = mark_at(
                    show, world.state.floors[floors.LAND].centre, fixtures.WOOD, NOBODY, 64
                )
                show.spray(_SHARDS._replace(number=4, speed=4, fills=True), mark)
            case run.TavernFell():
                at = world.state.floors[floors.LAND].centre
                mark = mark_at(show, at, figure_of("tavern").accent, NOBODY, 380)
                show.play(ultimate_visuals.nova, mark, 80)
                show.spray(_SHARDS._replace(number=70, frames=150), mark)
                show.spray(_MOTES._replace(number=80, frames=170), mark._replace(radius=110))
            case heroes.PickedUp(player, item, at) if show.style.looks[player].is_person:
                color = items.color_of(world.catalog.items[item])
                show.highlight(common.shockwave, mark_at(show, at, color, player, 40), 16)
            case heroes.RoleChanged(player, role):
                self._glorify(world, player, badge_of(roles.badge_id(role)).color)
            case heroes.SecondLife(player):
                self._glorify(world, player, HP_FULL)
            case heroes.RuneFired(player, _, at):
                show.spray(_MOTES._replace(number=4, tinted=1), mark_at(show, at, WHITE, player))
            case events.Shielded(target):
                show.highlight(
                    common.implosion, mark_on(show, world, target, badge_of("shield").color, 56), 20
                )
            case events.Death(body) if not world.fighter_of(body):
                pass  # a portal or the tavern, which have their own events
            case _:
                return False
        return True
