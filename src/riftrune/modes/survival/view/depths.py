"""What is seen, heard and read of the depths' rules."""

from collections.abc import Callable, Iterator, Sequence
from math import atan2, ceil, dist, pi, tau
from typing import Final

import numpy as np

from riftrune.engine.audio.commands import Speaker
from riftrune.engine.render import sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.engine.render.frame import Point, Rect, Sprites
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.view.cues import RISING
from riftrune.modes.coop.view.skill_text import figure
from riftrune.modes.coop.view.top_bar import Cell
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.depths import hunter, twins
from riftrune.modes.survival.rules.depths import state as told
from riftrune.modes.survival.rules.depths.definitions import DepthRule
from riftrune.modes.survival.rules.depths.rule import in_force
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import standing
from riftrune.presentation import palette
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.library import Drawing
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.effects.encounter_looks import encounter_look
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Caption, NoticeLine, draw_notices, notices_height
from riftrune.presentation.sound.emissions import sound_of
from riftrune.presentation.text.numbers import format_clock
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, ONE, PX
from riftrune.sim.world import World

RULES_FRAMES: Final = 5 * FPS  # of play, for which the rules stay after the countdown
_TINT: Final = 0.25  # of the crowd, toward the element that it resists
_BADGE_PX: Final = 0, 62  # from a fighter, beneath whom no numbers rise
_MARK_PX: Final = 40
# The moment of its rule's sound, the drawing that it plays with its radius, and its caption.
_CUES: Final[dict[type[Event], tuple[str, str, int, str]]] = {
    told.TwinFell: ("warn", "implosion", 90, "twin_fell"),
    told.TwinRose: ("act", "nova", 130, "twin_rose"),
    told.WraithsStirred: ("warn", "implosion", 70, ""),
    told.WraithsRose: ("act", "beacon", 110, ""),
    told.WraithsStopped: ("end", "nova", 110, "wraiths_stopped"),
    told.ElementResisted: ("act", "shockwave", 420, "resisted"),
    told.CastResisted: ("warn", "implosion", 56, ""),
    told.BossGuarded: ("act", "implosion", 190, "boss_guarded"),
    told.BossExposed: ("end", "shockwave", 220, "boss_exposed"),
    told.HunterNeared: ("warn", "implosion", 330, "hunter_near"),
    told.HunterLeft: ("end", "implosion", 120, "hunter_left"),
}

Place = Callable[[int], Point]
Mark = tuple[Drawing | None, Emitter, float]  # with its share of the time gone


def rule_text(tr: Translator, rule: str) -> str:
    name, about = tr.name("depth_rule", rule), tr.name("about_depth_rule", rule)
    return tr("horde_hud.floor_rule", name=name, about=about)


def are_rules_shown(world: World) -> bool:
    state = survival_of(world).state
    return bool(state.depth.rules) and state.frames < RULES_FRAMES


def draw_rules(canvas: Canvas, scene: Scene, taken: list[Rect]) -> None:
    """As the run begins, beneath the party."""
    if not are_rules_shown(scene.world):
        return
    state = survival_of(scene.world).state
    opacity = min(1.0, (RULES_FRAMES - state.frames) / 15)
    lines = [
        NoticeLine(
            rule_text(scene.style.tr, rule.id),
            fade(widgets.paler(_color_of(scene.world, rule.id), 0.4), opacity),
            f"depth_rule.{rule.id}",
        )
        for rule in in_force(scene.world.catalog, state)
    ]
    top = scene.layout.clear.bottom - notices_height(scene, lines)
    taken += draw_notices(canvas, scene, top, lines)


def counters(scene: Scene) -> list[Cell]:
    """For the top bar: the time until the hunter is back, and a lone person's weak element."""
    state, cells = survival_of(scene.world).state, []
    resisted = [state.survivors[player].resisted.element for player in scene.layout.people]
    for rule in in_force(scene.world.catalog, state):
        if rule.hunter:
            seconds = ceil(hunter.frames_to_return(state, rule.hunter) / FPS)
            text = "!" if hunter.present(state) else format_clock(seconds)
            color = palette.DANGER if hunter.present(state) else palette.TEXT
            cells.append((f"depth_rule.{rule.id}", text, 4, 12, color))
        elif rule.resistance and len(resisted) == 1 and resisted[0]:
            factor = figure(scene.style.tr, rule.resistance.damage_factor / ONE)
            cells.append((resisted[0], f"×{factor}", 0, 12, palette.TEXT))
    return cells


def caption_of(scene: Scene, event: Event) -> Caption | None:
    if not isinstance(event, told.DepthEvent) or not (key := _CUES[type(event)][3]):
        return None
    tr, color = scene.style.tr, widgets.paler(_color_of_event(scene.world, event), 0.4)
    if not isinstance(event, told.ElementResisted):
        return Caption(tr(f"horde_hud.deep.{key}"), color)
    name, element = scene.style.looks[event.player].name.upper(), tr.name("element", event.element)
    text = tr(f"horde_hud.deep.{key}", name=name, element=element)
    return Caption(text, color) if event.player in scene.layout.people else None


def announce(speaker: Speaker, world: World, event: Event) -> None:
    if isinstance(event, told.DepthEvent):
        speaker.play(sound_of(world, "depth_rule", event.rule, _CUES[type(event)][0]))


def play(vfx: CoopVfxSystem, world: World, happened: Sequence[Event]) -> None:
    for event in happened:
        if isinstance(event, told.DepthEvent):
            moment, drawing, radius, _ = _CUES[type(event)]
            emitter = emitter_at(vfx, event.at, _color_of_event(world, event), -1, radius)
            vfx.highlight(drawing, emitter, 22 + radius // 12)
            if moment != "warn":
                vfx.spray(RISING, emitter._replace(radius=_MARK_PX))


def tint(crowd: Sprites, world: World, people: Sequence[int]) -> None:
    """The crowd takes on the colour of what it resists of the first person at the screen."""
    survivors = survival_of(world).state.survivors
    if people and (element := survivors[people[0]].resisted.element):
        color = np.array(_element_color(world, element)[:3])
        crowd.records[:, sprites.LIGHT] *= 1 - _TINT + 2 * _TINT * color / color.max()


def paint(canvas: Canvas, vfx: CoopVfxSystem, world: World, clock: float, place: Place) -> None:
    state = survival_of(world).state
    for rule in in_force(world.catalog, state):
        instances = []
        for drawing, emitter, share in _marks(world, rule, place):
            if drawing and vfx.sees(emitter.x, emitter.y, emitter.radius + emitter.length):
                instances.append(drawing.instance(emitter, 0, 60))
                _paint_timer(canvas, emitter, share)
        if instances:
            vfx.drawings.paint(canvas, instances, clock)
        if rule.resistance:
            share = state.frames % rule.resistance.every_frames / rule.resistance.every_frames
            for player in standing(world):
                if vfx.style.looks[player].is_person:
                    _paint_badge(canvas, world, player, place(player), share)


def _marks(world: World, rule: DepthRule, place: Place) -> Iterator[Mark]:
    state, look = survival_of(world).state, encounter_look(world.catalog, f"depth_rule.{rule.id}")

    def spot(at: Point, radius: float = _MARK_PX) -> Emitter:
        return Emitter(*at, look.color, WHITE, 0, radius)

    def link(start: Point, end: Point, strength: float) -> Mark:
        angle, color = atan2(end[1] - start[1], end[0] - start[0]), fade(look.color, strength)
        line = Emitter(*start, color, WHITE, 0, 10 * strength, angle, dist(start, end))
        return look.link, line, 0

    if rule.twins:
        living = [elite.body for elite in state.director.elites]
        for pair in (one for one in state.depth.pairs if all(b in living for b in one.bodies)):
            if len(pair.bodies) == 1:
                grave = pair.grave[0] / PX, pair.grave[1] / PX
                yield link(place(pair.bodies[0]), grave, 0.3)
                yield look.aura, spot(grave), pair.down_frames / rule.twins.rise_frames
            else:
                tether = rule.twins.tether and twins.tether_of(world, pair, rule.twins.tether)
                is_live = tether and not twins.is_warning(world, pair)
                yield link(place(pair.bodies[0]), place(pair.bodies[1]), 1 if is_live else 0.3)
    elif rule.wraiths:
        for rising in (one for one in state.depth.risings if not one.is_stopped):
            radius = _MARK_PX * (0.7 + (rising.count / rule.wraiths.most) ** 0.5)
            mark = spot((rising.at[0] / PX, rising.at[1] / PX), radius)
            mark = mark._replace(color=fade(look.color, 0.55))  # several often overlap
            yield look.aura, mark, rising.frames / rule.wraiths.rise_frames
    elif rule.bodyguards and state.depth.boss_guard:
        for row in [boss.body for boss in state.fight.bosses[:1]]:
            yield look.aura, spot(place(row), world.bodies.at[row].radius / PX * 2.2), 0
            for elite in (one for one in state.director.elites if one.tag == told.BODYGUARD):
                yield link(place(elite.body), place(row), 1)


def _paint_timer(canvas: Canvas, e: Emitter, share: float) -> None:
    if share:
        arc = e.x, e.y, e.radius, -pi / 2, tau * min(1.0, share)
        canvas.ring(e.x, e.y, e.radius, fade(BLACK, 0.7), 8)
        canvas.arc(*arc, widgets.paler(e.color, 0.4), 4, 5)


def _paint_badge(canvas: Canvas, world: World, player: int, at: Point, share: float) -> None:
    """The resisted element, struck through, in a ring that fills until they learn again."""
    if element := survival_of(world).state.survivors[player].resisted.element:
        x, y, color = at[0] + _BADGE_PX[0], at[1] + _BADGE_PX[1], _element_color(world, element)
        canvas.disc(x, y, 13, fade(BLACK, 0.85))
        icons.draw(canvas, x, y, 15, icons_of(world.catalog)[element], color)
        canvas.line(x - 8, y + 8, x + 8, y - 8, palette.DANGER, 2)
        canvas.arc(x, y, 13, -pi / 2, tau * share, color, 1.6)


def _element_color(world: World, element: str) -> Color:
    return icons_of(world.catalog)[element].color


def _color_of(world: World, rule: str) -> Color:
    return encounter_look(world.catalog, f"depth_rule.{rule}").color


def _color_of_event(world: World, event: told.DepthEvent) -> Color:
    if isinstance(event, told.ElementResisted | told.CastResisted):
        return _element_color(world, event.element)
    return _color_of(world, event.rule)
