"""Draws a floor's devices. It reads only the world, so rollbacks and seeks need nothing of it."""

from cmath import rect
from math import atan2, pi, tau
from typing import Final

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive
from riftrune.presentation.devices.looks import device_color
from riftrune.presentation.devices.painters import BELT_PITCH_PX, PAINTERS, Pose, Site
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.strokes import TILE_PX, floor_rect, noise
from riftrune.sim import spatial
from riftrune.sim.definitions.devices import (
    Bumper,
    Conveyor,
    Platform,
    Teleporter,
    TurningBridge,
    Wind,
)
from riftrune.sim.devices import currents, fixtures
from riftrune.sim.devices.plan import Group, plan_of
from riftrune.sim.rows import ABYSS, NOBODY
from riftrune.sim.units import PX
from riftrune.sim.world import World

_LOOP_FRAMES: Final = 48
_STREAKS: Final = 90  # of a gust


class DeviceRenderer:
    def __init__(self, world: World, colors: FloorColors) -> None:
        self._plan, self._colors = plan_of(world), colors
        self._indices = {group: np.array(list(group.tiles)) for group in self._plan.groups}
        # Each group's tiles at the last look, the sites that follow from them, and its pictures.
        self._seen: dict[Group, tuple[object, list[Site], dict[Pose, Canvas]]] = {}

    def paint(self, canvas: Canvas, world: World, between: float) -> None:
        for group in self._plan.groups:
            pose = self._pose_of(world, group, between)
            if isinstance(group.device, TurningBridge):
                _paint_bridge(canvas, world, group, pose)
                continue
            canvas.extend(self._picture_of(world, group, pose))
            if isinstance(group.device, Wind) and pose.stage != "rest":
                _paint_gust(canvas, world, group, pose, world.state.tick + between)

    def _picture_of(self, world: World, group: Group, pose: Pose) -> Canvas:
        tiles = world.tiles.words[self._indices[group]].tobytes(), group.time_in(world)[0] % 2
        if group not in self._seen or self._seen[group][0] != tiles:
            self._seen[group] = tiles, self._sites_of(world, group), {}
        _, sites, pictures = self._seen[group]
        if pose not in pictures:
            pictures[pose] = picture = Canvas()
            for site in sites:
                PAINTERS[type(group.device)](picture, group.device, site, pose)
        return pictures[pose]

    def _sites_of(self, world: World, group: Group) -> list[Site]:
        shut = [
            one.tile
            for one in self._plan.fixtures
            if one.group is group and not fixtures.is_working(world, one)
        ]
        sites = []
        for index in group.tiles:
            tile, (x, y) = world.tiles.at[index], spatial.centre_of(world, index)
            comes_back = isinstance(group.device, Platform) and not tile.flags & ABYSS
            if comes_back or group.is_held_at(world, index):
                dx, dy = group.way_at(world, index)
                is_jammed = index in shut or not group.works_at(world, index)
                sites.append(Site(x / PX, y / PX, atan2(dy, dx), is_jammed, tile.block != NOBODY))
        return sites

    def _pose_of(self, world: World, group: Group, between: float) -> Pose:
        """In steps, so that a picture serves for several frames and again in the next cycle."""
        device, stage, progress, loop = group.device, group.stage_in(world), 0.0, 0.0
        frame, clock = group.time_in(world)[1], world.state.tick + between
        if isinstance(device, TurningBridge):
            frame_step, moment = 0.01, frame + between
        else:
            frame_step, moment = 4, frame
        if stage == "warning":
            progress = (moment - group.warning_from) // frame_step * frame_step
            progress /= device.warning_frames
        elif stage == "active":
            progress = (moment - group.active_from) // frame_step * frame_step
            progress /= device.active_frames
        if isinstance(device, Conveyor):
            loop = int(clock * device.speed / PX) % BELT_PITCH_PX / BELT_PITCH_PX
        elif isinstance(device, Teleporter | Bumper):
            loop = int(clock) % _LOOP_FRAMES / _LOOP_FRAMES
        color = device_color(world.catalog, device, group.link)
        return Pose(stage, progress, loop, color, self._colors, group.link)


def _paint_bridge(canvas: Canvas, world: World, group: Group, pose: Pose) -> None:
    """Its deck at its true angle, and arrows where its ends will go."""
    hub = complex(*group.centre) / PX
    angle = (group.time_in(world)[0] + pose.progress * (pose.stage == "active")) * pi / 2
    arms = [complex(*spatial.centre_of(world, index)) / PX - hub for index in group.tiles]
    reach = max(map(abs, arms)) - TILE_PX / 2
    light = additive(pose.color, 0.14 if pose.stage == "rest" else 0.6)
    for arrow in range(24):
        turn = arrow * tau / 24 + angle
        at = hub + rect(reach, turn)
        canvas.kite(at.real, at.imag, 10, -5, 16, light, angle=turn + pi / 2)
    for arm in arms:
        at = hub + arm * rect(1, angle)
        if not spatial.flags_at(world, int(at.real * PX), int(at.imag * PX)) & ABYSS:
            site = Site(at.real, at.imag, angle, False, False)
            PAINTERS[TurningBridge](canvas, group.device, site, pose)
    canvas.star(hub.real, hub.imag, 22, 16, 10, CLEAR, additive(pose.color, 0.7), 2, angle=angle)


def _paint_gust(canvas: Canvas, world: World, group: Group, pose: Pose, clock: float) -> None:
    """Arrows while it warns, and streaks while it blows."""
    area, (dx, dy) = floor_rect(world.state.floors[0]), currents.wind_way(world, group)
    angle = atan2(dy, dx)
    way, is_blowing = rect(1, angle), pose.stage == "active"
    strength = min(1.0, 6 * (1 - pose.progress)) if is_blowing else 0.3 + 0.7 * pose.progress
    for streak in range(_STREAKS if is_blowing else _STREAKS // 2):
        flown = way * clock * ((11 + 4 * noise(streak)) if is_blowing else 1.5)
        x = area.left + (noise(streak * 3 + 1) * 9973 + flown.real) % area.width
        y = area.top + (noise(streak * 3 + 2) * 9973 + flown.imag) % area.height
        light = additive(pose.color, 0.45 * strength)
        if is_blowing:
            canvas.line(x, y, x - 90 * way.real, y - 90 * way.imag, light, 2, end_color=CLEAR)
        else:
            canvas.kite(x, y, 13, -7, 20, light, angle=angle)
