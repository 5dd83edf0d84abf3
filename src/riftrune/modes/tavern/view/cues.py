"""Starts the visual effects for the Tavern's events: hit rolls, portals, traps and loot."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from msgspec.structs import replace

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.view.bosses import BossActor
from riftrune.modes.coop.view.cues import Cues
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.death import HeroRevived
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.dungeons import traps
from riftrune.modes.tavern.rules.foes import guard
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import discoveries, items, props
from riftrune.modes.tavern.view.assaults import tells
from riftrune.modes.tavern.view.fog import FogOfWar
from riftrune.modes.tavern.view.scenery import WOOD
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.cues import emitter_at, emitter_on
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.palette import COMBO_ACTIVE, DANGER, NEUTRAL
from riftrune.presentation.strokes import pale
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, ONE, PX
from riftrune.sim.world import World

_TEXT_FRAMES: Final = 44
_MOST_TEXTS: Final = 8
_MOST_DEALT: Final = 5  # of those; the rest are kept for wounds
_SUMMING_FRAMES: Final = (
    24  # a victim's next number waits so long, and is the sum of the hits since
)
_LINE_PX: Final = 19
_WOUND: Final = pale(DANGER, 0.25)
_SHARDS: Final = Spray("shard", 26, 10, 70, 11, lift=70, tinted=0)
_MOTES: Final = Spray("ember", 20, 1.8, 60, 8, lift=100, fills=True, tinted=0)
_TRAP_DRAWINGS: Final = {"spike_trap": "spikes", "flame_trap": "fire_burst"}


def floating_text(text: str, canvas: Canvas, e: Emitter, t: float) -> None:
    """A number or a word, which pops up and drifts away. The emitter's radius is its size."""
    opacity, size = min(1.0, 3 - 3 * t), e.radius * (1 + 0.4 * (1 - ease_out(t * 4)))
    color, rim = fade(e.color, opacity), fade(BLACK, opacity)
    canvas.text(e.x, e.y - 24 * t, text, size, color, "center", True, rim=rim, width=2)


class TavernCues(Cues):
    def __init__(self, vfx: CoopVfxSystem, fog_of_war: FogOfWar) -> None:
        super().__init__(vfx)
        self._fog_of_war = fog_of_war
        self._floating: list[tuple[Emitter, int]] = []
        self._sums: dict[int, tuple[int, heroes.Struck | None]] = {}  # by victim: when it is due

    def play(
        self, world: World, happened: Sequence[events.Event], boss_actors: dict[int, BossActor]
    ) -> None:
        seen = [event for event in happened if not self._is_in_fog(world, event)]
        # Damage numbers come from the hit rolls instead, which know of criticals and misses.
        plain = [replace(e, damage=0) if isinstance(e, events.Hit) else e for e in seen]
        super().play(world, plain, boss_actors)
        for target, (due, hit) in list(self._sums.items()):
            if due <= self._vfx.now:
                del self._sums[target]
                if hit:
                    self._sums[target] = self._vfx.now + _SUMMING_FRAMES, None
                    self._show_damage(world, hit)

    def _concerns_people(self, world: World, *rows: int) -> bool:
        """Whether one of these bodies is a hero at this screen. With nobody here, any hero is."""
        looks, players = self._vfx.style.looks, (health.player_of(world, row) for row in rows)
        has_people = any(look.is_person for look in looks)
        return any(one != NOBODY and (looks[one].is_person or not has_people) for one in players)

    def _add_to_sum(self, hit: heroes.Struck) -> None:
        due, before = self._sums.get(hit.target, (self._vfx.now, None))
        if before:
            larger = max(before, hit, key=lambda one: one.damage)
            hit = replace(larger, damage=before.damage + hit.damage, at=hit.at)
        self._sums[hit.target] = due, hit

    def _is_in_fog(self, world: World, event: events.Event) -> bool:
        """Whether its sparks or number would give away a creature that no hero sees."""
        match event:
            case events.Hit() | heroes.Struck() | heroes.Missed():
                return not self._fog_of_war.shows(world, event.target, event.at)
            case events.Hurt() | events.Blocked() | events.Healed():
                body = world.bodies.at[event.target]
                return not self._fog_of_war.shows(world, event.target, (body.x, body.y))
            case events.Reacted(_, _, shape, ()):
                return not self._fog_of_war.sees(world, (shape.x, shape.y))
            case run.TrapSprang(at):
                return not self._fog_of_war.sees(world, at)
        return False

    def _shows(self, world: World, row: int) -> bool:
        body = world.bodies.at[row]
        return super()._shows(world, row) and self._fog_of_war.shows(world, row, (body.x, body.y))

    def _number(self, at: Vector, damage: int, size: float, player: int, way: float) -> None:
        """Draws nothing: in the Tavern, damage numbers come from `Struck` events."""

    def _play_mode_event(self, world: World, event: events.Event) -> bool:
        match event:
            case heroes.Struck(user, target) | heroes.Missed(user, target) if (
                not self._concerns_people(world, user, target)
            ):
                pass
            case heroes.Struck():
                self._add_to_sum(event)
            case heroes.Missed(_, target, word, at):
                color = self._vfx.tint_of(target) if world.fighter_of(target) else NEUTRAL
                self._float_text(at, self._vfx.style.tr.name("miss", word), color, 12)
            case events.Hurt(_, target, damage, source) if (
                source in world.catalog.tile_number and source not in world.catalog.move_number
            ):
                body = world.bodies.at[target]
                self._float_text((body.x, body.y), self._amount(damage), _WOUND, 16)
            case run.PortalEvent():
                self._play_portal_event(world, event)
            case _:
                return self._play_other_event(world, event) or super()._play_mode_event(
                    world, event
                )
        return True

    def _amount(self, damage: int) -> str:
        return abbreviated(self._vfx.style.tr, max(1, damage / ONE))

    def _show_damage(self, world: World, hit: heroes.Struck) -> None:
        tr, text = self._vfx.style.tr, self._amount(hit.damage)
        if not hit.damage:
            is_guarded = guard.is_holding(world, tavern_of(world).state, hit.target)
            key = "tavern_hud.guarded" if is_guarded else "tavern_hud.immune"
            self._float_text(hit.at, tr(key), NEUTRAL, 13)
        elif world.fighter_of(hit.target):
            text += "!" * hit.critical
            self._float_text(hit.at, text, _WOUND, 16 + 4 * hit.critical)
        elif hit.sneak or hit.critical:
            color = pale(palette.SHADOW_OUTLINE, 0.3) if hit.sneak else COMBO_ACTIVE
            key = "tavern_hud.backstab" if hit.sneak else "tavern_hud.critical"
            text += "!" * hit.critical
            # In a flurry the colour is enough.
            is_named = self._vfx.sees(hit.at[0] / PX, hit.at[1] / PX, 0) and self._vfx.is_due(
                key, 3 * FPS
            )
            self._float_text(hit.at, tr(key, damage=text) if is_named else text, color, 16)
            emitter = emitter_at(self._vfx, hit.at, color, hit.attacker, 46)
            self._vfx.highlight("impact", emitter._replace(angle=-0.8), 12)
        else:
            colors = {
                "physical": WHITE,
                "magic": pale(palette.SHADOW_OUTLINE),
                "poison": palette.POISON,
            }
            color = colors.get(hit.type) or icons.element_color(hit.type)
            self._float_text(hit.at, text, color, 13)

    def _float_text(self, at: Vector, text: str, color: Color, size: float) -> None:
        """Shows text above any that is still there. Of many at once only the first are shown."""
        vfx = self._vfx
        self._floating = [entry for entry in self._floating if vfx.now - entry[1] < _TEXT_FRAMES]
        emitter = Emitter(
            at[0] / PX, at[1] / PX - 72, color, radius=size, length=len(text) * size * 0.6
        )
        most = _MOST_TEXTS if color == _WOUND else _MOST_DEALT
        if len(self._floating) >= most or not vfx.sees(emitter.x, emitter.y, 0):
            return
        taken = [
            other.y - 24 * (vfx.now - born) / _TEXT_FRAMES
            for other, born in self._floating
            if abs(other.x - emitter.x) < (other.length + emitter.length) / 2 + 4
        ]
        for y in (emitter.y + line * _LINE_PX for line in (0, -1)):
            if all(abs(y - other) >= _LINE_PX - 2 for other in taken):
                self._floating.append((emitter._replace(y=y), vfx.now))
                vfx.highlight(partial(floating_text, text), emitter._replace(y=y), _TEXT_FRAMES)
                return

    def _play_portal_event(self, world: World, event: run.PortalEvent) -> None:
        vfx, portal = self._vfx, tavern_of(world).state.portals[event.floor - 1]
        figure = props.figure_for(world.catalog, portal)
        emitter = emitter_at(vfx, event.at, figure.accent, NOBODY, 130)._replace(tint=figure.color)
        vfx.play("shockwave", emitter, 34)
        match event:
            case run.PortalAppeared():
                vfx.play("beacon", emitter, 60)
                vfx.spray(_MOTES, emitter._replace(radius=60))
            case run.PortalGrew():
                vfx.play("nova", emitter._replace(radius=210), 50)
                vfx.spray(_MOTES, emitter._replace(radius=110))
            case run.PortalBroke():
                vfx.play("impact", emitter._replace(radius=150), 24)
                vfx.spray(_SHARDS, emitter._replace(color=figure.color))
            case run.PortalClosed():
                vfx.play(partial(props.crumbling, figure, portal), emitter, 50)

    def _play_other_event(self, world: World, event: events.Event) -> bool:
        vfx = self._vfx
        match event:
            case run.TrapSprang(at, kind):
                color = props.trap_icon(world.catalog, kind).color
                emitter = emitter_at(vfx, at, color, NOBODY, traps.TRAP_RADIUS / PX)._replace(
                    tint=color
                )
                vfx.play(_TRAP_DRAWINGS.get(kind, "fumes"), emitter, 32)
            case run.Travelled(player) | run.Respawned(player) | HeroRevived(player):
                vfx.play("beacon", emitter_on(vfx, world, player, None), 40)
                self._play_halo(world, player, vfx.tint_of(player))
            case coop.LevelGained():
                for player in tavern_of(world).state.present:
                    vfx.play("beacon", emitter_on(vfx, world, player, COMBO_ACTIVE), 60)
                    self._play_halo(world, player, COMBO_ACTIVE)
            case run.TavernHurt() if self._vfx.is_due("wound", 14):
                at = world.state.floors[floors.LAND].centre
                emitter = emitter_at(vfx, at, WOOD, NOBODY, 64)
                vfx.spray(_SHARDS._replace(number=4, speed=4, fills=True), emitter)
            case run.TavernFell():
                at = world.state.floors[floors.LAND].centre
                emitter = emitter_at(
                    vfx, at, figure_of(world.catalog, "tavern").accent, NOBODY, 380
                )
                vfx.play("nova", emitter, 80)
                vfx.spray(_SHARDS._replace(number=70, frames=150), emitter)
                vfx.spray(_MOTES._replace(number=80, frames=170), emitter._replace(radius=110))
            case heroes.ItemPickedUp(player, item) if world.catalog[ITEMS][item].relic:
                color = items.icon_of(world.catalog, item).color
                vfx.play("beacon", emitter_on(vfx, world, player, color), 50)
                self._play_halo(world, player, color)
            case heroes.ItemPickedUp(player, item, at) if vfx.style.looks[player].is_person:
                color = items.icon_of(world.catalog, item).color
                vfx.highlight("shockwave", emitter_at(vfx, at, color, player, 40), 16)
            case heroes.RoleChanged(player, role):
                self._play_halo(world, player, icons_of(world.catalog)[f"role.{role}"].color)
            case run.FloorLit(player):
                vfx.play("nova", emitter_on(vfx, world, player, COMBO_ACTIVE, 420), 40)
            case heroes.SecondLife(player):
                self._play_halo(world, player, palette.HP_FULL)
            case heroes.RuneFired(player, _, at):
                vfx.spray(_MOTES._replace(number=4, tinted=1), emitter_at(vfx, at, WHITE, player))
            case events.Shielded(target):
                emitter = emitter_on(
                    vfx, world, target, icons_of(world.catalog)["shield"].color, 56
                )
                vfx.highlight("implosion", emitter, 20)
            case events.Death(body) if not world.fighter_of(body):
                pass  # a portal or the tavern, which have their own events
            case _:
                return discoveries.play(vfx, world, event) or tells.play(vfx, world, event)
        return True
