"""Brief words in the field: reactions, counter-hits, combos, and prompts to burst or get back."""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Point
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport, viewport_of
from riftrune.presentation.hud import markers, motion_chain, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.markers import MarkedBody
from riftrune.presentation.text.numbers import abbreviated
from riftrune.profile.career import experience
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.fighter import bursts
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import HELPLESS
from riftrune.sim.units import ONE, PX

FIRST_TIMES: Final = 3  # that a reaction is named, or a player has got back with a prompt
REACTION_FRAMES: Final = 80
COUNTER_FRAMES: Final = 36
COMBO_FRAMES: Final = 70

_MOST_SHOWN: Final = 6
_FEWEST_HITS: Final = 3  # of a combo that a fight counts out
_POP_FRAMES: Final = 6
_FADE_FRAMES: Final = 12
_PROMPT_SIZE: Final = 14


class Callout(NamedTuple):
    text: str
    color: Color
    size: float
    at: Vector  # in the world
    frames: int


class Callouts:
    def __init__(self) -> None:
        # With the frame on which each began. A later one with the same key replaces it.
        self._shown: dict[Hashable, tuple[Callout, int]] = {}
        self._named_until = 0

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        tr, people = scene.style.tr, scene.layout.people
        for event in happened:
            if counter := experience.counter_of(event, people):
                scene.style.experience[counter] += 1
            match event:
                case events.Reacted(_, reaction, shape) if counter and self._is_named(
                    scene, counter
                ):
                    color = widgets.paler(scene.icons[f"reaction.{reaction}"].color, 0.35)
                    name, at = tr.name("reaction", reaction).upper(), (shape.x, shape.y)
                    self._show(scene, counter, Callout(name, color, 15, at, REACTION_FRAMES))
                    self._named_until = scene.now + REACTION_FRAMES
                case events.Countered(player, target, at) if (
                    _is_watched(scene, player, target) and not scene.layout.shows_score
                ):
                    word = Callout(tr("hud.counter"), palette.RIFT_ORANGE, 14, at, COUNTER_FRAMES)
                    self._show(scene, ("counter", target), word)
                case events.Tripped(player, target, at) if _is_watched(scene, player, target):
                    word = Callout(tr("hud.tripped"), palette.RIFT_ORANGE, 14, at, COUNTER_FRAMES)
                    self._show(scene, ("counter", target), word)
                case events.Hit(_, target) if victim := scene.world.fighter_of(target):
                    if victim.string_steps > 1:  # a spell and its reaction alone are no combo
                        totals = victim.string_hits, victim.string_damage
                        self._show_combo(scene, victim.string_player, target, *totals)
                case events.StringEnded(player, target, hits, damage) if self._has_combo(
                    scene, target
                ):
                    self._show_combo(scene, player, target, hits, damage)

    def draw(self, scene: Scene, viewports: Sequence[Viewport], labels: Labels) -> None:
        for key, (callout, born) in list(self._shown.items()):
            if (age := scene.now - born) >= callout.frames:
                del self._shown[key]
                continue
            size = callout.size * scene.layout.scale * (1 + 0.3 * max(0, 1 - age / _POP_FRAMES))
            color = fade(callout.color, min(1.0, (callout.frames - age) / _FADE_FRAMES))
            for viewport in viewports:
                at = viewport.pane.to_screen(callout.at[0] / PX, callout.at[1] / PX)
                if viewport.shows(at):
                    label = Label(*_above(viewport, at, size), callout.text, size, color)
                    labels.place(label, markers.room_for_label(viewport, at), downward=False)

    def _is_named(self, scene: Scene, counter: str) -> bool:
        """The tutorial and the lab name every reaction. In a fight only a new one joins another."""
        times = FIRST_TIMES if scene.now >= self._named_until else 1
        return scene.style.experience[counter] <= times or not scene.layout.shows_score

    def _has_combo(self, scene: Scene, target: int) -> bool:
        shown = self._shown.get(("combo", target))
        return shown is not None and scene.now < shown[1] + COMBO_FRAMES

    def _show_combo(self, scene: Scene, player: int, target: int, hits: int, damage: int) -> None:
        is_short = scene.layout.shows_score and hits < _FEWEST_HITS
        if is_short or not _is_watched(scene, player, target):
            return
        tr, body, key = scene.style.tr, scene.world.bodies.at[target], ("combo", target)
        text = tr("hud.combo", count=hits, damage=abbreviated(tr, round(damage / ONE)))
        if not (self._has_combo(scene, target) and self._shown[key][0].text == text):
            color = widgets.paler(scene.color_of(player), 0.3)
            self._show(scene, key, Callout(text, color, 14, (body.x, body.y), COMBO_FRAMES))

    def _show(self, scene: Scene, key: Hashable, callout: Callout) -> None:
        others = [entry for entry in self._shown.items() if entry[0] != key]
        self._shown = dict([*others[1 - _MOST_SHOWN :], (key, (callout, scene.now))])


def draw_prompts(
    scene: Scene, viewports: Sequence[Viewport], figures: Sequence[MarkedBody], labels: Labels
) -> None:
    """Tells a person, at their figure, what gets them out of trouble."""
    for body, player, spot in figures:
        if body != player or player not in scene.layout.people:
            continue
        viewport = viewport_of(viewports, player, spot)
        if (key := _prompt_for(scene, player)) and not markers.is_hidden(scene, viewport, body):
            parts = widgets.with_keys(scene.style.tr(key), scene.style.looks[player].label)
            at, size = viewport.pane.to_screen(*spot), _PROMPT_SIZE * scene.layout.scale
            room = markers.room_for_label(viewport, at)
            color = widgets.paler(scene.color_of(player), 0.45)  # it may move above someone else
            labels.place_phrase(_above(viewport, at, size), parts, size, color, room)


def _prompt_for(scene: Scene, player: int) -> str:
    """A single hit is over too soon to read one, so its burst is offered on the card alone."""
    fighter, body = scene.world.state.fighters[player], scene.world.bodies.at[player]
    if fighter.edge_frames:
        is_new = scene.style.experience[experience.RECOVERIES] < FIRST_TIMES
        return "hud.get_back" * (is_new or not scene.layout.shows_score)
    is_held = fighter.string_hits > 1 or body.traits & HELPLESS
    return "hud.burst_prompt" if is_held and bursts.is_possible(fighter, body) else ""


def _is_watched(scene: Scene, player: int, target: int) -> bool:
    """Whether a blow concerns someone at this screen. Spectators see every one."""
    people = scene.layout.people
    return player >= 0 and (not people or player in people or target in people)


def _above(viewport: Viewport, at: Point, size: float) -> Point:
    return at[0], at[1] - motion_chain.headroom(viewport.pane.camera.zoom) - 5 - size * 0.75
