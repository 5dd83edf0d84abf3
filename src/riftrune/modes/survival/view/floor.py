"""What is seen, heard and read of the floor's rules, and of falls."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from riftrune.engine.audio.commands import Speaker
from riftrune.engine.render import sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, fade
from riftrune.engine.render.frame import Point, Sprites
from riftrune.modes.coop.view.cues import RISING
from riftrune.modes.coop.view.messages import HINT_FRAMES
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.floor import floor_rules
from riftrune.modes.survival.rules.floor import state as floor
from riftrune.modes.survival.rules.floor.definitions import FLOOR_RULES
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.presentation import palette
from riftrune.presentation.drawings.emitter import emitter_of
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.feedback import Feedback, Jolt
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Caption, player_caption
from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.presentation.strokes import pale
from riftrune.presentation.text.numbers import abbreviated
from riftrune.sim import events
from riftrune.sim.units import FPS, ONE, PX
from riftrune.sim.world import World

ROAR_FROM: Final = 25  # falls in a streak
FULL_ROAR: Final = 700

_DANGER_FRAMES: Final = FPS  # for which a patch that harms is marked like an enemy's attack
_PUSH_A_STEP, _MOST_PUSH = 0.045, 0.16  # of the camera, as a streak of falls grows
_GLOOM: Final = 0.62
_GLOOM_FADE_FRAMES: Final = 90
_FAINTEST: Final = 0.22  # of an enemy out of sight


def paint_patches(
    beneath: Canvas, above: Canvas, vfx: CoopVfxSystem, world: World, between: float
) -> None:
    """An attack's `shadow` and `windup` show the warning, and its `field` the pulses."""
    low, high = [], []
    for patch in survival_of(world).state.floor.patches:
        rule, shape = world.catalog[FLOOR_RULES][patch.rule], patch.shape
        if not vfx.sees(shape.x / PX, shape.y / PX, (shape.radius + shape.length) / PX):
            continue
        look = vfx.looks.of(world.catalog.move_number[rule.attack])
        color = look.color or palette.NEUTRAL
        emitter = emitter_of(shape, color, pale(color), (shape.x + shape.y) % 9973)
        age = patch.age_frames + between
        if patch.pulsed:
            high += [look.field.instance(emitter, -age, FPS)] if look.field else []
            continue
        frames = patch.age_frames + patch.frames_left + 1
        low += [look.shadow.instance(emitter, -age, frames)] if look.shadow else []
        high += [look.windup.instance(emitter, -age, frames)] if look.windup else []
        if not (look.shadow or look.windup):
            high.append(vfx.drawings["telegraph"].instance(emitter, -age, frames))
        if rule.harm and (shown := _DANGER_FRAMES - patch.frames_left + between) > 0:
            high.append(vfx.drawings["warning"].instance(emitter, -shown, _DANGER_FRAMES + 1))
    for canvas, instances in ((beneath, low), (above, high)):
        if instances:
            vfx.drawings.paint(canvas, instances, 0)


class Gloom:
    """Darkens the ground, and the enemies beyond a rule's `sight`. Shots and warnings stay lit."""

    def __init__(self) -> None:
        self._share, self._sight_px = 0.0, 1.0

    def observe(self, world: World) -> None:
        state = survival_of(world).state
        rules = floor_rules.in_force(world.catalog, state)
        sights = [rule.sight / PX for rule in rules if rule.sight]
        is_dark = bool(sights) and state.phase in ("wave", "clearing")
        self._sight_px = min(sights, default=self._sight_px)
        step = (1 if is_dark else -1) / _GLOOM_FADE_FRAMES
        self._share = min(1.0, max(0.0, self._share + step))

    def paint(self, canvas: Canvas, vfx: CoopVfxSystem) -> None:
        if self._share:
            left, top = (min(area[axis] for area in vfx.areas) for axis in (0, 1))
            width = max(area.left + area.width for area in vfx.areas) - left
            height = max(area.top + area.height for area in vfx.areas) - top
            canvas.rect(left, top, width, height, fade(BLACK, _GLOOM * self._share))

    def dim(self, crowd: Sprites, fighters: Sequence[Point]) -> None:
        if self._share and fighters:
            x, y = crowd.records[:, sprites.X], crowd.records[:, sprites.Y]
            gap = np.min([np.hypot(x - at[0], y - at[1]) for at in fighters], axis=0)
            dark = np.clip(3 * gap / self._sight_px - 2, 0, 1) * (1 - _FAINTEST) * self._share
            crowd.records[:, sprites.LIGHT] *= 1 - dark[:, None]


def play_cue(vfx: CoopVfxSystem, event: events.Event) -> bool:
    """Returns whether the event was one of the floor's."""
    match event:
        case floor.StreakReached(_, step, at):
            emitter = emitter_at(vfx, at, palette.RIFT_ORANGE, -1, 70 + 45 * step)
            vfx.play("shockwave", emitter, 30)
            vfx.spray(RISING._replace(number=14 * step, lift=170), emitter._replace(radius=70))
        case floor.ClimbedOut(player, at, damage):
            emitter = emitter_at(vfx, at, vfx.tint_of(player), player, 70)
            vfx.play("beacon", emitter, 30)
            vfx.highlight("shockwave", emitter, 20)
            if damage >= ONE:
                number = emitter._replace(color=pale(palette.DANGER, 0.25), radius=22)
                vfx.numbers.add(abbreviated(vfx.style.tr, damage / ONE), number, vfx.now, 60)
        case floor.PatchSetOff(_, player, at):
            vfx.highlight("impact", emitter_at(vfx, at, vfx.tint_of(player), player, 44), 12)
        case _:
            return False
    return True


def shake(feedback: Feedback, world: World, happened: Sequence[events.Event]) -> None:
    for event in happened:
        if isinstance(event, floor.StreakReached):
            jolt = Jolt(3 + 2 * event.step, 14 + 5 * event.step, 30, 0.015 * event.step, 0, 0)
            feedback.jolt(world, jolt, event.at, palette.RIFT_ORANGE)
            if event.step > 1:
                feedback.push_in(min(_MOST_PUSH, _PUSH_A_STEP * event.step))


def caption_of(scene: Scene, event: events.Event) -> Caption | None:
    tr = scene.style.tr
    match event:
        case floor.FloorRuleBegan(rule):
            name, about = tr.name("floor_rule", rule), tr.name("about_floor_rule", rule)
            color = pale(scene.icons[f"floor_rule.{rule}"].color, 0.4)
            text = tr("horde_hud.floor_rule", name=name, about=about)
            return Caption(text, color, HINT_FRAMES * 3 // 2)
        case events.WentOverEdge(player) if player in scene.layout.people:
            return Caption(tr("horde_hud.hop_back"), palette.LOW_DANGER, FPS)
        case floor.ClimbedOut(player) if scene.style.settings.captions:
            return player_caption(scene, "horde_hud.caption.climbed_out", player)
    return None


def sound_at_place(world: World, event: events.Event) -> Emission | None:
    match event:
        case events.CrowdFell(count=count, at=at):
            return Emission("crowd_fall", at, gain=min(1.2, 0.7 + count / 10))
        case floor.PatchAppeared(rule, at):
            attack = world.catalog[FLOOR_RULES][rule].attack
            return Emission(sound_of(world, "attack", attack, "windup"), at)
        case floor.PatchSetOff(at=at):
            return Emission("patch_set_off", at)
        case floor.ClimbedOut(at=at):
            return Emission("respawn", at)
    return None


def announce(speaker: Speaker, world: World, happened: Sequence[events.Event]) -> None:
    """The roar is one short swell, played again and again, louder and higher as more fall."""
    streak = survival_of(world).state.floor.streak
    for event in happened:
        match event:
            case events.CrowdFell() if streak >= ROAR_FROM:
                swell = min(1.0, streak / FULL_ROAR) ** 0.5
                speaker.play("chasm_roar", semitones=5 * swell - 3, gain=0.2 + 0.9 * swell)
            case floor.StreakReached(step=step):
                speaker.play("fall_streak", semitones=semitones_of_step(step) - 5)
            case floor.FloorRuleBegan():
                speaker.play("floor_rule_began")
