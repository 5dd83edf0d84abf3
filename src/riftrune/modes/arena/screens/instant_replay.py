"""Shows the deciding blow again while the rules are in their replay phase, and saves clips.

It plays a second world, so the match's own is never touched.
"""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.engine.render.frame import HEIGHT, WIDTH, Frame, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.toasts import Toast
from riftrune.modes.arena.deciding_blow import deciding_clip
from riftrune.modes.arena.menu_input import ArenaMenuInput
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.view.sounds import REPLAY_MOOD
from riftrune.presentation import palette
from riftrune.presentation.close_up import BAR_PX, CloseUp
from riftrune.presentation.sound.director import Director
from riftrune.presentation.view import view_spec
from riftrune.replay.files.library import new_clip_path
from riftrune.replay.recent_play import Clip, RecentPlay
from riftrune.screens.play import PlayScreen
from riftrune.sim.events import Event
from riftrune.sim.world import World, step

_PROMPTS: Final = Rect(200, HEIGHT - BAR_PX + 12, WIDTH - 400, BAR_PX - 24)


class _Showing:
    """One run of a clip."""

    def __init__(self, play: PlayScreen, clip: Clip) -> None:
        spec = view_spec(play.view_mode)
        self._inputs, self._world = clip.inputs, clip.new_world()
        self.view = spec.new_view(self._world, play.style, play.services.record_text)
        self._close_up = CloseUp(clip.highlight, len(clip.inputs), play.style, play.speaker)
        soundtrack = spec.soundtrack._replace(announce=lambda *_: REPLAY_MOOD)
        self._director = Director(play.speaker, soundtrack, ())
        self.position, self._owed_frames = 0, 0.0

    def pass_time(self) -> None:
        world, view = self._world, self.view
        self._owed_frames += self._close_up.pace(self.position)
        if self._owed_frames >= 1 and self.position < len(self._inputs):
            events = step(world, self._inputs[self.position])
            self._owed_frames, self.position = self._owed_frames - 1, self.position + 1
            view.observe(world, events)
            self._close_up.hear(self._director, view, world, events, self.position)
        view.pass_time(world)
        self._close_up.pass_time(view, world, self.position)

    def frame(self, between: float) -> Frame:
        share = min(1, self._owed_frames + between * self._close_up.pace(self.position))
        return self._close_up.frame(self.view, self._world, self.position, share, hud=True)


class InstantReplay:
    def __init__(self, play: PlayScreen) -> None:
        self.clip: Clip | None = None  # the latest, which can be saved until the next
        self.is_saved = False
        self.showing: _Showing | None = None
        self._play = play
        self._recent = RecentPlay()
        self._shown_round = 0

    @property
    def can_save(self) -> bool:
        return self.clip is not None and not self.is_saved

    def record(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        if state_of(world).phase in ("combat", "round_end"):
            self._recent.record(world, inputs, events)

    def pass_time(self) -> None:
        play, state = self._play, state_of(self._play.world)
        if state.phase != "replay":
            self.showing = None
        elif self._shown_round != state.round:
            self._begin(state.round)
        if self.showing:
            self.showing.pass_time()
        for menus in play.menus.values():
            if isinstance(menus, ArenaMenuInput) and menus.wants_clip:
                menus.wants_clip = False
                self.save()

    def save(self) -> None:
        if self.is_saved or not self.clip:
            return
        play, services = self._play, self._play.services
        path = new_clip_path(services.home.folder, self.clip.setup)
        names = [look.name for look in play.style.looks]
        if failure := self.clip.save(path, names, play.people, play.driver.is_online):
            services.warn("notice.no_replay", detail=failure)
            return
        self.is_saved = True
        play.speaker.play("clip_saved")
        title, text = services.tr("instant.title"), services.tr("instant.saved")
        if play.router.top is not play:
            services.toasts.show(title, text, palette.HP_FULL)
        elif not self.showing:  # it would cover the crafting panels
            services.toasts.postpone(Toast(title, text, palette.HP_FULL))

    def draw_prompts(self, painter: Painter) -> None:
        play, tr = self._play, self._play.tr
        if play.people:
            save = tr("instant.saved") if self.is_saved else f"[y] {tr('prompt.save_clip')}"
            text = f"[b] {tr('instant.skip')} \u00a0\u00a0\u00a0 {save}"
            ink = palette.HP_FULL if self.is_saved else palette.TEXT_SECONDARY
            painter.paragraph(_PROMPTS, text, 17, ink, "center", play.key_name)

    def _begin(self, round_number: int) -> None:
        """Online, the round's end may not be confirmed yet. Then the next tick tries again."""
        play = self._play
        if clip := deciding_clip(play.world, self._recent.frames):
            self._recent, self._shown_round = RecentPlay(), round_number
            self.clip, self.is_saved, self.showing = clip, False, _Showing(play, clip)
            play.speaker.play("replay_began")
