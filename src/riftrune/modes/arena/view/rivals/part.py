"""Shows the rivals of a fight: their outfits, their taunt, each habit, and a boss's phases."""

from collections.abc import Sequence
from functools import partial
from math import pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
from riftrune.engine.text.names import readable
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.rules.rivals.phases import is_in_volley
from riftrune.modes.arena.rules.rivals.rule import rivals_in
from riftrune.modes.arena.rules.rivals.state import RivalActed
from riftrune.modes.arena.rules.state import state_of
from riftrune.presentation import palette
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.figures import outfits
from riftrune.presentation.figures.body import CHEST
from riftrune.presentation.hud import markers, messages, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import BannerText, NoticeLine
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, HIDDEN, OWN_TRAITS
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

OPENING: Final = palette.COMBO_ACTIVE
CAUGHT_FRAMES: Final = 50
PHASE_FRAMES: Final = 2 * FPS
BEAT_FRAMES: Final = FPS // 3  # of the count toward a habit on a timer
_BEATS: Final = 3
_BAR: Final = Rect(WIDTH / 2 - 270, HEIGHT - 30, 540, 10)


class RivalsView(ViewPart):
    has_outfits = True

    def __init__(self, world: World) -> None:
        self._rivals = rivals_in(world.catalog, arena_of(world).setup)
        self._ticks: dict[tuple[int, str], int] = {}  # of each player's last event of each kind

    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        for event in happened:
            if isinstance(event, RivalActed) and event.player in self._rivals:
                self._ticks[event.player, event.moment] = world.state.tick
                if event.moment in ("caught", "phase"):
                    body, is_phase = world.bodies.at[event.player], event.moment == "phase"
                    color = vfx.tint_of(event.player) if is_phase else OPENING
                    burst = partial(_paint_burst, color, 520 if is_phase else 90)
                    vfx.play(burst, Emitter(body.x / PX, body.y / PX), 50 if is_phase else 22)

    def paint_outfit(
        self, canvas: Canvas, world: World, body: int, at: Point, facing: float, clock: float
    ) -> None:
        """A double wears it too, but only the rival shows the habit."""
        row = world.bodies.at[body]
        rival = self._rivals.get(row.owner)
        if not rival or row.traits & (OWN_TRAITS | HIDDEN) != ALIVE:
            return
        memory = state_of(world).rivals[row.owner]
        is_casting, states = is_in_volley(world, rival, memory), states_of(rival, memory.phase)
        address = f"rival.{rival.id}"
        outfits.paint_outfit(canvas, world.catalog, at, address, facing, clock, 1, states)
        x, y = at[0], at[1] - CHEST
        if body != row.owner:
            return
        if is_casting:
            _paint_barrier(canvas, x, y, clock)
        elif memory.habit_tick:
            left = 1 - (world.state.tick - memory.habit_tick) / rival.habit.frames
            canvas.glow(x, y, 56, additive(OPENING, 0.3))
            canvas.arc(x, y, 38, -pi / 2, tau * min(1.0, max(0.01, left)), OPENING, 3.5, 6)
        else:
            _paint_count(canvas, x, at[1] + 30, *self._count(world, rival, row.owner))

    def notices(self, scene: Scene) -> list[NoticeLine]:
        if state_of(scene.world).phase != "countdown" or not self._rivals:
            return []
        player, tr = min(self._rivals), scene.style.tr
        if not (taunt := tr.name("about_taunt", self._rivals[player].id)):
            return []
        lines = widgets.wrapped(tr("ladder.quote", text=taunt), 12, 700)
        return [NoticeLine(line, scene.color_of(player)) for line in lines]

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        tr, world = scene.style.tr, scene.world
        for player, rival in self._rivals.items():
            if state_of(world).rivals[player].habit_tick:
                name, size = tr.name("habit", rival.id), 15
                text = tr("ladder.exposed") if name == readable(rival.id) else name
            elif self._age(world, player, "caught") < CAUGHT_FRAMES:
                text, size = tr("ladder.caught"), 20
            else:
                continue
            x, y = context.position(player)
            for viewport in context.viewports:
                at = viewport.pane.to_screen(x, y - 66)
                if viewport.shows(at) and not markers.is_hidden(scene, viewport, player):
                    label = Label(*at, text.upper(), size * scene.layout.scale, OPENING)
                    labels.place(label, viewport.pane.rect, downward=False)

    def announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        world, taken = scene.world, []
        player = next((one for one, rival in self._rivals.items() if rival.phases), None)
        if player is None or state_of(world).phase not in ("countdown", "combat"):
            return []
        rival, phase = self._rivals[player], state_of(world).rivals[player].phase
        color, name = scene.color_of(player), scene.style.looks[player].name
        if (age := self._age(world, player, "phase")) < PHASE_FRAMES:
            is_last = phase == len(rival.phases) - 1
            title = scene.style.tr(f"ladder.{'last_' * is_last}phase", number=phase + 1)
            text = BannerText("", title, 46, color, PHASE_FRAMES)
            banner = messages.banner_beneath(text, 90, age, scene.layout.scale)
            taken.append(messages.draw_banner(canvas, scene, banner))
        share = widgets.health_share(world.bodies.at[player])
        width, size = _BAR.width / len(rival.phases), 14 * scene.layout.scale
        for number in range(len(rival.phases)):
            own = len(rival.phases) - 1 - number  # the first phase is drained from the right
            rect = Rect(_BAR.left + number * width + 3, _BAR.top, width - 6, _BAR.height)
            canvas.rect(*rect.grown(2), fade(BLACK, 0.6), fade(color, 0.7), 1, corner=2)
            widgets.bar(canvas, rect, share if own == phase else float(own > phase), color, 4)
        y = _BAR.top - size * 0.9 - 3
        ink = widgets.paler(color, 0.7)
        widgets.write(canvas, WIDTH / 2, y, name.upper(), size, _BAR.width, ink, "center")
        return [*taken, Rect(_BAR.left, y - size, _BAR.width, _BAR.bottom - y + size)]

    def _age(self, world: World, player: int, moment: str) -> int:
        tick = self._ticks.get((player, moment))
        return PHASE_FRAMES if tick is None or tick > world.state.tick else world.state.tick - tick

    def _count(self, world: World, rival: RivalDef, player: int) -> tuple[int, int]:
        """How far the count toward a habit is, and its length. Most habits have none."""
        memory, habit = state_of(world).rivals[player], rival.habit
        if habit.when == "timer":
            beats_left = max(0, memory.ready_tick - world.state.tick) // BEAT_FRAMES
            return max(0, _BEATS - beats_left), _BEATS
        return memory.triggers, habit.times * (habit.times > 1)


def states_of(rival: RivalDef, phase: int) -> tuple[str, ...]:
    """Of a boss's figure."""
    return ("flight",) * (phase > 0) + ("enraged",) * (0 < phase == len(rival.phases) - 1)


def _paint_count(canvas: Canvas, x: float, y: float, done: int, count: int) -> None:
    for number in range(count):
        fill = OPENING if number < done else fade(BLACK, 0.6)
        canvas.disc(x + (number - (count - 1) / 2) * 12, y, 4, fill, OPENING, 1)


def _paint_barrier(canvas: Canvas, x: float, y: float, clock: float) -> None:
    color = additive(palette.TEXT, 0.7 + 0.2 * sin(clock / 5))
    canvas.polygon(x, y, 46, 6, additive(palette.RUNE_VIOLET, 0.2), color, 2.5, 8, clock / 40)


def _paint_burst(color: Color, reach: float, canvas: Canvas, at: Emitter, t: float) -> None:
    radius, light = reach * (1 - (1 - t) ** 3), additive(color, 1 - t)
    canvas.ring(at.x, at.y, radius, light, 5 * (1 - t) + 1, 10)
    canvas.ring(at.x, at.y, radius * 0.7, light, 3, 6, dashes=12, angle=t * 2)
