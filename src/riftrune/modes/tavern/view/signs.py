"""Draws the signs of portals and exits, and the line that says which floor a pane shows."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.tavern.rules import floors, levels
from riftrune.modes.tavern.rules.assaults import raids
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals import exits, growth, recall, variety
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH, rift_of
from riftrune.modes.tavern.rules.state import Exits, Portal
from riftrune.modes.tavern.view import portal_marks, top_bar
from riftrune.modes.tavern.view.exits import HOME
from riftrune.presentation import palette
from riftrune.presentation.cameras.framing import clamp
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.text.numbers import abbreviated, format_clock
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.units import FPS, PX, TILE

READING_GAP: Final = 8 * TILE  # from a portal, within which its sign has words
CALM_FRAMES: Final = 6 * FPS  # after the last hit on a portal, until its sign has words again
HURRY_SECONDS: Final = 30  # of a timed floor

_CARD_PX: Final = 264
_ASIDE_PX: Final = 90  # of an exit's card, which leaves the middle to the hero's prompts
_PORTAL_PX: Final = 64
_TEXT: Final = 11.5
_RISK: Final = widgets.paler(palette.DANGER, 0.35)


class Line(NamedTuple):
    icon: str
    text: str
    color: Color = palette.TEXT


class Signs:
    """Those of one pane, for one frame."""

    def __init__(self, canvas: Canvas, scene: Scene, viewport: Viewport, labels: Labels) -> None:
        self._canvas, self._scene, self._viewport, self._labels = canvas, scene, viewport, labels
        self._world, self._state = scene.world, tavern_of(scene.world).state
        self._tr, self._scale = scene.style.tr, scene.layout.scale

    def draw_portal(self, portal: Portal, foot: Point) -> None:
        """Above `foot`. A hero who is near, and is not attacking it, can read the details."""
        catalog, tr = self._world.catalog, self._tr
        name, color = tr.name("haunt", portal.theme), portal_marks.color_of(catalog, portal)
        if portal.is_red:
            name += " " + top_bar.strength_text(tr, top_bar.red_strength(self._world))
        elif portal.depth > 1:
            name += f" · {portal.depth}/{MOST_DEPTH}"
        is_calm = self._state.phase == "wave" and not self._is_attacked(portal)
        lines = self._portal_lines(portal) if is_calm and self._is_near(portal.at) else []
        danger = 0 if portal.is_red else growth.danger_of(portal, portal.depth)
        foot, rise = self._beside(portal) if lines else (foot, 1.0)
        if (rect := self._card(foot, name, color, danger, lines, 30, rise)) and not portal.is_red:
            size, y = 26 + 6 * self._scale, rect.top + 16 * self._scale
            icons.medallion(
                self._canvas, rect.left + 18, y, size, portal_marks.main_icon(catalog, portal)
            )
            if twist := portal_marks.twist_icon(catalog, portal):
                icons.medallion(self._canvas, rect.right - 18, y, size, twist)

    def draw_floor(self, portal: Portal) -> None:
        """What a pane shows of the dungeon that it is in."""
        if not self._viewport.follows:
            return
        self._draw_depth(portal)
        if portal.exits and portal.exits.frames > exits.OPENING_FRAMES // 2:
            self._draw_exits(portal, portal.exits)
        for player in self._viewport.follows:
            body = self._world.bodies.at[player]
            is_at_stairs = (
                portal.dungeon
                and portal.depth > 1
                and (distance_between(portal.dungeon.stairs, (body.x, body.y)) < 2 * TILE)
            )
            if self._state.seats[player].recall_frames or is_at_stairs:
                self._warn_of_leaving(portal, player)

    def _beside(self, portal: Portal) -> tuple[Point, float]:
        """A card's foot and rise: on the far side from the tavern, or else above or below."""
        pane, clear = self._viewport.pane, self._viewport.clear
        x, y = pane.to_screen(portal.at[0] / PX, portal.at[1] / PX)
        gap = _PORTAL_PX * portal_marks.scale_of(portal) * pane.camera.zoom
        side = 1 if portal.at[0] > self._world.state.floors[floors.LAND].centre[0] else -1
        if clear.left < x + side * (gap + _CARD_PX) < clear.right:
            return (x + side * (gap + _CARD_PX / 2), y), 0.5
        return ((x, y + gap), 0.0) if y < clear.centre[1] else ((x, y - 1.6 * gap), 1.0)

    def _is_attacked(self, portal: Portal) -> bool:
        if portal.stage != "sealed" or not portal.defender_waves:
            return False
        return self._world.state.tick < self._world.bodies.at[portal.body].hurt_tick + CALM_FRAMES

    def _is_near(self, at: Vector) -> bool:
        bodies = (self._world.bodies.at[player] for player in self._viewport.follows)
        return any(distance_between(at, (body.x, body.y)) < READING_GAP for body in bodies)

    def _portal_lines(self, portal: Portal) -> list[Line]:
        tr, catalog = self._tr, self._world.catalog
        boss, xp = self._boss_line(portal.theme), self._xp_line(portal, portal.depth)
        if portal.is_red:
            key = "portal.red.campaign" if self._state.campaign else "portal.red.endless"
            strength = top_bar.red_strength(self._world)
            text = tr("portal.red.strength", strength=top_bar.strength_text(tr, strength))
            risk = Line("warning", text, top_bar.strength_color(strength))
            return [boss, xp, Line("enemies", tr(key)), risk]
        lines = [boss, xp, self._reward_line(portal, portal.depth)]
        if portal.twist:
            text = f"{tr.name('twist', portal.twist)}: {tr.name('about_twist', portal.twist)}"
            lines.append(Line(f"twist.{portal.twist}", text))
        if portal.growth:
            percent = portal.growth * rift_of(catalog).growth_percent
            lines.append(Line("warning", tr("portal.grown", percent=percent), _RISK))
        return lines

    def _boss_line(self, theme: str) -> Line:
        return Line("lair", self._tr.name("boss", self._world.catalog[THEMES][theme].boss))

    def _threat_line(self) -> Line:
        """What comes for the tavern next, and when."""
        tr, state = self._tr, self._state
        raid = raids.frames_until_next(self._world, state)
        if state.phase != "wave" or raid == 0:
            return Line("structure.tavern", tr("exit.attacked"), _RISK)
        clock = format_clock(ceil((raid or state.frames_left) / FPS))
        text = tr("exit.raid" if raid else "exit.invasion", time=clock)
        return Line("structure.tavern", text, _RISK)

    def _xp_line(self, portal: Portal, depth: int) -> Line:
        xp = levels.floor_xp(self._world.catalog, self._state, portal, depth)
        cost = levels.level_cost(self._state.level)
        if self._state.campaign:  # its top bar has no figures
            return Line("xp", self._tr("portal.xp_share", percent=100 * xp // cost))
        key = "portal.xp_level" if self._state.xp + xp >= cost else "tavern_hud.gain"
        return Line("xp", self._tr(key, xp=abbreviated(self._tr, xp)))

    def _reward_line(self, portal: Portal, depth: int) -> Line:
        rift = rift_of(self._world.catalog)
        amounts = {
            "gold": rift.reward_gold * depth,
            "xp": rift.reward_xp_percent,
            "repair": rift.reward_repair_percent,
        }
        text = self._tr(f"portal.reward.{portal.reward}", amount=amounts.get(portal.reward, 0))
        return Line(f"reward_{portal.reward}", text)

    def _draw_exits(self, portal: Portal, ways: Exits) -> None:
        tr, follows = self._tr, self._viewport.follows
        carried = sum(gold.carried(self._world, player) for player in follows)
        seconds, below = ceil(portal.closing_frames / FPS), portal.depth + 1
        home = [Line("reward_gold", tr("exit.banks", gold=carried))]
        if ways.stairs:
            home.append(Line("structure.portal", tr("exit.closes")))
            home.append(Line("warning", tr("exit.forgoes"), _RISK))
        home.append(Line("cooldown", tr("exit.by_itself", seconds=seconds), palette.TEXT_SECONDARY))
        self._exit_card(ways, ways.home, tr("exit.home"), HOME, 0, home)
        if not ways.stairs:
            return
        percent = growth.strength_percent(self._world.catalog, portal, below) - 100
        down = [
            self._boss_line(variety.theme_below(self._world.catalog, self._state, portal)),
            self._xp_line(portal, below),
            self._reward_line(portal, below),
            Line("enemies", tr("exit.stronger", percent=percent), _RISK),
            Line("warning", tr("exit.unbanked", gold=carried), _RISK),
            self._threat_line(),
        ]
        if any(exits.is_descending(ways, player) for player in follows):
            down[3:] = [Line("cooldown", tr("exit.waiting", seconds=seconds), palette.COMBO_ACTIVE)]
        title, color = tr("exit.down", depth=below), self._scene.icons["stairs_down"].color
        self._exit_card(ways, ways.stairs, title, color, growth.danger_of(portal, below), down)

    def _exit_card(
        self, ways: Exits, at: Vector, title: str, color: Color, danger: int, lines: Sequence[Line]
    ) -> None:
        """Beneath the exit, since banners take the room above. A narrow pane has the nearer's."""
        body = self._world.bodies.at[self._viewport.follows[0]]
        places = (each for each in (ways.home, ways.stairs) if each)
        is_nearer = at == min(places, key=lambda each: distance_between(each, (body.x, body.y)))
        aside = _ASIDE_PX * (-1 if at == ways.home else 1)
        head = self._viewport.pane.to_screen(at[0] / PX + aside, at[1] / PX + 50)
        is_wide = self._viewport.clear.width > 2 * _CARD_PX + 40
        if self._viewport.shows(head, -_CARD_PX / 2) and (is_nearer or is_wide):
            self._card(head, title, color, danger, lines, rise=0)

    def _draw_depth(self, portal: Portal) -> None:
        """In Endless, a first floor without a twist needs no line."""
        seconds, clear = ceil(portal.limit_frames / FPS), self._viewport.clear
        if portal.stage != "open" or not (portal.twist or portal.depth > 1 or self._state.campaign):
            return
        parts = [self._tr("portal.floor", depth=portal.depth, most=MOST_DEPTH)] * (
            not portal.is_red
        )
        if self._state.campaign:
            percent = levels.earned_percent(self._world.catalog, self._state, portal)
            parts.append(self._tr("portal.xp_earned", percent=percent))
        parts += [self._tr.name("twist", portal.twist)] if portal.twist else []
        parts += [format_clock(seconds)] if seconds else []
        icon = self._scene.icons[f"twist.{portal.twist}" if portal.twist else "stairs_down"]
        text, size = " · ".join(parts), (15 if seconds else 12) * self._scale
        width, height = min(clear.width - 8, text_width(text, size) + size + 26), size + 10
        wanted = Rect(clear.left + (clear.width - width) / 2, clear.top + 12, width, height)
        if rect := self._labels.claim(wanted, clear, downward=True):
            y, is_late = rect.top + height / 2, 0 < seconds <= HURRY_SECONDS
            color = palette.HP_CRITICAL if is_late else palette.TEXT
            widgets.capsule(self._canvas, rect)
            icons.draw(self._canvas, rect.left + 10 + size / 2, y, size, icon)
            widgets.write(
                self._canvas,
                rect.left + size + 16,
                y,
                text,
                size,
                width - size - 26,
                color,
                bold=True,
            )

    def _warn_of_leaving(self, portal: Portal, player: int) -> None:
        is_costly = portal.stage == "open" and recall.is_last_on_floor(self._world, player)
        key = "recall.free" if not is_costly else "recall.red" if portal.is_red else "recall.loses"
        body = self._world.bodies.at[player]
        x, y = self._viewport.pane.to_screen(body.x / PX, body.y / PX + 58)
        label = Label(x, y, self._tr(key), 12 * self._scale, _RISK if is_costly else HOME)
        self._labels.place(label, self._viewport.clear, downward=True)

    def _card(
        self,
        foot: Point,
        title: str,
        color: Color,
        danger: int,
        lines: Sequence[Line],
        margin: float = 0,
        rise: float = 1,
        is_small: bool = False,
    ) -> Rect | None:
        """Returns its place, if there is one.

        `margin` is kept free on both sides of the title, and the share `rise` lies above `foot`.
        """
        canvas, scale, clear = self._canvas, self._scale, self._viewport.clear
        size, head = (
            _TEXT * (min(1.0, scale) if is_small else scale),
            (32 if danger else 24) * scale,
        )
        width = (
            _CARD_PX if lines else min(_CARD_PX, text_width(title, 13 * scale) + 2 * margin + 24)
        )
        rows = [widgets.wrapped(line.text, size, width - size - 26) for line in lines]
        height = head + sum(len(texts) * size * 1.25 + 3 for texts in rows) + 6 * bool(lines)
        left = clamp(foot[0] - width / 2, clear.left + 2, clear.right - width - 2)
        top = clamp(foot[1] - height * rise, clear.top + 2, clear.bottom - height)
        if not (
            rect := self._labels.claim(Rect(left, top, width, height), clear, downward=not rise)
        ):
            kept = [] if is_small else lines  # smaller words first, and then none
            return (
                self._card(foot, title, color, danger, kept, margin, rise, True) if lines else None
            )
        x, y, ink = left + width / 2, rect.top + head + 3, widgets.paler(color, 0.4)
        widgets.plate(canvas, rect, color, widgets.PLATE)
        room = width - 2 * margin - 16
        widgets.write(
            canvas, x, rect.top + 12 * scale, title, 13 * scale, room, ink, "center", True
        )
        portal_marks.draw_danger(canvas, x, rect.top + 25 * scale, 4.2 * scale, danger)
        for line, texts in zip(lines, rows, strict=True):
            icons.draw(
                canvas, left + 9 + size / 2, y + size * 0.6, size, self._scene.icons[line.icon]
            )
            for text in texts:
                canvas.text(left + size + 17, y + size * 0.6, text, size, line.color)
                y += size * 1.25
            y += 3
        return rect
