"""Draws names and health bars in the field, and arrows to what lies off screen."""

from math import ceil, dist
from typing import Any, Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import HEIGHT, Point, Rect
from riftrune.modes.coop.view.crowd import rows_at
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import marching, roads
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Portal
from riftrune.modes.tavern.view import (
    creature_markers,
    fallen,
    items,
    player_card,
    portal_marks,
    top_bar,
)
from riftrune.modes.tavern.view.assaults import mortars
from riftrune.modes.tavern.view.signs import Signs
from riftrune.modes.tavern.view.special_rooms import signs
from riftrune.modes.tavern.view.stage import floor_of
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import icons, markers, motion_chain, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.text.numbers import abbreviated
from riftrune.presentation.view import DrawContext
from riftrune.sim import status_sets
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import ALIVE, HUNTING, NOBODY
from riftrune.sim.units import ONE, PX

_NAMED: Final = 3  # of the creatures: targets first, and then the nearest that hunt
_WITH_EFFECTS: Final = 5
_CROWD: Final = 14  # among more creatures, only the targets have a name and icons
_STRAGGLERS: Final = 5
_MOST_STEPS: Final = 6
_ARROW_PX: Final = 18
_ABOVE_MIDDLE_PX: Final = 40  # clear of the panel that lies where four panes meet
_READING_PX: Final = 150  # from a ground item to whoever can read its name
_NAME_RISE_PX: Final = 19


def draw_nameplates(
    seen: Any, context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels
) -> None:
    """`seen` are the rows of the creatures in the picture."""
    signs.draw_sign(context.overlay, scene, viewport, labels)
    _Nameplates(context, scene, viewport, labels).draw(seen)


class _Nameplates:
    """Draws the nameplates and arrows of one pane, for one frame."""

    def __init__(
        self, context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels
    ) -> None:
        self._canvas, self._scene, self._viewport = context.overlay, scene, viewport
        self._position, self._labels = context.position, labels
        self._world, self._floor = scene.world, floor_of(scene.world, viewport)
        self._state = tavern_of(scene.world).state
        self._signs = Signs(context.overlay, scene, viewport, labels)

    def draw(self, seen: Any) -> None:
        self._mark_party()
        if self._floor == floors.LAND:
            self._mark_land()
        else:
            self._mark_floor(self._state.portals[self._floor - 1])
        self._mark_boss()
        fallen.draw_markers(
            self._canvas, self._scene, self._viewport, self._floor, self._labels, self._arrow
        )
        if self._viewport.follows:
            self._name_creatures(seen[self._world.ai_rows.array["floor"][seen] == self._floor])
            self._name_loot()

    def _arrow(self, goal: Point, icon: str, color: Color | None = None) -> Point | None:
        viewport, color = self._viewport, color or self._scene.icons[icon].color
        if not viewport.follows or markers.is_in_view(self._scene, viewport, goal):
            return None
        arrow = Canvas()
        for step in range(_MOST_STEPS):  # inwards, until it covers no text and no other arrow
            arrow.clear()
            at = markers.edge_arrow(arrow, self._scene, viewport, goal, color, step * _ARROW_PX)
            if not at or self._labels.is_free(place := Rect(at[0] - 14, at[1] - 14, 28, 28)):
                break
        if at:
            self._labels.avoid(place)
            self._canvas.extend(arrow)
        if at and icon:
            icons.draw(self._canvas, *at, 18, self._scene.icons[icon])
        return at

    def _label(
        self, at: Point, text: str, color: Color, size: float = 11, downward: bool = False
    ) -> None:
        x, y = at
        if self._viewport.shows(at, 10):
            size *= self._scene.layout.scale
            label = Label(x, y - size * 0.6, text, size, color)
            self._labels.place(label, markers.room_for_label(self._viewport, at), downward)

    def _mark_party(self) -> None:
        scene, pane = self._scene, self._viewport.pane
        shows_names = scene.style.settings.always_show_names or self._state.phase == "countdown"
        for player in floors.heroes_on(self._world, self._floor):
            look, (x, y) = scene.style.looks[player], pane.to_screen(*self._position(player))
            top = y - motion_chain.headroom(pane.camera.zoom) - 4
            if at := self._arrow(self._position(player), "", look.identity.primary):
                widgets.emblem(self._canvas, *at, 5.5, look.identity)
            elif self._viewport.shows((x, top), 4):
                bar = markers.health_bar(self._canvas, scene, player, x, top)
                self._labels.avoid(bar)
                shield = self._world.bodies.at[player].shield
                full = sheet_of(self._world, player).value("shield")
                color = self._scene.icons["shield"].color
                track = Rect(x - 15, top - 5, 30, 2)
                widgets.bar(self._canvas, track, shield / max(1, full), color)
                if len(self._state.present) > 1 and shows_names:
                    self._label((x, top - 4), look.name, look.identity.primary)

    def _mark_boss(self) -> None:
        """The bar at the top has room for one, and for none above four panes.

        The others lie at the foot of their panes.
        """
        world, follows = self._world, self._viewport.follows
        left, top, width, height = self._viewport.clear
        for boss in top_bar.bosses_met(world, follows):
            self._arrow(self._position(boss.body), "enemies")
            is_quarter = self._viewport.pane.rect.height < HEIGHT
            people = self._scene.layout.people or follows
            if is_quarter or boss not in top_bar.bosses_met(world, people):
                y = top + height - (_ABOVE_MIDDLE_PX if is_quarter else 16)
                name = self._scene.style.tr.name("boss", boss.boss_id)
                self._plate((left + width / 2, y), boss.body, "enemies", name)

    def _mark_land(self) -> None:
        world, state = self._world, self._state
        self._arrow(self._position(state.tavern), "structure.tavern")
        tavern = world.bodies.at[state.tavern]
        if tavern.traits & ALIVE and tavern.hp < tavern.max_hp:
            self._plate_above(
                self._position(state.tavern), 150, state.tavern, "structure.tavern", ""
            )
        for portal in state.portals:
            if portal.stage != "gone":
                self._mark_portal(portal)
        # One arrow serves the mortars of one road.
        for x, y in {roads.nearest(world, at): at for at in mortars.places(world)}.values():
            self._arrow((x / PX, y / PX), mortars.ICON)
        if state.phase == "invasion" or state.assaults.raid:
            rows = ai_states.creatures_on(world, floors.LAND)
            rows = rows[world.ai_rows.array["attacks_structures"][rows] != 0]
            rows = rows[~marching.mortar_kinds(world.catalog)[world.bodies.array["kind"][rows]]]
            for row in rows[: _STRAGGLERS if len(rows) <= _STRAGGLERS else 1].tolist():
                self._arrow(self._position(row), "enemies")

    def _mark_portal(self, portal: Portal) -> None:
        catalog, at = self._world.catalog, (portal.at[0] / PX, portal.at[1] / PX)
        color = portal_marks.color_of(catalog, portal)
        if self._state.phase != "invasion" and (edge := self._arrow(at, "", color)):
            portal_marks.draw_chip(self._canvas, edge, 19, catalog, portal)
        x, y = self._viewport.pane.to_screen(at[0], at[1] - 90 * portal_marks.scale_of(portal))
        if self._viewport.shows((x, y), 40):
            icon = "structure.red_portal" if portal.is_red else "structure.portal"
            self._plate((x, y), portal.body, icon, "")
            if self._state.phase != "invasion":
                self._signs.draw_portal(portal, (x, y - 8))

    def _mark_floor(self, portal: Portal) -> None:
        self._signs.draw_floor(portal)
        if ways := portal.exits:
            for at, icon in (ways.home, "structure.tavern"), (ways.stairs, "stairs_down"):
                if at:
                    self._arrow((at[0] / PX, at[1] / PX), icon)

    def _plate_above(self, at: Point, rise: float, row: int, icon: str, name: str) -> None:
        spot = self._viewport.pane.to_screen(at[0], at[1] - rise)
        if self._viewport.shows(spot, 40):
            self._plate(spot, row, icon, name)

    def _plate(self, at: Point, row: int, icon: str, name: str) -> None:
        """The nameplate of a structure or a boss. `row` is NOBODY for an open portal."""
        (x, y), color = at, self._scene.icons[icon].color
        if row != NOBODY:
            body = self._world.bodies.at[row]
            self._canvas.box(x, y, 76, 9, widgets.PLATE, fade(color, 0.5), 1, corner=2)
            track = Rect(x - 36, y - 2.5, 72, 5)
            widgets.bar(self._canvas, track, widgets.health_share(body), color)
            self._labels.avoid(Rect(x - 38, y - 4.5, 76, 9))
        if name:
            self._label((x, y - 7), name, widgets.paler(color, 0.4), 12)

    def _name_creatures(self, rows: Any) -> None:
        if not len(rows):
            return
        world, follows = self._world, self._viewport.follows
        hero, bodies = world.bodies.at[follows[0]], rows_at(world.bodies, rows)
        order = np.hypot(bodies["x"] - hero.x, bodies["y"] - hero.y).argsort()
        rows = rows[order]
        locked = {world.state.fighters[player].target for player in follows}
        targets = [row for row in rows.tolist() if row in locked]
        is_crowd = len(rows) > _CROWD
        holders = rows[status_sets.holders(bodies)[order]][:_WITH_EFFECTS].tolist()
        for row in targets if is_crowd else holders:
            x, y = self._head(row)
            for index, name in enumerate(
                player_card.effects_of(world, row) * self._viewport.shows((x, y), 30)
            ):
                at = x + 15 * self._viewport.pane.camera.zoom + 8 + 14 * index, y
                self._canvas.disc(*at, 7.5, widgets.PLATE)
                icons.draw(self._canvas, *at, 12, self._scene.icons[f"status.{name}"])
        hunting = rows[world.ai_rows.array["behaviour"][rows] == HUNTING]
        hunters = [] if is_crowd else hunting[:_NAMED].tolist()
        one_of_each = {world.bodies.at[row].kind: row for row in (*hunters[::-1], *targets)}
        for row in list(dict.fromkeys([*targets[:2], *one_of_each.values()]))[:_NAMED]:
            body, (x, y) = world.bodies.at[row], self._position(row)
            # Beneath it, because numbers rise from its head.
            x, y = self._viewport.pane.to_screen(x, y + body.radius / PX * 1.3 + 8)
            y += 12 * self._scene.layout.scale
            if y > self._viewport.clear.bottom:  # the hotbar lies there
                continue
            name = self._scene.style.tr.name("enemy", world.catalog.creatures[body.kind].id)
            if row in targets:
                hp = abbreviated(self._scene.style.tr, ceil(body.hp / ONE))
                self._label((x, y), f"{name} {hp}", palette.TEXT, 11, downward=True)
            else:
                self._label((x, y), name, palette.TEXT_SECONDARY, 10, downward=True)

    def _head(self, row: int) -> Point:
        (x, y), radius = self._position(row), self._world.bodies.at[row].radius
        return self._viewport.pane.to_screen(x, y - creature_markers.headroom(radius))

    def _name_loot(self) -> None:
        spots = [self._position(player) for player in self._viewport.follows]
        area = self._viewport.pane.area(_NAME_RISE_PX)
        for loot in items.visible_loot(self._world, self._viewport.follows, self._floor, area):
            x, y = loot.x / PX, loot.y / PX
            if any(dist((x, y), spot) < _READING_PX for spot in spots):
                name = items.name_of(self._scene.style.tr, loot.item)
                color = items.icon_of(self._world.catalog, loot.item.id).color
                self._label(self._viewport.pane.to_screen(x, y - _NAME_RISE_PX), name, color, 10)
