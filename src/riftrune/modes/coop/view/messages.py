"""The queue of banners in a co-op run, and the captions that both co-op modes have."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.mode import COUNTDOWN_FRAMES
from riftrune.presentation import palette
from riftrune.presentation.hud import messages
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import (
    Banner,
    BannerText,
    Caption,
)
from riftrune.sim import events
from riftrune.sim.definitions.moves import Move
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

HINT_FRAMES: Final = 6 * FPS

_OF_BOSSES: Final[dict[type[events.Event], str]] = {
    bosses.BossEnraged: "enraged",
    bosses.BossDazed: "dazed",
    bosses.ArmourBroke: "armour_broke",
    bosses.ArmourGrew: "armour_grew",
    bosses.BossTookOff: "took_off",
}


class QueuedBanner(NamedTuple):
    event: Event
    text: BannerText


class BannerRules(NamedTuple):
    """A mode's banners."""

    text_of: Callable[[Scene, Event], BannerText | None]
    # The banner of the countdown or of the run's end, beneath a height. It hides the queue.
    phase_banner: Callable[[Scene, float], Banner | None]
    urgent: tuple[type[Event], ...]  # these events empty the queue
    kept: Callable[[list[QueuedBanner], BannerText], list[QueuedBanner]]  # ahead of a new banner
    is_live: bool  # whether a queued text follows the world, and ends once `text_of` gives None


class BannerQueue:
    """Shows banners one at a time, and keeps the next ones waiting."""

    def __init__(self, rules: BannerRules) -> None:
        self._rules = rules
        self._queue: list[QueuedBanner] = []
        self._age = 0  # of the first banner, in frames

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        rules = self._rules
        for event in happened:
            if not (text := rules.text_of(scene, event)):
                continue
            if any(
                old.event == event if rules.is_live else old.text == text for old in self._queue
            ):
                continue
            if isinstance(event, rules.urgent):
                self._queue, self._age = [], 0
            self._queue = [*rules.kept(self._queue, text), QueuedBanner(event, text)]

    def pass_time(self, scene: Scene) -> None:
        if self._queue:
            self._age += 1
            if not (text := self._first_text(scene)) or self._age >= text.frames:
                self._queue, self._age = self._queue[1:], 0

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        banner = self._rules.phase_banner(scene, top)
        if not banner and self._queue and (text := self._first_text(scene)):
            banner = messages.banner_beneath(text, top, self._age, scene.layout.scale)
        return [messages.draw_banner(canvas, scene, banner)] if banner else []

    def _first_text(self, scene: Scene) -> BannerText | None:
        event, text = self._queue[0]
        return self._rules.text_of(scene, event) if self._rules.is_live else text


def countdown_at(phase_frames: int) -> tuple[str, int]:
    """The number to show, and for how many frames it has been shown."""
    elapsed, age = divmod(max(0, phase_frames - 1), FPS)
    return str(max(1, COUNTDOWN_FRAMES // FPS - elapsed)), age


def shared_caption(scene: Scene, event: events.Event) -> Caption | None:
    tr, world = scene.style.tr, scene.world
    match event:
        case bosses.BossAppeared(boss):
            return Caption(tr.name("about_boss", boss), palette.TEXT, HINT_FRAMES)
        case _ if not scene.style.settings.captions:
            return None
        case events.Death(body) if world.fighter_of(body):
            return messages.player_caption(scene, "horde_hud.caption.fallen", body)
        case events.MagicEmptied(player) if player in scene.layout.people:
            return messages.player_caption(scene, "hud.caption.magic_empty", player)
        case events.WoundUp(_, move) if _is_low(
            world.catalog.moves[world.catalog.move_number[move]]
        ):
            return Caption(tr("horde_hud.caption.hop"), palette.LOW_DANGER, FPS * 3 // 2)
        case bosses.BossEvent(boss) if boss not in world.catalog[BOSSES]:
            return None
        case bosses.BossEvent(boss) if key := _OF_BOSSES.get(type(event)):
            name = tr.name("boss", boss).upper()
            return Caption(tr(f"horde_hud.caption.{key}", name=name), palette.RIFT_ORANGE)
    return None


def _is_low(move: Move) -> bool:
    return any(effect.hit_def and effect.hit_def.low for effect in move.effects)
