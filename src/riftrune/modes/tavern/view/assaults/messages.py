"""The banners, captions and sounds of raids, stages, enemies' behaviours and bosses' mechanics."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from riftrune.engine.text.translator import Translator
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.assaults import state as assaults
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.foes import mechanics
from riftrune.modes.tavern.rules.foes import state as foes
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.view.watching import is_on_screen
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import BannerText, Caption, NoticeLine
from riftrune.presentation.sound.emissions import Emission
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

SOAK_COLOR: Final = palette.HP_FULL
_LONG_FRAMES: Final = 4 * FPS


def road_names(tr: Translator, taken: Sequence[int]) -> str:
    if len(taken) == len(roads.ROADS):
        return tr("raid_hud.all_roads")
    kind = "road" if len(taken) == 1 else "compass"
    return ", ".join(tr.name(kind, roads.NAMES[road]) for road in taken)


def banner_text(scene: Scene, event: Event) -> BannerText | None:
    tr, catalog = scene.style.tr, scene.world.catalog
    match event:
        case assaults.RaidAnnounced(taken):
            where = road_names(tr, taken)
            return BannerText(where, tr("raid_hud.warning"), 28, palette.RIFT_ORANGE, 130)
        case assaults.RaidEnded(is_beaten, percent):
            title = tr("raid_hud.beaten" if is_beaten else "raid_hud.withdrew")
            color = palette.HP_FULL if is_beaten else palette.RIFT_ORANGE
            return BannerText(_losses(scene, percent), title, 28, color, _LONG_FRAMES)
        case assaults.StageBegan(is_lord=True):
            lord = config_of(catalog).lord
            name = tr.name("boss", lord).upper()
            return BannerText("", name, 44, figure_of(catalog, lord).accent, 160)
        case assaults.StageBegan(stage, stages, taken) if stage > 1:
            title = tr("raid_hud.stage", stage=stage, stages=stages)
            return BannerText(road_names(tr, taken), title, 28, palette.DANGER, 110)
    return None


def _losses(scene: Scene, percent: int) -> str:
    tr, state = scene.style.tr, state_of(scene.world)
    left = ceil(100 * widgets.health_share(scene.world.bodies.at[state.tavern]))
    parts = [tr("raid_hud.lost" if percent else "raid_hud.unharmed", percent=percent, left=left)]
    if wrecks := sum(not defence.hp for defence in state.town.defences):
        parts.append(tr("raid_hud.wrecks", wrecks=wrecks))
    return " · ".join(parts)


def caption_of(scene: Scene, event: Event) -> Caption | None:
    tr, looks = scene.style.tr, scene.style.looks
    match event:
        case assaults.OrderGiven(player, is_guard):
            key = "raid_hud.guards" if is_guard else "raid_hud.follows"
            return Caption(tr(key, name=looks[player].name), scene.color_of(player))
        case foes.PhaseBegan(boss, body, phase) if is_on_screen(
            scene, floors.of(scene.world, body)
        ):
            text = tr("foe_hud.phase", name=tr.name("boss", boss).upper(), phase=phase)
            return Caption(text, figure_of(scene.world.catalog, boss).accent)
        case foes.EnemyActed(enemy, act, at, player, gold) if is_on_screen(scene, floors.at(at[1])):
            if act in ("steal", "escape"):
                text = tr(f"foe_hud.{act}", name=tr.name("enemy", enemy), gold=gold)
                return Caption(text, palette.COMBO_ACTIVE, _LONG_FRAMES)
            if act == "mark" and len(looks) > 1:
                text = tr("foe_hud.mark", name=tr.name("enemy", enemy), hero=looks[player].name)
                return Caption(text, scene.color_of(player))
    return None


def tasks(scene: Scene) -> list[NoticeLine]:
    """What the bosses in view ask of the party now, the most pressing first."""
    world, tr, lines = scene.world, scene.style.tr, []
    for fight in state_of(world).foes.fights:
        if not is_on_screen(scene, floors.of(world, fight.body)):
            continue
        if fight.channel_frames:
            text = tr("foe_hud.channel", seconds=ceil(fight.channel_frames / FPS))
            lines.append(NoticeLine(text, widgets.paler(palette.DANGER, 0.3)))
        if fight.circles:
            key = "soak_tavern" if floors.of(world, fight.body) == floors.LAND else "soak"
            text = tr(f"foe_hud.{key}", seconds=ceil(fight.circle_frames / FPS))
            lines.append(NoticeLine(text, SOAK_COLOR))
        if element := mechanics.ward_element(world.catalog, fight):
            text = tr("foe_hud.ward", element=tr.name("element", element).upper())
            lines.append(NoticeLine(text, widgets.paler(icons.element_color(element), 0.2)))
        if fight.pylons and (pylon := world.bodies.at[fight.pylons[0]]).radius:
            enemy = world.catalog.creatures[pylon.kind].id
            text = tr("foe_hud.pylons", name=tr.name("enemy", enemy), left=len(fight.pylons))
            lines.append(NoticeLine(text, figure_of(world.catalog, enemy).accent))
        for hero, _ in fight.curses[:1]:
            text = tr("foe_hud.curse", hero=scene.style.looks[hero].name)
            lines.append(NoticeLine(text, palette.POISON))
    return lines[:2]


def signal(event: Event) -> str:
    """The sound that is heard on every floor, or ""."""
    match event:
        case assaults.RaidAnnounced() | assaults.StageAnnounced():
            return "raid_warning"
        case assaults.RaidBegan():
            return "raid_began"
        case assaults.StageBegan(stage) if stage > 1:
            return "raid_began"
        case assaults.RaidEnded(is_beaten):
            return "raid_beaten" if is_beaten else "raid_withdrew"
        case assaults.OrderGiven():
            return "order_given"
    return ""


def sound_of(world: World, event: Event) -> Emission | None:
    match event:
        case foes.EnemyActed(_, "shell_hit", at):
            return Emission("boss_slam", at)
        case foes.EnemyActed(_, act, at):
            return Emission(f"enemy_{act}", at)
        case foes.PhaseBegan(_, body):
            return Emission("boss_phase", body)
        case foes.MechanicBegan(_, body, kind):
            return Emission(f"mechanic_{kind}", body)
        case foes.MechanicEnded(kind="curse", at=at):
            return Emission("revived", at)
        case foes.MechanicEnded(kind="soak", is_answered=is_answered, at=at):
            return Emission("great_bell" if is_answered else "boss_slam", at)
        case foes.MechanicEnded(is_answered=True, at=at):
            return Emission("armour_broken", at)
        case foes.MechanicEnded(kind="channel", at=at):
            return Emission("portal_break", at)
    return None
