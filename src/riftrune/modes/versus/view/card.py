"""A player's card in a fight between players: name, team, vitals and the respawn timer."""

from collections.abc import Callable
from math import ceil

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.presentation.hud import primitives
from riftrune.presentation.hud.card import PAD, Parts, draw_tracks, draw_vitals, parts_of
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS
from riftrune.sim.world import World

DrawScore = Callable[[Canvas, Scene, int, Point, Color], float]
"""Draws a player's score to the left of a point in their card's top row. Returns its left edge."""


def team_number(world: World, player: int) -> int:
    """1 for the first team, and so on; 0 if everyone fights alone."""
    chosen = setup_of(world).teams
    teams = sorted(set(chosen))
    return teams.index(chosen[player]) + 1 if len(teams) < len(chosen) else 0


def draw(canvas: Canvas, scene: Scene, player: int, ghost: float, score: DrawScore | None) -> None:
    world, standing = scene.world, state_of(scene.world).standings[player]
    card = scene.layout.seats[player].card
    is_alive = bool(world.bodies.at[player].traits & ALIVE)
    head = standing.rounds_won, standing.lives, is_alive
    canvas.extend(
        scene.drawings.get(("head", player), head, lambda c: _head(c, scene, player, score))
    )
    draw_vitals(canvas, scene, player, card, ghost)
    if not is_alive:
        _respawn_timer(canvas, scene, player, parts_of(card))


def _head(canvas: Canvas, scene: Scene, player: int, score: DrawScore | None) -> None:
    look, scale = scene.style.looks[player], scene.layout.scale
    card = scene.layout.seats[player].card
    is_alive = scene.world.bodies.at[player].traits & ALIVE
    color = look.identity.primary if is_alive else primitives.DIM
    primitives.plate(canvas, card, color)
    y, right = card.top + 8 + 8 * scale, card.left + card.width - PAD
    draw_tracks(canvas, scene, player, card)
    if score:
        right = score(canvas, scene, player, (right, y), color)
    if team := team_number(scene.world, player):
        tag = scene.style.tr("hud.team_tag", number=team)
        team_color = scene.color_of(setup_of(scene.world).teams[player])
        right -= 4 + canvas.text(right - 4, y, tag, 10 * scale, team_color, "right", bold=True)
    left = card.left + PAD + 18
    primitives.write(canvas, left, y, look.name, 13 * scale, right - left - 5, color, bold=True)


def _respawn_timer(canvas: Canvas, scene: Scene, player: int, parts: Parts) -> None:
    tr, card = scene.style.tr, scene.layout.seats[player].card
    frames = state_of(scene.world).standings[player].respawn_tick - scene.world.state.tick
    if frames > 0 and state_of(scene.world).phase == "combat":
        text, color = tr("hud.respawn", seconds=ceil(frames / FPS)), scene.color_of(player)
    else:
        text, color = tr("hud.out"), primitives.DIM
    at = card.left + card.width / 2, parts.slots.top + parts.slots.height / 2
    primitives.write(
        canvas, *at, text, 14 * scene.layout.scale, card.width - 2 * PAD, color, "center", True
    )
