"""The texts of sites: their rewards, their progress, and their banners and captions."""

from math import ceil
from typing import Final

from msgspec import structs

from riftrune.modes.coop.view.messages import HINT_FRAMES
from riftrune.modes.survival.rules.sites import rule, tasks
from riftrune.modes.survival.rules.sites import state as happened
from riftrune.modes.survival.rules.sites.definitions import SITES, SiteDef, Task
from riftrune.modes.survival.rules.sites.state import Site
from riftrune.modes.survival.view.sites import icon_of, shown_sites
from riftrune.presentation import palette
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import BannerText, Caption, NoticeLine
from riftrune.presentation.strokes import pale
from riftrune.presentation.text.numbers import format_clock
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

_ALWAYS_COUNTED: Final = "shards", "materials", "heals_percent", "seconds"


def reward_text(scene: Scene, site_def: SiteDef) -> str:
    tr, parts = scene.style.tr, []
    for key, amount in structs.asdict(site_def.reward).items():
        if amount:
            word = tr(f"sites.reward.{key}", number=amount)
            parts.append(word if amount == 1 or key in _ALWAYS_COUNTED else f"{word} ×{amount}")
    return " + ".join(parts)


def title_of(scene: Scene, site_def: SiteDef, element: str) -> str:
    """Its name, and what it gives."""
    tr = scene.style.tr
    name = tr.name("site", site_def.id).upper()
    name += f" ({tr.name('element', element)})" if element else ""
    return f"{name}: {reward}" if (reward := reward_text(scene, site_def)) else name


def task_lines(scene: Scene) -> list[NoticeLine]:
    """For each task that runs, what to do, how far it has come, and its clock."""
    return [
        NoticeLine(_task_text(scene, site, site_def.task), pale(icon.color, 0.4))
        for site, site_def in shown_sites(scene.world)
        if site.is_awake and site_def.task
        for icon in [icon_of(scene.world.catalog, site.id, site.element)]
    ]


def _task_text(scene: Scene, site: Site, task: Task) -> str:
    unit = FPS if task.goal in tasks.IN_SECONDS else 1
    count = f"{site.progress // unit}/{site.needed // unit}"
    clock = format_clock(ceil(site.frames_left / FPS))
    return f"{scene.style.tr(f'sites.goal.{task.goal}')}  {count}  ·  {clock}"


def banner_of(scene: Scene, event: Event) -> BannerText | None:
    tr = scene.style.tr
    match event:
        case happened.SiteCompleted(site, "trial"):
            name = tr.name("site", site).upper()
            return BannerText(name, tr("sites.passed"), 30, palette.COMBO_ACTIVE, 80)
        case happened.SiteFailed(site):
            name = tr.name("site", site).upper()
            return BannerText(name, tr("sites.failed"), 30, palette.DANGER, 80)
    return None


def caption_of(scene: Scene, event: Event) -> Caption | None:
    tr, catalog = scene.style.tr, scene.world.catalog
    if isinstance(event, happened.HaulLost):
        return Caption(tr("sites.haul_lost"), palette.HP_CRITICAL, HINT_FRAMES)
    if not (isinstance(event, happened.SiteEvent) and (one := catalog[SITES].get(event.site))):
        return None
    color = pale(icon_of(catalog, event.site, event.element).color, 0.4)
    match event:
        case happened.SiteAppeared() if rule.is_of_pair(one):
            return Caption(title_of(scene, one, event.element), color, HINT_FRAMES)
        case happened.SiteCompleted() if reward_text(scene, one):
            return Caption(title_of(scene, one, ""), color)
        case happened.ChestCarried():
            return Caption(tr("sites.carried"), color, HINT_FRAMES // 2)
    return None
