"""Draws Survival's HUD: top bar, player cards, markers in the field, and level-up offers."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import WIDTH, Point, Rect
from riftrune.modes.coop.view import hud, top_bar
from riftrune.modes.coop.view.hud import CoopHud, HudContents
from riftrune.modes.survival.rules.levels import cost_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.view import (
    build_slots,
    characters,
    depths,
    elites,
    field_events,
    maze_map,
    offers,
    site_markers,
)
from riftrune.modes.survival.view.fall_counter import FallCounter
from riftrune.modes.survival.view.messages import BANNERS, caption_of
from riftrune.modes.survival.view.stage import living_bosses
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import fading, icons, markers, motion_chain, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.player_card import PAD, draw_name
from riftrune.presentation.style import Style
from riftrune.presentation.text.numbers import abbreviated, format_clock
from riftrune.presentation.view import DrawContext
from riftrune.sim.commands import Command
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_DIM_FRAMES: Final = 10
_DIMMED: Final = fade(BLACK, 0.62)  # the field behind a level-up offer

_GREAT_CROWD: Final = 200
_FUSE_WIDTH: Final = 300
_HURRY_SECONDS: Final = 10

_STRAGGLERS: Final = 6  # so few of a wave get an arrow each


class SurvivalHud:
    def __init__(
        self, world: World, style: Style, shards: Callable[[World], int], falls: FallCounter
    ) -> None:
        self._coop = CoopHud(world, style, BANNERS, caption_of, _draw_card, _build_height)
        self.players, self.observe = self._coop.players, self._coop.observe
        self._shards, self._falls = shards, falls
        self.hint_room: list[Rect] = []  # which the run's screen draws in, and labels avoid
        self._dimmed_frames = _DIM_FRAMES * survival_of(world).is_paused

    def pass_time(self, world: World) -> None:
        is_paused = survival_of(world).is_paused
        self._coop.pass_time(world, living_bosses(world), is_paused)
        step = 1 if is_paused and self._choosers(world) else -1
        self._dimmed_frames = min(max(self._dimmed_frames + step, 0), _DIM_FRAMES)

    def draw(self, context: DrawContext) -> None:
        world, people = context.world, self.players.layout.people
        run, choosers, shards = survival_of(world), self._choosers(world), self._shards(world)

        def reserve_offers(canvas: Canvas, scene: Scene, taken: list[Rect]) -> None:
            taken += [offers.offer_rect(scene, player) for player in choosers]
            maze_map.draw(canvas, scene, taken)
            taken += self.hint_room
            if not choosers:
                depths.draw_rules(canvas, scene, taken)
                self._falls.draw(canvas, scene, taken)

        if not choosers or (len(people) == 1 and not run.is_paused):
            contents = HudContents(
                present=present(run.state),
                top_bar=partial(_draw_top_bar, shards, self._coop.boss_ghost.share),
                messages=[]
                if choosers
                else [site_markers.draw_tasks, field_events.draw_hints, self._coop.captions.draw],
                markers=_draw_markers,
                insets=reserve_offers,
                shows_hotbar=not choosers,
            )
            self._coop.draw(context, contents)
        elif len(people) == 1:
            _draw_top_bar(shards, None, context.overlay, self.players.scene(world))
        for player in choosers:
            scene, survivor = self.players.scene(world), run.state.survivors[player]
            beneath = () if run.is_paused else self._coop.figures
            opacity = fading.opacity(offers.offer_rect(scene, player), beneath, fading.MENU)
            draw = partial(offers.draw, scene=scene, player=player, survivor=survivor)
            fading.draw(context.overlay, opacity, draw)
        if dimming := self._dimmed_frames / _DIM_FRAMES:
            context.frame.grade.flash = fade(_DIMMED, dimming)
            context.frame.grade.blur = 0.0 if context.is_cheap else dimming

    def command_at(self, world: World, player: int, at: Point) -> Command | None:
        if player not in self._choosers(world):
            return self.players.command_at(world, player, at)
        return offers.command_at(self.players.scene(world), player, at)

    def _choosers(self, world: World) -> list[int]:
        survivors = survival_of(world).state.survivors
        return [player for player in self.players.layout.people if survivors[player].offer]


def _draw_top_bar(shards: int, boss_ghost: float | None, canvas: Canvas, scene: Scene) -> Rect:
    """Returns the room that it took. Without `boss_ghost` it has no bar for a boss or a maze."""
    world, state = scene.world, survival_of(scene.world).state
    top_bar.draw_xp_bar(canvas, scene, state.xp / cost_of(state.level))
    count = world.state.crowd_count
    # The count of a great crowd changes on every frame, and could not be read at that pace.
    counted = (count, 0) if count < _GREAT_CROWD else (_GREAT_CROWD, scene.now // 10)
    shows = state.level, state.wave, _clock(scene), counted, shards, *depths.counters(scene)
    scene.drawings.draw(canvas, "strip", shows, lambda blank: _draw_counters(blank, scene, shards))
    height = 0.0
    if boss_ghost is not None and state.phase == "boss":
        height = top_bar.draw_boss_bar(canvas, scene, living_bosses(world), boss_ghost)
    if boss_ghost is not None and (maze := state.fight.maze):
        fuse = Rect((WIDTH - _FUSE_WIDTH) / 2, scene.layout.clear.top + 5, _FUSE_WIDTH, 5)
        height = 12
        canvas.rect(*fuse, widgets.PLATE)
        widgets.bar(canvas, fuse, maze.frames_left / max(1, maze.limit_frames), _clock(scene)[1], 4)
    return top_bar.top_bar_rect(scene, height)


def _clock(scene: Scene) -> tuple[str, Color]:
    """A wave and a maze count down; a boss fight counts up."""
    state, color = survival_of(scene.world).state, palette.TEXT
    if state.phase in ("wave", "clearing"):
        frames_left = survival_config_of(scene.world.catalog).wave_frames - state.phase_frames
        seconds = max(0, ceil(frames_left / FPS))
    elif maze := state.fight.maze:
        seconds = ceil(maze.frames_left / FPS)
        color = palette.HP_CRITICAL if seconds <= _HURRY_SECONDS else palette.COMBO_ACTIVE
    elif state.phase == "boss":
        seconds = state.phase_frames // FPS
    else:
        return "-:--", widgets.DIM
    return format_clock(seconds), color


def _draw_counters(canvas: Canvas, scene: Scene, shards: int) -> None:
    tr, state = scene.style.tr, survival_of(scene.world).state
    clock, color = _clock(scene)
    row: list[top_bar.Cell] = [
        ("", tr("horde_hud.level", level=state.level), 0, 12, scene.icons["xp"].color),
        ("", tr("horde_hud.wave", wave=state.wave), 0, 12, palette.TEXT),
        ("", clock, 0, 17, color),
        ("enemies", abbreviated(tr, scene.world.state.crowd_count), 4, 12, palette.TEXT),
        ("shards", abbreviated(tr, shards), 2, 12, palette.TEXT),
    ]
    if depth := survival_of(scene.world).setup.depth:
        row.insert(0, ("stairs", str(depth), 0, 12, palette.RIFT_ORANGE))
    top_bar.draw_counters(canvas, scene, row + depths.counters(scene))


def _draw_markers(context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels) -> None:
    """Health bars and names above the party, and arrows to friends and enemies out of view."""
    canvas, position, world, pane = context.overlay, context.position, scene.world, viewport.pane
    state = survival_of(world).state
    party = present(state)
    shows_names = scene.style.settings.always_show_names or state.phase == "countdown"

    def arrow(body: int, color: Color) -> Point | None:
        if not viewport.follows or markers.is_in_view(scene, viewport, position(body)):
            return None
        return markers.edge_arrow(canvas, scene, viewport, position(body), color)

    for player in party:
        look, is_alive = scene.style.looks[player], world.bodies.at[player].traits & ALIVE
        x, y = pane.to_screen(*position(player))
        top = y - motion_chain.headroom(pane.camera.zoom)
        if at := arrow(player, look.identity.primary):
            if is_alive:
                widgets.emblem(canvas, *at, 5.5, look.identity)
            else:
                icons.draw(canvas, *at, 14, scene.icons["revive"], look.identity.primary)
        elif is_alive and viewport.shows((x, top), 4):
            labels.avoid(markers.health_bar(canvas, scene, player, x, top))
            if len(party) > 1 and (shows_names or not look.is_person):
                size = 11 * scene.layout.scale
                name = Label(x, top - 4 - size * 0.6, look.name, size, look.identity.primary)
                labels.place(name, markers.room_for_label(viewport, (x, y)), downward=False)
    elites.draw_plates(canvas, scene, viewport, labels)
    enemies = [boss.body for boss in living_bosses(world)] if state.phase == "boss" else []
    if state.phase == "clearing" and world.state.crowd_count <= _STRAGGLERS:
        traits = world.bodies.array["traits"][FIRST_OF_CROWD : world.state.body_count]
        enemies = (traits.nonzero()[0] + FIRST_OF_CROWD).tolist()
    for enemy in enemies:
        if at := arrow(enemy, palette.DANGER):
            icons.draw(canvas, *at, 13, scene.icons["enemies"])
    site_markers.draw(context, scene, viewport, labels)


def _build_height(world: World, scale: float) -> float:
    return 2 * build_slots.ROW_HEIGHT


def _draw_card(canvas: Canvas, scene: Scene, player: int) -> None:
    survivor = survival_of(scene.world).state.survivors[player]
    shows = build_slots.key_of(survivor), bool(survivor.offer)
    height = _build_height(scene.world, scene.layout.scale)
    hud.draw_coop_card(canvas, scene, player, shows, _card_face, height)


def _card_face(canvas: Canvas, scene: Scene, player: int, vitals: Rect, color: Color) -> None:
    world, tr, scale = scene.world, scene.style.tr, scene.layout.scale
    survivor, look = survival_of(world).state.survivors[player], scene.style.looks[player]
    is_alive = world.bodies.at[player].traits & ALIVE
    left, top, width, height = vitals
    y, right = top + 8 + 8 * scale, left + width - PAD
    if survivor.offer and not look.is_person:
        text, gold = tr("horde_hud.choosing"), palette.COMBO_ACTIVE
        right -= 6 + widgets.write(canvas, right, y, text, 10 * scale, width / 3, gold, "right")
    elif name := survivor.character:
        characters.portrait(canvas, world.catalog, (right - 9, y + 1), 24, name, look)
        text, room = tr.name("character", name), width * 0.36
        right -= 31 + widgets.write(canvas, right - 25, y, text, 10 * scale, room, color, "right")
    draw_name(canvas, scene, player, right, color)
    if not is_alive:
        at, room = (left + width / 2, top + height - 20), width - 2 * PAD
        text = tr("horde_hud.fallen")
        widgets.write(canvas, *at, text, 13 * scale, room, palette.HP_CRITICAL, "center", True)
    for number, groups in enumerate((build_slots.skill_groups, build_slots.boon_groups)):
        y = top + height + (number - 0.1) * build_slots.ROW_HEIGHT
        row = Rect(left + PAD, y, width - 2 * PAD + 4, build_slots.ROW_HEIGHT)
        build_slots.draw_row(
            canvas, scene.style.tr, world.catalog, row, groups(world.catalog, survivor)
        )
