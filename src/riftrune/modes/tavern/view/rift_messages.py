"""The banners, captions and hints of the campaign, of deeper floors and of twists."""

from collections.abc import Iterator
from typing import Final

from riftrune.modes.coop.view.messages import HINT_FRAMES
from riftrune.modes.tavern.rules import campaign, floors
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules.assaults import orders
from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals import twists
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH
from riftrune.modes.tavern.view import portal_marks
from riftrune.modes.tavern.view.assaults import mortars
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Banner, BannerText, Caption
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

LAST_CALL_FRAMES: Final = 15 * FPS  # before an invasion; going home earlier wastes the floor


def victory_banner(scene: Scene, top: float) -> Banner:
    tr, age = scene.style.tr, tavern_of(scene.world).state.phase_frames
    y, color = top + 60 * scene.layout.scale, palette.COMBO_ACTIVE
    return Banner(y, tr("campaign.closed"), tr("campaign.victory"), 64, color, age)


def banner_text(scene: Scene, event: Event) -> BannerText | None:
    tr, catalog, state = scene.style.tr, scene.world.catalog, tavern_of(scene.world).state
    match event:
        case run.TavernWaveBegan(wave) if state.campaign:
            is_last, waves = campaign.is_last_wave(catalog, state), campaign.wave_count(catalog)
            above = tr("campaign.last_wave" if is_last else "campaign.aim", wave=waves)
            title = tr("campaign.wave", wave=wave, waves=waves)
            return BannerText(above, title, 34, palette.DANGER if is_last else widgets.VIOLET, 180)
        case run.Travelled(player, _, floor) if 0 < floor < floors.RED:
            portal = state.portals[floor - 1]
            if player in scene.layout.people and portal.depth > 1:
                above = tr("portal.floor", depth=portal.depth, most=MOST_DEPTH).upper()
                title, color = (
                    tr.name("haunt", portal.theme),
                    portal_marks.color_of(catalog, portal),
                )
                return BannerText(above, title.upper(), 30, color, 110)
        case run.FloorLost(_, cause) if cause != "fell":  # which has a banner of its own
            above = tr("portal.too_late" if cause == "late" else "portal.given_up")
            return BannerText(above, tr("portal.lost"), 30, palette.RIFT_ORANGE, 120)
    return None


def caption_of(scene: Scene, event: Event) -> Caption | None:
    tr, state, people = scene.style.tr, tavern_of(scene.world).state, scene.layout.people
    match event:
        case run.Travelled(player, floors.LAND, floor) if floor and player in people:
            if twist := state.portals[floor - 1].twist:
                text = f"{tr.name('twist', twist)}: {tr.name('about_twist', twist)}"
                return Caption(text, scene.icons[f"twist.{twist}"].color, HINT_FRAMES)
        case run.PortalGrew(floor):
            portal = state.portals[floor - 1]
            text = tr("portal.grew", name=tr.name("haunt", portal.theme))
            return Caption(text, portal_marks.color_of(scene.world.catalog, portal), 3 * FPS)
        case run.RiftRose(level):
            return Caption(tr("campaign.rose", level=level), scene.icons["rift"].color, 4 * FPS)
        case run.TavernRepaired(percent):
            return Caption(tr("campaign.repaired", percent=percent), palette.HP_FULL, 3 * FPS)
        case run.TollPaid(player, amount) if player in people:
            return Caption(tr("recall.toll", gold=amount), scene.color_of(player), 3 * FPS)
        case run.DungeonCleared(floors.RED) if state.campaign:
            return Caption(tr("campaign.red_cleared"), palette.HP_FULL, HINT_FRAMES)
    return None


def urgent_topics(world: World, player: int) -> Iterator[str]:
    """The hints that come before all others."""
    state, floor = tavern_of(world).state, floors.of(world, player)
    if state.phase == "wave" and state.assaults.raid and not state.assaults.raid.has_begun:
        is_asked = Offer(orders.CALL) in state.party.heroes[player].offers
        yield from (*["send_bot"] * (is_asked and floor != floors.LAND), "raid")
    if mortars.places(world):
        yield "mortar"
    if floor == floors.LAND:
        return
    portal = state.portals[floor - 1]
    is_due = state.phase == "invasion" or state.frames_left < LAST_CALL_FRAMES
    if is_due and not portal.exits:
        yield "come_home"
    if portal.exits and portal.exits.stairs:
        yield "exits"
    twist = twists.twist_of(world.catalog, portal)
    if twist and twist.lit_by and portal.stage == "open" and not portal.lit_frames:
        yield "light"


def calm_topics(world: World, player: int) -> Iterator[str]:
    state, floor = tavern_of(world).state, floors.of(world, player)
    if floor != floors.LAND:
        yield from ["explore"] * bool(state.campaign)
        yield from ["way_home"] * bool(state.dungeons_cleared)
        return
    if any(portal.growth for portal in state.portals):
        yield "growth"
    if state.campaign and state.level < state.assault_level:
        yield "rift"
    if state.dungeons_cleared:
        yield from ["signs", *["red"] * bool(state.campaign)]
