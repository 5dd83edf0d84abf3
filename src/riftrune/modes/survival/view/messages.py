"""The texts of Survival's banners and captions."""

from typing import Final

from riftrune.engine.render.colors import Color
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.view import messages
from riftrune.modes.coop.view.messages import HINT_FRAMES, BannerRules
from riftrune.modes.survival.rules import state as run
from riftrune.modes.survival.rules.enemies.director_state import EventAnnounced
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import GnomeCaught, MazeBegan, MazeSolved
from riftrune.modes.survival.view import depths, field_events, floor, site_texts
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of, section_of
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Banner, BannerText, Caption, player_caption
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import FPS


def _phase_banner(scene: Scene, top: float) -> Banner | None:
    tr, state, scale = scene.style.tr, survival_of(scene.world).state, scene.layout.scale
    if state.phase == "game_over":
        above = tr("horde_hud.wave", wave=state.wave)
        title = tr("horde_hud.victory" if state.is_won else "horde_hud.game_over")
        color = palette.COMBO_ACTIVE if state.is_won else palette.DANGER
        return Banner(top + 120 * scale, above, title, 56, color, FPS)
    if state.phase == "countdown":
        count, age = messages.countdown_at(state.phase_frames)
        above, color = _biome_title(scene, state.theme)
        return Banner(top + 110 * scale, above, count, 84, color, age)
    return None


def _biome_title(scene: Scene, theme: int) -> tuple[str, Color]:
    biome = biomes_of(scene.world.catalog).of_stage(theme)
    return scene.style.tr.name("realm", biome.id).upper(), biome.light


def _banner_text(scene: Scene, event: Event) -> BannerText | None:
    tr = scene.style.tr
    match event:
        case run.WaveBegan(wave, "wave"):
            return BannerText("", tr("horde_hud.wave", wave=wave), 30, widgets.VIOLET, 80)
        case run.WaveBegan(wave, kind) if scene.world.state.crowd_count:
            title = tr("horde_hud.clear_the_floor")
            above = tr.name("horde_hud.coming", kind)
            return BannerText(above, title, 30, palette.RIFT_ORANGE, 150)
        case BossAppeared(boss):
            name = tr.name(section_of(scene.world.catalog, boss), boss).upper()
            return BannerText("", name, 40, figure_of(scene.world.catalog, boss).accent, 80)
        case BossBeaten(boss):
            name = tr.name(section_of(scene.world.catalog, boss), boss).upper()
            return BannerText(name, tr("horde_hud.beaten"), 40, palette.COMBO_ACTIVE, 110)
        case run.OvertimeRose():
            above, title = tr("horde_hud.overtime_rule"), tr("horde_hud.overtime")
            return BannerText(above, title, 34, palette.DANGER, 110)
        case MazeBegan(attempt, gnomes):
            title = tr("horde_hud.find_gnome" if gnomes == 1 else "horde_hud.find_gnomes")
            above = tr("horde_hud.new_maze") if attempt > 1 else ""
            return BannerText(above, title, 36, palette.COMBO_ACTIVE, 130)
        case GnomeCaught(left) if left:
            return BannerText("", tr("horde_hud.one_gnome_left"), 30, palette.COMBO_ACTIVE, 90)
        case MazeSolved():
            return BannerText("", tr("horde_hud.maze_solved"), 40, palette.COMBO_ACTIVE, 110)
        case run.CardPicked(_, skill) if base := scene.world.catalog[SKILLS][skill].evolves:
            above = tr("recipe.banner", skill=tr.name("skill", base)).upper()
            color = scene.icons[f"skill.{skill}"].color
            return BannerText(above, tr.name("skill", skill).upper(), 40, color, 110)
        case run.ThemeChanged(theme):
            name, color = _biome_title(scene, theme)
            return BannerText("", name, 34, color, 110)
        case run.RunWon() if not survival_of(scene.world).setup.boss_mode:
            above, title = tr("horde_hud.endless"), tr("horde_hud.victory")
            return BannerText(above, title, 54, palette.COMBO_ACTIVE, 240)
    return field_events.banner_of(scene, event) or site_texts.banner_of(scene, event)


BANNERS: Final = BannerRules(
    _banner_text,
    _phase_banner,
    urgent=(EventAnnounced, BossAppeared, BossBeaten, MazeBegan, MazeSolved),
    kept=lambda queue, text: queue[:2],
    is_live=True,
)


def caption_of(scene: Scene, event: events.Event) -> Caption | None:
    tr, has_captions = scene.style.tr, scene.style.settings.captions
    match event:
        case run.MazeBegan(attempt=1):
            return Caption(tr("horde_hud.maze_hint"), palette.TEXT, HINT_FRAMES)
        case run.Revived(player) if has_captions:
            return player_caption(scene, "horde_hud.caption.revived", player)
        case run.MazeTicked(seconds_left=10) if has_captions:
            return Caption(tr("horde_hud.caption.hurry"), palette.HP_CRITICAL)
    own = field_events.caption_of(scene, event) or floor.caption_of(scene, event)
    own = own or site_texts.caption_of(scene, event) or depths.caption_of(scene, event)
    return own or messages.shared_caption(scene, event)
