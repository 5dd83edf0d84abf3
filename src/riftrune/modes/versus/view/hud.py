"""The HUD of a fight between players: cards, health bars, names, edge arrows and captions."""

from collections.abc import Callable, Sequence
from math import ceil, dist
from typing import Final, Literal, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import crafting_layout, messages, motion_chain, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import HudLayout, Scene, lay_out
from riftrune.presentation.hud.markers import (
    MarkedBody,
    edge_arrow,
    health_bar,
    is_hidden,
    is_in_view,
    room_for_label,
)
from riftrune.presentation.hud.messages import CAPTION_FRAMES, MOST_CAPTIONS, NoticeLine
from riftrune.presentation.hud.player_card import PAD, CardParts, draw_tracks, draw_vitals, parts_of
from riftrune.presentation.hud.players import BaseHud
from riftrune.presentation.style import Style
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS
from riftrune.sim.world import World

HudPart = Literal["health", "weapon", "slots", "chain", "materials", "panel"]

DrawScore = Callable[[Canvas, Scene, int, Point, Color], float]
"""Draws a player's score to the left of a point in their card's top row. Returns its left edge."""

NAME_FRAMES: Final = 2 * FPS  # into the fight

_NAME_FADE_FRAMES: Final = 20
_HOVER_PX: Final = 28


class VersusHud(BaseHud):
    shows_score = False  # without it, the layout leaves room at the bottom for a lesson

    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self._captions = VersusCaptions()
        super().__init__(world, style, record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        if any(isinstance(event, RoundBegan) for event in happened):
            self._chains = [motion_chain.Chain() for _ in self._chains]
        self._captions.observe(self._scene(world), happened)

    def draw(
        self,
        canvas: Canvas,
        world: World,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
        pointer: Point | None = None,
    ) -> None:
        scene, fighters = self._scene(world), world.state.fighters
        scene = self._with_panels(scene, range(len(fighters)))
        # Announcements lie on top, but floating labels must know of them first.
        announcements, figures = Canvas(self._record_text), _marked_bodies(scene, position)
        taken = self._announce(announcements, scene)
        with self._labelled(canvas, scene, viewports, figures, taken) as labels:
            _draw_markers(canvas, scene, viewports, figures, self._ghost_shares, labels, pointer)
        for fighter in fighters:
            self._draw_seat(canvas, scene, fighter)
        canvas.extend(announcements)

    def backing(self, world: World) -> tuple[list[Rect], float]:
        """Where the field should recede behind crafting panels, and how far from 0 to 1."""
        scene = self._scene(world)
        people = (world.state.fighters[player] for player in self.layout.people)
        return [
            crafting_layout.placed(scene, fighter)[1] for fighter in people if fighter.panel
        ], 1.0

    def rect_of(self, world: World, player: int, part: HudPart, at: Point, zoom: float) -> Rect:
        """`at` and `zoom` say where the fighter is on screen."""
        if part == "chain":
            return motion_chain.rect_at(self._chains[player], at, zoom)
        if part == "panel":
            return crafting_layout.placed(self._scene(world), world.state.fighters[player])[1]
        rect: Rect = getattr(parts_of(self.layout.seats[player].card), part)
        return rect

    def _announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        """Draws what is said to everyone. Returns the room that it took."""
        top = scene.layout.clear.top + 4
        return messages.draw_notices(canvas, scene, top, self._captions.notices(scene))

    def _lay_out(self, style: Style) -> HudLayout:
        return lay_out(style, self.shows_score)

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        _draw_card(canvas, scene, player, ghost, None)


class _Caption(NamedTuple):
    key: str
    player: int
    born: int


class VersusCaptions:
    def __init__(self) -> None:
        self._captions: list[_Caption] = []

    def observe(self, scene: Scene, happened: Sequence[events.Event]) -> None:
        standings = state_of(scene.world).standings
        for event in happened:
            match event:
                case events.Death(body, _, fell) if body < len(standings):
                    lost = "down" if standings[body].lives else "eliminated"
                    self._captions.append(_Caption("fell" if fell else lost, body, scene.now))
                case events.MagicEmptied(player) if player in scene.layout.people:
                    self._captions.append(_Caption("magic_empty", player, scene.now))
                case RoundBegan():
                    self._captions = []
        del self._captions[:-MOST_CAPTIONS]

    def notices(self, scene: Scene) -> list[NoticeLine]:
        style, lines = scene.style, []
        for key, player, born in self._captions if style.settings.captions else ():
            if (left := born + CAPTION_FRAMES - scene.now) > 0:
                text = style.tr(f"hud.caption.{key}", name=style.looks[player].name.upper())
                lines.append(NoticeLine(text, fade(scene.color_of(player), min(1.0, left / 15))))
        return lines


def team_number(world: World, player: int) -> int:
    """1 for the first team, and so on; 0 if everyone fights alone."""
    chosen = setup_of(world).teams
    teams = sorted(set(chosen))
    return teams.index(chosen[player]) + 1 if len(teams) < len(chosen) else 0


def _draw_card(
    canvas: Canvas, scene: Scene, player: int, ghost: float, score: DrawScore | None
) -> None:
    world, standing = scene.world, state_of(scene.world).standings[player]
    card = scene.layout.seats[player].card
    is_alive = bool(world.bodies.at[player].traits & ALIVE)
    head = standing.rounds_won, standing.lives, is_alive
    canvas.extend(
        scene.drawings.get(
            ("head", player), head, lambda c: _draw_card_head(c, scene, player, score)
        )
    )
    draw_vitals(canvas, scene, player, card, ghost)
    if not is_alive:
        _respawn_timer(canvas, scene, player, parts_of(card))


def _draw_card_head(canvas: Canvas, scene: Scene, player: int, score: DrawScore | None) -> None:
    look, scale = scene.style.looks[player], scene.layout.scale
    card = scene.layout.seats[player].card
    is_alive = scene.world.bodies.at[player].traits & ALIVE
    color = look.identity.primary if is_alive else widgets.DIM
    widgets.plate(canvas, card, color)
    y, right = card.top + 8 + 8 * scale, card.left + card.width - PAD
    draw_tracks(canvas, scene, player, card)
    if score:
        right = score(canvas, scene, player, (right, y), color)
    if team := team_number(scene.world, player):
        tag = scene.style.tr("hud.team_tag", number=team)
        team_color = scene.color_of(setup_of(scene.world).teams[player])
        right -= 4 + canvas.text(right - 4, y, tag, 10 * scale, team_color, "right", bold=True)
    left = card.left + PAD + 18
    widgets.write(canvas, left, y, look.name, 13 * scale, right - left - 5, color, bold=True)


def _respawn_timer(canvas: Canvas, scene: Scene, player: int, parts: CardParts) -> None:
    tr, card = scene.style.tr, scene.layout.seats[player].card
    frames = state_of(scene.world).standings[player].respawn_tick - scene.world.state.tick
    if frames > 0 and state_of(scene.world).phase == "combat":
        text, color = tr("hud.respawn", seconds=ceil(frames / FPS)), scene.color_of(player)
    else:
        text, color = tr("hud.out"), widgets.DIM
    at = card.left + card.width / 2, parts.slots.top + parts.slots.height / 2
    widgets.write(
        canvas, *at, text, 14 * scene.layout.scale, card.width - 2 * PAD, color, "center", True
    )


def _marked_bodies(scene: Scene, position: Callable[[int], Point]) -> list[MarkedBody]:
    world = scene.world
    return [
        MarkedBody(index, body.owner, position(index))
        for index in range(world.state.body_count)
        if (body := world.bodies.at[index]).traits & OWN_TRAITS == ALIVE
        and body.owner >= 0
        and body.kind == NOBODY
    ]


def _draw_markers(
    canvas: Canvas,
    scene: Scene,
    viewports: Sequence[Viewport],
    figures: Sequence[MarkedBody],
    ghosts: Sequence[float],
    labels: Labels,
    pointer: Point | None,
) -> None:
    usual = _name_opacity(scene)
    for viewport in viewports:
        zoom = viewport.pane.camera.zoom
        is_overview = not viewport.follows
        for figure in figures:
            if is_hidden(scene, viewport, figure.body):
                continue
            x, y = viewport.pane.to_screen(*figure.at)
            look = scene.style.looks[figure.player]
            is_shown = viewport.shows((x, y))
            if not (is_clear := is_in_view(scene, viewport, figure.at)):
                _point_at(canvas, scene, viewport, figure)
            if is_shown and is_overview:
                widgets.emblem(canvas, x, y, 6, look.identity)
            elif is_shown and viewport.shows((x, top := y - motion_chain.headroom(zoom)), 4):
                ghost = ghosts[figure.player]
                labels.avoid(health_bar(canvas, scene, figure.player, x, top, ghost))
                is_pointed_at = pointer and dist(pointer, (x, y)) < _HOVER_PX * zoom
                if (opacity := 1.0 if is_pointed_at else usual) and is_clear:
                    size, color = 12 * scene.layout.scale, fade(look.identity.primary, opacity)
                    name = Label(x, top - 4 - size * 0.6, look.name, size, color)
                    labels.place(name, room_for_label(viewport, (x, y)), downward=False)


def _name_opacity(scene: Scene) -> float:
    state = state_of(scene.world)
    if scene.style.settings.always_show_names or state.phase == "countdown":
        return 1.0
    left = NAME_FRAMES - state.phase_frames if state.phase == "combat" else 0
    return min(1.0, max(0, left) / _NAME_FADE_FRAMES)


def _point_at(canvas: Canvas, scene: Scene, viewport: Viewport, figure: MarkedBody) -> None:
    """An arrow at the pane's edge, on the line from whom it follows to a foe beyond."""
    teams = setup_of(scene.world).teams
    if len(viewport.follows) != 1 or teams[figure.player] == teams[viewport.follows[0]]:
        return
    identity = scene.style.looks[figure.player].identity
    if at := edge_arrow(canvas, scene, viewport, figure.at, identity.primary):
        widgets.emblem(canvas, *at, 5.5, identity)
