"""The HUD of a fight between players: cards, health bars, names, edge arrows and captions."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, dist
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade
from riftrune.engine.render.frame import SCREEN, Point, Rect
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import fading, markers, messages, motion_chain, side_notes, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene, lay_out
from riftrune.presentation.hud.markers import MarkedBody
from riftrune.presentation.hud.messages import Caption, Captions, NoticeLine
from riftrune.presentation.hud.motion_chain import Chain
from riftrune.presentation.hud.player_card import (
    PAD,
    CardParts,
    draw_name,
    draw_tracks,
    draw_vitals,
    parts_of,
)
from riftrune.presentation.hud.players import PlayerHuds
from riftrune.presentation.style import Style
from riftrune.presentation.view import DrawContext, Hud
from riftrune.presentation.view_part import ViewPart
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_DIMMED: Final = fade(BLACK, 0.72)
_BLURRED: Final = fade(BLACK, 0.3)

DrawScore = Callable[[Canvas, Scene, int, Point, Color], float]
"""Draws a player's score to the left of a point in their card's top row. Returns its left edge."""

NAME_FRAMES: Final = 2 * FPS  # into the fight

_NAME_FADE_FRAMES: Final = 20
_COUNTDOWN_NAME_SIZE: Final = 18
_HOVER_PX: Final = 28


Announce = Callable[[Canvas, Scene, list[NoticeLine]], list[Rect]]
"""Draws what is said to everyone, with these captions. Returns the room that it took."""


def _draw_captions(canvas: Canvas, scene: Scene, captions: list[NoticeLine]) -> list[Rect]:
    return messages.draw_notices(canvas, scene, scene.layout.clear.top, captions)


class VersusHud(Hud):
    def __init__(
        self,
        world: World,
        style: Style,
        draw_score: DrawScore | None = None,
        announce: Announce = _draw_captions,
        parts: Sequence[ViewPart] = (),
    ) -> None:
        card, self._parts = partial(_draw_card, draw_score, parts), parts
        self.players = PlayerHuds(world, style, lay_out, card, bool(draw_score))
        self._announce = announce
        self._captions = Captions(_caption_of)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        self.players.observe(world, happened)
        if not happened:
            return
        self._captions.observe(self.players.scene(world), happened)
        if any(isinstance(event, RoundBegan) for event in happened):
            self.players.chains = [Chain() for _ in self.players.chains]
            self._captions.shown.clear()

    def pass_time(self, world: World) -> None:
        self.players.pass_time(world)

    def draw(self, context: DrawContext) -> None:
        players, canvas, fighters = self.players, context.overlay, context.world.state.fighters
        figures, everyone = _marked_bodies(context.world, context.position), range(len(fighters))
        scene = players.scene_with_panels(context.world, everyone, context.viewports, figures)
        # Announcements lie on top, but floating labels must know of them first.
        announcements = players.new_canvas()
        notices = [line for part in self._parts for line in part.notices(scene)]
        taken = self._announce(announcements, scene, notices + self._captions.lines(scene))
        taken += [rect for part in self._parts for rect in part.announce(announcements, scene)]
        notes = players.new_canvas()
        avoided = taken + [
            _draw_note(notes, scene, note) for part in self._parts for note in part.notes(scene)
        ]
        with players.labelled(canvas, scene, context.viewports, figures, avoided) as labels:
            _draw_markers(context, scene, figures, labels)
            for part in self._parts:
                part.draw_markers(context, scene, labels)
        for fighter in fighters:
            players.draw_seat(canvas, scene, fighter.index)
        canvas.extend(notes)
        is_fighting = state_of(context.world).phase == "combat"
        fading.extend(canvas, announcements, taken * is_fighting, scene.figures)
        crafting = (player for player in scene.layout.people if fighters[player].is_crafting)
        blur_behind(context, [players.panel_rect(scene, player) for player in crafting], 1.0)


def _draw_note(canvas: Canvas, scene: Scene, note: side_notes.Note) -> Rect:
    rect = side_notes.draw(own := Canvas(canvas.record_text), scene, note)
    fading.extend(canvas, own, [rect], scene.figures)
    return rect


def blur_behind(context: DrawContext, rects: Sequence[Rect], amount: float) -> None:
    """Blurs the field behind crafting panels. Small ones are dark enough to do without."""
    grade = context.frame.grade
    if SCREEN in rects:
        grade.flash = fade(_DIMMED if context.is_cheap else _BLURRED, amount)
    if rects and not context.is_cheap:
        grade.blur, grade.blur_rects = amount, rects


def _caption_of(scene: Scene, event: Event) -> Caption | None:
    standings = state_of(scene.world).standings
    match event:
        case _ if not scene.style.settings.captions:
            return None
        case events.Death(body, _, fell) if body < len(standings):
            key = "fell" if fell else "down" if standings[body].lives else "eliminated"
            return messages.player_caption(scene, f"hud.caption.{key}", body)
        case events.MagicEmptied(player) if player in scene.layout.people:
            return messages.player_caption(scene, "hud.caption.magic_empty", player)
    return None


def team_number(world: World, player: int) -> int:
    """1 for the first team, and so on; 0 if everyone fights alone."""
    chosen = setup_of(world).teams
    teams = sorted(set(chosen))
    return teams.index(chosen[player]) + 1 if len(teams) < len(chosen) else 0


def _draw_card(
    score: DrawScore | None, parts: Sequence[ViewPart], canvas: Canvas, scene: Scene, player: int
) -> None:
    world, standing = scene.world, state_of(scene.world).standings[player]
    card = scene.layout.seats[player].card
    is_alive = bool(world.bodies.at[player].traits & ALIVE)
    head = standing.rounds_won, standing.lives, is_alive
    scene.drawings.draw(
        canvas, ("head", player), head, lambda c: _draw_card_head(c, scene, player, score)
    )
    draw_vitals(canvas, scene, player, card)
    if not (is_alive or any(part.fills_card(world, player) for part in parts)):
        _respawn_timer(canvas, scene, player, parts_of(card))
    for part in parts:
        part.draw_on_card(canvas, scene, player)


def _draw_card_head(canvas: Canvas, scene: Scene, player: int, score: DrawScore | None) -> None:
    look, scale = scene.style.looks[player], scene.layout.scale
    card = scene.layout.seats[player].card
    is_alive = scene.world.bodies.at[player].traits & ALIVE
    color = look.identity.primary if is_alive else widgets.DIM
    widgets.plate(canvas, card, color)
    y, right = card.top + 8 + 8 * scale, card.right - PAD
    draw_tracks(canvas, scene, player, card)
    if score and scene.layout.shows_score:
        right = score(canvas, scene, player, (right, y), color)
    if team := team_number(scene.world, player):
        tag = scene.style.tr("hud.team_tag", number=team)
        team_color = scene.color_of(setup_of(scene.world).teams[player])
        right -= 4 + canvas.text(right - 4, y, tag, 10 * scale, team_color, "right", bold=True)
    draw_name(canvas, scene, player, right - 5, color)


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


def _marked_bodies(world: World, position: Callable[[int], Point]) -> list[MarkedBody]:
    return [
        MarkedBody(index, body.owner, position(index))
        for index in range(world.state.body_count)
        if (body := world.bodies.at[index]).traits & OWN_TRAITS == ALIVE
        and body.owner >= 0
        and body.kind == NOBODY
    ]


def _draw_markers(
    context: DrawContext, scene: Scene, figures: Sequence[MarkedBody], labels: Labels
) -> None:
    """Health bars and names above the fighters, and arrows to the opponents out of view."""
    canvas, pointer, usual = context.overlay, context.pointer, _name_opacity(scene)
    for viewport in context.viewports:
        zoom = viewport.pane.camera.zoom
        is_overview = not viewport.follows
        for figure in figures:
            if markers.is_hidden(scene, viewport, figure.body):
                continue
            x, y = viewport.pane.to_screen(*figure.at)
            look = scene.style.looks[figure.player]
            is_shown = viewport.shows((x, y))
            if not (is_clear := is_shown and not markers.is_under_panel(scene, (x, y))):
                _point_at(canvas, scene, viewport, figure)
            if is_shown and is_overview:
                widgets.emblem(canvas, x, y, 6, look.identity)
            elif is_shown and viewport.shows((x, top := y - motion_chain.headroom(zoom)), 4):
                labels.avoid(markers.health_bar(canvas, scene, figure.player, x, top))
                is_pointed_at = pointer and dist(pointer, (x, y)) < _HOVER_PX * zoom
                if (opacity := 1.0 if is_pointed_at else usual) and is_clear:
                    size, color = _name_size(scene), fade(look.identity.primary, opacity)
                    name = Label(x, top - 4 - size * 0.6, look.name, size, color)
                    labels.place(name, markers.room_for_label(viewport, (x, y)), downward=False)


def _name_size(scene: Scene) -> float:
    is_starting = state_of(scene.world).phase == "countdown"
    return max(12 * scene.layout.scale, _COUNTDOWN_NAME_SIZE * is_starting)


def _name_opacity(scene: Scene) -> float:
    state = state_of(scene.world)
    if scene.style.settings.always_show_names or state.phase == "countdown":
        return 1.0
    left = NAME_FRAMES - state.phase_frames if state.phase == "combat" else 0
    return min(1.0, max(0, left) / _NAME_FADE_FRAMES)


def _point_at(canvas: Canvas, scene: Scene, viewport: Viewport, figure: MarkedBody) -> None:
    """An arrow at the pane's edge, on the line from whom it follows to an opponent beyond."""
    teams = setup_of(scene.world).teams
    if len(viewport.follows) != 1 or teams[figure.player] == teams[viewport.follows[0]]:
        return
    identity = scene.style.looks[figure.player].identity
    if at := markers.edge_arrow(canvas, scene, viewport, figure.at, identity.primary):
        widgets.emblem(canvas, *at, 5.5, identity)
