"""Draws the party's gold and quests on the HUD, and the town's labels in the field."""

from functools import partial
from math import dist
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.rules.town import defences, people, quest_goals
from riftrune.modes.tavern.rules.town.definitions import QUESTS
from riftrune.modes.tavern.rules.town.state import Quest, town_of
from riftrune.modes.tavern.view.town import texts
from riftrune.modes.tavern.view.town.coins import GOLD
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import fading, icons, markers, widgets
from riftrune.presentation.hud.labels import Label, Labels, overlap
from riftrune.presentation.hud.layout import MARGIN, Scene
from riftrune.presentation.strokes import in_pixels
from riftrune.presentation.text.numbers import abbreviated, format_clock
from riftrune.presentation.view import DrawContext
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_ROW_PX: Final = 19
_MOST_LETTERS: Final = 18  # of a quest's task with its subject
_STEP_PX: Final = 6
_COUNTING_SHARE: Final = 16  # of the difference, on each frame
_NAMING_PX: Final = 70, 190  # from a stall; nearer, the prompt has its name


class TownHud:
    def __init__(self, world: World) -> None:
        self._treasury = gold.treasury(world)  # as shown; it counts up

    def pass_time(self, world: World) -> None:
        missing = gold.treasury(world) - self._treasury
        self._treasury += missing if missing <= 0 else 1 + missing // _COUNTING_SHARE

    def draw(self, canvas: Canvas, scene: Scene, taken: list[Rect]) -> None:
        world, state = scene.world, state_of(scene.world)
        lines = [(quest.id, *_quest_line(scene, quest)) for quest in state.town.quests]
        height = _ROW_PX * scene.layout.scale * (1 + len(lines)) + 4
        around, find = (height, *taken, *scene.panels), partial(_free_place, scene, height, taken)
        if not (rect := scene.drawings.remember("town's place", around, find)):
            return
        carried = [(player, gold.carried(world, player)) for player in state.present]
        shows = rect, self._treasury, carried, lines
        panel = scene.drawings.get("town", shows, partial(_draw_panel, scene, *shows))
        canvas.extend(panel, opacity=fading.opacity(rect, scene.figures))
        taken.append(rect)


def _free_place(scene: Scene, height: float, taken: list[Rect]) -> Rect | None:
    """Beneath the minimap while one person plays, and else low in the field."""
    layout, covered = scene.layout, [*taken, *scene.panels]
    width, clear = layout.seats[0].card.width, layout.clear
    places = []
    if len(layout.people) <= 1:
        own = layout.seats[(*layout.people, 0)[0]].card
        left = WIDTH - MARGIN - width if own.left < WIDTH / 2 else MARGIN
        tops = sorted({MARGIN, *(one.bottom + _STEP_PX for one in covered)})
        places += [Rect(left, top, width, height) for top in tops if top + height < clear.bottom]
    bottoms = sorted({clear.bottom, *(one.top - _STEP_PX for one in covered)}, reverse=True)
    for bottom in (one for one in bottoms if clear.top + height < one <= clear.bottom):
        for left in (clear.centre[0] - width / 2, clear.left + _STEP_PX):
            places.append(Rect(left, bottom - height, width, height))
    return next((one for one in places if not any(overlap(one, o) for o in covered)), None)


def _quest_line(scene: Scene, quest: Quest) -> tuple[str, str, float]:
    """Its task, its count, and the share that is done."""
    world, state, kind = scene.world, state_of(scene.world), scene.world.catalog[QUESTS][quest.id]
    text, subject = scene.style.tr(f"town.goal.{kind.goal}"), texts.subject_of(scene, quest)
    if subject:
        text = f"{text}: {subject}" if len(text + subject) <= _MOST_LETTERS else subject
    progress = sum(gold.of(world).carried) if kind.goal == "carry" else quest.progress
    count = f"{progress}/{kind.count}" * (kind.count > 1)
    floor = max(floors.of(world, player) for player in scene.layout.people or (0,))
    if floor != floors.LAND and (visit := state.town.visits[floor - 1]):
        if kind.goal == "swift":
            count = format_clock(max(0, kind.limit - (state.frames - visit.first_frame) // FPS))
        elif kind.goal == "dry" and visit.has_had_help:
            count = f"× {count}"
        elif kind.goal == "depth":
            count = f"{state.portals[floor - 1].depth}/{kind.limit}"
    return text, count, progress / kind.count


def _draw_panel(
    scene: Scene,
    rect: Rect,
    treasury: int,
    carried: list[tuple[int, int]],
    lines: list[tuple[str, str, str, float]],
    canvas: Canvas,
) -> None:
    tr, scale = scene.style.tr, scene.layout.scale
    canvas.rect(*rect, GLASS, fade(GOLD, 0.35), 1, corner=5)
    row, size = _ROW_PX * scale, 12 * scale
    x, y, chest = rect.left + 13, rect.top + 2 + row / 2, scene.icons["treasury"]
    icons.draw(canvas, x, y, 15, chest)
    widgets.write(
        canvas, x + 12, y, abbreviated(tr, treasury), size + 1, 38, chest.color, bold=True
    )
    x += 58
    icons.draw(canvas, x, y, 14, scene.icons["carried_gold"])
    room = (rect.right - 4 - x - 11) / max(1, len(carried))
    for number, (player, amount) in enumerate(carried):
        color = scene.color_of(player) if carried[1:] else GOLD
        text, left = abbreviated(tr, amount), x + 11 + number * room
        widgets.write(
            canvas, left, y, text, size, room - 3, color if amount else fade(color, 0.5), bold=True
        )
    for quest, text, count, share in lines:
        y, icon = y + row, scene.icons[f"quest.{quest}"]
        icons.draw(canvas, rect.left + 13, y, 13, icon)
        right = rect.right - 6
        if count:
            right -= 4 + canvas.text(right, y, count, size - 1, icon.color, "right", True)
        widgets.write(
            canvas, rect.left + 25, y, text, size - 1, right - rect.left - 25, palette.TEXT
        )
        track = Rect(rect.left + 25, y + row / 2 - 2, rect.width - 31, 1.5)
        widgets.bar(canvas, track, min(1.0, share), icon.color)


def draw_labels(context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels) -> None:
    """The health of hurt defences, the names of stalls nearby, and the portals of quests."""
    world, canvas, pane = scene.world, context.overlay, viewport.pane
    if not viewport.follows or floors.of(world, viewport.follows[0]) != floors.LAND:
        return
    for defence in defences.standing(world):
        share = defence.hp / defences.rank_of(world, defence).hp
        x, y = pane.to_screen(*in_pixels(defence.at))
        if share < 1 and viewport.shows((x, y + 20), 20):
            canvas.box(x, y + 20, 38, 6, widgets.PLATE, corner=2)
            widgets.bar(canvas, Rect(x - 17, y + 18.5, 34, 3), share, widgets.health_color(share))
    spots = [context.position(player) for player in viewport.follows]
    is_calm = state_of(world).phase != "invasion"
    for person in people.residents(world) if is_calm else ():
        x, y = in_pixels(people.stall_of(world, person))
        at, gap = pane.to_screen(x, y + 26), min(dist(spot, (x, y)) for spot in spots)
        if _NAMING_PX[0] < gap < _NAMING_PX[1] and viewport.shows(at, 10):
            name, color = (
                scene.style.tr.name("person", person.id),
                scene.icons[f"person.{person.id}"].color,
            )
            label = Label(*at, name, 10 * scene.layout.scale, color)
            labels.place(label, markers.room_for_label(viewport, at), True)
    for number, quest in enumerate(town_of(world).quests):
        kind, icon = world.catalog[QUESTS][quest.id], scene.icons[f"quest.{quest.id}"]
        for portal in state_of(world).portals:
            if portal.stage != "gone" and quest_goals.leads_to(world, kind, quest, portal):
                x, y = in_pixels(portal.at)
                if viewport.shows(at := pane.to_screen(x + 32 * number, y + 50), 14):
                    icons.medallion(canvas, *at, 26, icon)
