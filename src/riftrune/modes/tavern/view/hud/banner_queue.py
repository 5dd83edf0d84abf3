"""The banners and captions of a run: waves, dungeons, levels, the invasion and the end."""

from collections.abc import Sequence

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules import events as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.rules.countdown import COUNTDOWN_FRAMES
from riftrune.modes.coop.view.hud.captions import HINT_FRAMES, Line, of_player, shared_line
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors, traps
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.hud import strip
from riftrune.modes.tavern.view.stage import realm_of
from riftrune.presentation import palette
from riftrune.presentation.creatures.rig import figure_of
from riftrune.presentation.hud import badges, banners, primitives
from riftrune.presentation.hud.banners import News
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector, length
from riftrune.sim.units import FPS


class TavernBannerQueue:
    """It shows one banner at a time, and keeps the next waiting."""

    def __init__(self) -> None:
        self._queue: list[News] = []
        self._age = 0

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if (news := _news(scene, event)) and news not in self._queue:
                if isinstance(event, run.InvasionBegan | run.DungeonCleared | bosses.BossAppeared):
                    self._queue, self._age = [], 0
                # Of several levels at once, the last says it all.
                waiting = [other for other in self._queue[1:] if other.color != news.color]
                self._queue = [*self._queue[:1], *waiting[-2:], news]

    def pass_time(self) -> None:
        if self._queue:
            self._age += 1
            if self._age >= self._queue[0].frames:
                self._queue, self._age = self._queue[1:], 0

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        words, state, scale = scene.style.words, tavern_of(scene.world).state, scene.layout.scale
        if state.phase in ("fallen", "game_over"):
            above, title = words("tavern_hud.fallen"), words("horde_hud.game_over")
            age = state.phase_frames if state.phase == "fallen" else FPS
            banner = banners.Banner(top + 100 * scale, above, title, 56, palette.DANGER, age)
        elif state.phase == "countdown":
            elapsed, age = divmod(max(0, state.phase_frames - 1), FPS)
            count, color = max(1, COUNTDOWN_FRAMES // FPS - elapsed), figure_of("tavern").accent
            above = words("tavern_hud.defend")
            # Below the heroes: above them stands the bright tavern.
            y = scene.layout.clear.top + scene.layout.clear.height - 70 * scale
            banner = banners.Banner(y, above, str(count), 64, color, age)
        elif self._queue:
            banner = banners.of_news(self._queue[0], top, self._age, scale)
        else:
            return []
        return [banners.draw(canvas, scene, banner)]


def _watched(scene: Scene) -> Sequence[int]:
    return scene.layout.people or range(len(scene.style.looks))


def _is_here(scene: Scene, floor: int) -> bool:
    return any(floors.of(scene.world, player) == floor for player in _watched(scene))


def _is_underfoot(scene: Scene, at: Vector) -> bool:
    bodies = (scene.world.bodies.at[player] for player in _watched(scene))
    return any(length(body.x - at[0], body.y - at[1]) <= 2 * traps.RADIUS for body in bodies)


def _news(scene: Scene, event: Event) -> News | None:
    words, state = scene.style.words, tavern_of(scene.world).state
    match event:
        case run.WaveBegan(wave):
            return News("", words("horde_hud.wave", wave=wave), 30, primitives.VIOLET, 90)
        case run.Travelled(player, floors.LAND, floor) if floor and player in scene.layout.people:
            haunt = state.portals[floor - 1].haunt
            strength = strip.strength_text(words, strip.red_strength(state))
            above = words("tavern_hud.red_dungeon", strength=strength) * (floor == floors.RED)
            color = palette.DANGER if above else realm_of(haunt).light
            return News(above, words.name("haunt", haunt).upper(), 30, color, 100)
        case bosses.BossAppeared(boss, body) if state.phase == "wave" and _is_here(
            scene, floors.of(scene.world, body)
        ):
            return News("", words.name("boss", boss).upper(), 40, figure_of(boss).accent, 80)
        case run.DungeonCleared(_, xp):
            gain, color = words("tavern_hud.gain", xp=xp), badges.badge_of("xp").color
            return News(gain, words("tavern_hud.cleared"), 34, color, 100)
        case coop.LevelGained():
            title = words("choice.title", level=state.level)
            return News(words("tavern_hud.doubled"), title, 44, palette.COMBO_ACTIVE, 130)
        case run.InvasionBegan(count):
            above = words("tavern_hud.invaders", count=count)
            return News(above, words("tavern_hud.invasion"), 56, palette.DANGER, 200)
        case run.InvasionBeaten():
            return News("", words("tavern_hud.held"), 40, palette.HP_FULL, 150)
    return None


def line_of(scene: Scene, event: Event) -> Line | None:
    words, world, people = scene.style.words, scene.world, scene.layout.people
    match event:
        case heroes.BagFull(player) if player in people:
            return Line(words("refusal.full"), scene.color_of(player))
        case heroes.Refused(player, reason) if player in people:
            return Line(words.name("refusal", reason), scene.color_of(player), FPS)
        case run.TavernHurt():
            return Line(words("tavern_hud.caption.tavern_hurt"), palette.RIFT_ORANGE)
        case bosses.BossEvent(body=body) | events.WoundUp(body) if not _is_here(
            scene, floors.of(world, body)
        ):
            return None
        case bosses.BossAppeared(boss) if len(people) > 1:  # each may face another
            hint = f"{words.name('boss', boss)}: {words.name('about', boss)}"
            return Line(hint, palette.TEXT, HINT_FRAMES)
    return (scene.style.settings.captions and _caption(scene, event)) or shared_line(scene, event)


def _caption(scene: Scene, event: Event) -> Line | None:
    words, color = scene.style.words, badges.badge_of("portal").color
    match event:
        case run.Respawned(player) | heroes.SecondLife(player):
            return of_player(scene, "horde_hud.caption.revived", player)
        case run.PortalAppeared(floor):
            key = "red_appeared" if floor == floors.RED else "portal_appeared"
            return Line(words(f"tavern_hud.caption.{key}"), color)
        case run.PortalBroke():
            return Line(words("tavern_hud.caption.portal_broke"), color)
        case run.DefendersCame() if _is_here(scene, floors.LAND):
            return Line(words("tavern_hud.caption.defenders"), palette.RIFT_ORANGE)
        case run.TrapTripped(at) if _is_underfoot(scene, at):
            return Line(words("tavern_hud.caption.trap"), palette.LOW_DANGER, FPS)
    return None
