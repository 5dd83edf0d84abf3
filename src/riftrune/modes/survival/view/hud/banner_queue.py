"""The banners of a run: its countdown, each wave, each boss, and its end."""

from collections.abc import Sequence

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.coop.rules.countdown import COUNTDOWN_FRAMES
from riftrune.modes.coop.view.ground.themes import realm_at
from riftrune.modes.survival.rules import state as run
from riftrune.modes.survival.rules.boss_state import GnomeCaught, MazeBegan, MazeSolved
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.presentation import palette
from riftrune.presentation.creatures.rig import figure_of, name_kind
from riftrune.presentation.hud import banners, primitives
from riftrune.presentation.hud.banners import News
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.events import Event
from riftrune.sim.units import FPS


class SurvivalBannerQueue:
    """It shows one banner at a time, and keeps the next waiting."""

    def __init__(self) -> None:
        self._queue: list[Event] = []
        self._age = 0

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if _news(scene, event) and event not in self._queue:
                if isinstance(event, BossAppeared | BossBeaten | MazeBegan | MazeSolved):
                    self._queue, self._age = [], 0
                self._queue[2:] = []
                self._queue.append(event)

    def pass_time(self, scene: Scene) -> None:
        if self._queue and not survival_of(scene.world).is_paused:
            self._age += 1
            if not (news := _news(scene, self._queue[0])) or self._age >= news.frames:
                self._queue, self._age = self._queue[1:], 0

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        words, state, scale = scene.style.words, survival_of(scene.world).state, scene.layout.scale
        if state.phase == "game_over":
            above = words("horde_hud.wave", wave=state.wave)
            title, color = (
                ("victory", palette.COMBO_ACTIVE) if state.is_won else ("game_over", palette.DANGER)
            )
            banner = banners.Banner(
                top + 120 * scale, above, words(f"horde_hud.{title}"), 56, color, FPS
            )
        elif state.phase == "countdown":
            elapsed, age = divmod(max(0, state.phase_frames - 1), FPS)
            realm, count = realm_at(state.theme), max(1, COUNTDOWN_FRAMES // FPS - elapsed)
            banner = banners.Banner(
                top + 110 * scale, _realm_name(words, state.theme), str(count), 84, realm.light, age
            )
        elif self._queue and (news := _news(scene, self._queue[0])):
            banner = banners.of_news(news, top, self._age, scale)
        else:
            return []
        return [banners.draw(canvas, scene, banner)]


def _realm_name(words: Translator, theme: int) -> str:
    return words.name("realm", realm_at(theme).id).upper()


def _news(scene: Scene, event: Event) -> News | None:
    words = scene.style.words
    match event:
        case run.WaveBegan(wave, "wave"):
            return News("", words("horde_hud.wave", wave=wave), 30, primitives.VIOLET, 80)
        case run.WaveBegan(wave, kind) if scene.world.state.crowd_count:
            title = words("horde_hud.clear_the_floor")
            return News(words.name("horde_hud.coming", kind), title, 30, palette.RIFT_ORANGE, 150)
        case BossAppeared(boss):
            name = words.name(name_kind(boss), boss).upper()
            return News("", name, 40, figure_of(boss).accent, 80)
        case BossBeaten(boss):
            name = words.name(name_kind(boss), boss).upper()
            return News(name, words("horde_hud.beaten"), 40, palette.COMBO_ACTIVE, 110)
        case MazeBegan(attempt, gnomes):
            title = words("horde_hud.find_gnome" if gnomes == 1 else "horde_hud.find_gnomes")
            above = words("horde_hud.new_maze") if attempt > 1 else ""
            return News(above, title, 36, palette.COMBO_ACTIVE, 130)
        case GnomeCaught(left) if left:
            return News("", words("horde_hud.one_gnome_left"), 30, palette.COMBO_ACTIVE, 90)
        case MazeSolved():
            return News("", words("horde_hud.maze_solved"), 40, palette.COMBO_ACTIVE, 110)
        case run.ThemeChanged(theme):
            return News("", _realm_name(words, theme), 34, realm_at(theme).light, 110)
        case run.RunWon() if not survival_of(scene.world).setup.boss_mode:
            return News(
                words("horde_hud.endless"),
                words("horde_hud.victory"),
                54,
                palette.COMBO_ACTIVE,
                240,
            )
    return None
