"""The banners of a run: waves, dungeons, levels, the invasion and the end."""

from collections.abc import Sequence

from riftrune.modes.coop.rules import events as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.hud.banner_queue import BannerQueue, countdown_at
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.hud import strip
from riftrune.modes.tavern.view.hud.captions import is_on_screen
from riftrune.modes.tavern.view.stage import biome_of
from riftrune.presentation import palette
from riftrune.presentation.creatures.rig import figure_of
from riftrune.presentation.hud import badges, primitives
from riftrune.presentation.hud.banners import Banner, BannerText
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.events import Event
from riftrune.sim.units import FPS


class TavernBannerQueue(BannerQueue[BannerText]):
    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if (banner_text := _banner_text(scene, event)) and banner_text not in self._queue:
                if isinstance(event, run.InvasionBegan | run.DungeonCleared | bosses.BossAppeared):
                    self._queue, self._age = [], 0
                # Of several levels at once, the last says it all.
                waiting = [other for other in self._queue[1:] if other.color != banner_text.color]
                self._queue = [*self._queue[:1], *waiting[-2:], banner_text]

    def _text_of(self, scene: Scene, entry: BannerText) -> BannerText:
        return entry

    def _phase_banner(self, scene: Scene, top: float) -> Banner | None:
        tr, state, scale = scene.style.tr, tavern_of(scene.world).state, scene.layout.scale
        if state.phase in ("fallen", "game_over"):
            above, title = tr("tavern_hud.fallen"), tr("horde_hud.game_over")
            age = state.phase_frames if state.phase == "fallen" else FPS
            return Banner(top + 100 * scale, above, title, 56, palette.DANGER, age)
        if state.phase == "countdown":
            count, age = countdown_at(state.phase_frames)
            # Below the heroes: above them stands the bright tavern.
            y = scene.layout.clear.top + scene.layout.clear.height - 70 * scale
            return Banner(y, tr("tavern_hud.defend"), count, 64, figure_of("tavern").accent, age)
        return None


def _banner_text(scene: Scene, event: Event) -> BannerText | None:
    tr, state = scene.style.tr, tavern_of(scene.world).state
    match event:
        case run.WaveBegan(wave):
            return BannerText("", tr("horde_hud.wave", wave=wave), 30, primitives.VIOLET, 90)
        case run.Travelled(player, floors.LAND, floor) if floor and player in scene.layout.people:
            theme = state.portals[floor - 1].theme
            strength = strip.strength_text(tr, strip.red_strength(state))
            above = tr("tavern_hud.red_dungeon", strength=strength) * (floor == floors.RED)
            color = palette.DANGER if above else biome_of(theme).light
            return BannerText(above, tr.name("haunt", theme).upper(), 30, color, 100)
        case bosses.BossAppeared(boss, body) if state.phase == "wave" and is_on_screen(
            scene, floors.of(scene.world, body)
        ):
            return BannerText("", tr.name("boss", boss).upper(), 40, figure_of(boss).accent, 80)
        case run.DungeonCleared(_, xp):
            gain, color = tr("tavern_hud.gain", xp=xp), badges.badge_of("xp").color
            return BannerText(gain, tr("tavern_hud.cleared"), 34, color, 100)
        case coop.LevelGained():
            title = tr("choice.title", level=state.level)
            return BannerText(tr("tavern_hud.doubled"), title, 44, palette.COMBO_ACTIVE, 130)
        case run.InvasionBegan(count):
            above = tr("tavern_hud.invaders", count=count)
            return BannerText(above, tr("tavern_hud.invasion"), 56, palette.DANGER, 200)
        case run.InvasionBeaten():
            return BannerText("", tr("tavern_hud.held"), 40, palette.HP_FULL, 150)
    return None
