"""The texts of the Tavern's banners and captions, and the feed of loot just picked up."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.messages import (
    HINT_FRAMES,
    BannerRules,
    QueuedBanner,
    countdown_at,
    shared_caption,
)
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.dungeons import traps
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.modes.tavern.rules.heroes.state import ItemPickedUp
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.special_rooms.state import SpecialEvent
from riftrune.modes.tavern.view import discoveries, fallen, items, rift_messages, top_bar
from riftrune.modes.tavern.view.assaults import messages as assault_messages
from riftrune.modes.tavern.view.special_rooms import cues as special_cues
from riftrune.modes.tavern.view.town import texts as town_texts
from riftrune.modes.tavern.view.watching import is_on_screen, watched
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.hud import messages, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Banner, BannerText, Caption, NoticeLine
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector, length
from riftrune.sim.units import FPS

FRAMES_PER_ITEM: Final = 2 * FPS

_MOST_ITEMS: Final = 4  # in a line: as many kinds as the richest boss gives
_FADE_FRAMES: Final = 15


def _phase_banner(scene: Scene, top: float) -> Banner | None:
    tr, state, scale = scene.style.tr, tavern_of(scene.world).state, scene.layout.scale
    if state.phase in ("fallen", "game_over"):
        above, title = tr("tavern_hud.fallen"), tr("horde_hud.game_over")
        age = state.phase_frames if state.phase == "fallen" else FPS
        return Banner(top + 100 * scale, above, title, 56, palette.DANGER, age)
    if state.phase == "won":
        return rift_messages.victory_banner(scene, top)
    if state.phase == "countdown":
        count, age = countdown_at(state.phase_frames)
        # Below the heroes: above them stands the bright tavern.
        y = scene.layout.clear.top + scene.layout.clear.height - 70 * scale
        return Banner(
            y,
            tr("tavern_hud.defend"),
            count,
            64,
            figure_of(scene.world.catalog, "tavern").accent,
            age,
        )
    return None


def _banner_text(scene: Scene, event: Event) -> BannerText | None:
    tr, state = scene.style.tr, tavern_of(scene.world).state
    if text := rift_messages.banner_text(scene, event):
        return text
    match event:
        case run.TavernWaveBegan(wave):
            return BannerText("", tr("horde_hud.wave", wave=wave), 30, widgets.VIOLET, 90)
        case run.Travelled(player, floors.LAND, floor) if floor and player in scene.layout.people:
            theme = state.portals[floor - 1].theme
            strength = top_bar.strength_text(tr, top_bar.red_strength(scene.world))
            above = tr("tavern_hud.red_dungeon", strength=strength) * (floor == floors.RED)
            color = (
                palette.DANGER if above else biomes_of(scene.world.catalog).of_dungeon(theme).light
            )
            return BannerText(above, tr.name("haunt", theme).upper(), 30, color, 100)
        case bosses.BossAppeared(boss, body) if state.phase == "wave" and is_on_screen(
            scene, floors.of(scene.world, body)
        ):
            return BannerText(
                "",
                tr.name("boss", boss).upper(),
                40,
                figure_of(scene.world.catalog, boss).accent,
                80,
            )
        case run.DungeonCleared(_, xp, percent):
            gain = (
                tr("portal.xp_paid", percent=percent)
                if state.campaign
                else tr("tavern_hud.gain", xp=xp)
            )
            return BannerText(gain, tr("tavern_hud.cleared"), 34, scene.icons["xp"].color, 100)
        case coop.LevelGained():
            title = tr("choice.title", level=state.level)
            return BannerText(tr("tavern_hud.doubled"), title, 44, palette.COMBO_ACTIVE, 130)
        case run.InvasionBegan(count):
            above = tr("tavern_hud.invaders", count=count)
            return BannerText(above, tr("tavern_hud.invasion"), 56, palette.DANGER, 200)
        case run.InvasionBeaten():
            return BannerText("", tr("tavern_hud.held"), 40, palette.HP_FULL, 150)
    return (
        town_texts.banner_text(scene, event)
        or fallen.banner_text(scene, event)
        or assault_messages.banner_text(scene, event)
    )


def _kept(queue: list[QueuedBanner], new: BannerText) -> list[QueuedBanner]:
    """A banner replaces the waiting ones of its colour: of several levels, only the last shows."""
    waiting = [other for other in queue[1:] if other.text.color != new.color]
    return [*queue[:1], *waiting[-2:]]


BANNERS: Final = BannerRules(
    _banner_text,
    _phase_banner,
    urgent=(run.InvasionBegan, run.DungeonCleared, bosses.BossAppeared),
    kept=_kept,
    is_live=False,
)


def _is_underfoot(scene: Scene, at: Vector) -> bool:
    bodies = (scene.world.bodies.at[player] for player in watched(scene))
    return any(length(body.x - at[0], body.y - at[1]) <= 2 * traps.TRAP_RADIUS for body in bodies)


def caption_of(scene: Scene, event: Event) -> Caption | None:
    tr, world, people = scene.style.tr, scene.world, scene.layout.people
    match event:
        case SpecialEvent():
            return special_cues.caption_of(scene, event)
        case heroes.BagFull(player) if player in people:
            return Caption(tr("refusal.full"), scene.color_of(player))
        case heroes.Refused(player, reason) if player in people:
            return Caption(tr.name("refusal", reason), scene.color_of(player), FPS)
        case run.TavernHurt():
            state = tavern_of(world).state
            is_told = state.assaults.raid or state.phase == "invasion"  # by the top of the screen
            return (
                None
                if is_told
                else Caption(tr("tavern_hud.caption.tavern_hurt"), palette.RIFT_ORANGE)
            )
        case bosses.BossEvent(body=body) | events.WoundUp(body) if not is_on_screen(
            scene, floors.of(world, body)
        ):
            return None
        case bosses.BossAppeared(boss) if len(people) > 1:  # each may face another
            hint = f"{tr.name('boss', boss)}: {tr.name('about_boss', boss)}"
            return Caption(hint, palette.TEXT, HINT_FRAMES)
    if caption := rift_messages.caption_of(scene, event):
        return caption
    caption = _sound_caption(scene, event) if scene.style.settings.captions else None
    return (
        town_texts.caption_of(scene, event)
        or fallen.caption_of(scene, event)
        or discoveries.caption_of(scene, event)
        or assault_messages.caption_of(scene, event)
        or caption
        or shared_caption(scene, event)
    )


def _sound_caption(scene: Scene, event: Event) -> Caption | None:
    tr, color = scene.style.tr, scene.icons["structure.portal"].color
    match event:
        case run.Respawned(player) | heroes.SecondLife(player):
            return messages.player_caption(scene, "horde_hud.caption.revived", player)
        case run.PortalAppeared(floor):
            key = "red_appeared" if floor == floors.RED else "portal_appeared"
            return Caption(tr(f"tavern_hud.caption.{key}"), color)
        case run.PortalBroke():
            return Caption(tr("tavern_hud.caption.portal_broke"), color)
        case run.DefendersCame() if is_on_screen(scene, floors.LAND):
            return Caption(tr("tavern_hud.caption.defenders"), palette.RIFT_ORANGE)
        case run.TrapTripped(at) if _is_underfoot(scene, at):
            return Caption(tr("tavern_hud.caption.trap"), palette.LOW_DANGER, FPS)
    return None


class LootFeed:
    def __init__(self) -> None:
        self._gains: dict[int, Counter[str]] = {}  # by player, the oldest item first
        self._until: dict[int, int] = {}

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if isinstance(event, ItemPickedUp) and event.player in scene.layout.people:
                if self._until.get(event.player, 0) <= scene.now:
                    self._gains[event.player] = Counter()
                gains = self._gains[event.player]
                gains[event.item] = gains.pop(event.item, 0) + 1
                if len(gains) > _MOST_ITEMS:
                    del gains[next(iter(gains))]
                self._until[event.player] = scene.now + FRAMES_PER_ITEM * len(gains)

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        tr, lines = scene.style.tr, []
        for player, gains in sorted(self._gains.items()):
            if (left := self._until[player] - scene.now) <= 0:
                continue
            who = f"{scene.style.looks[player].name}: " * (len(scene.layout.people) > 1)
            names = (tr.name("item", item) + f" ×{n}" * (n > 1) for item, n in gains.items())
            best = max((scene.world.catalog[ITEMS][item] for item in gains), key=lambda k: k.tier)
            color = fade(
                items.icon_of(scene.world.catalog, best.id).color, min(1.0, left / _FADE_FRAMES)
            )
            lines.append(NoticeLine(f"{who}+ {', '.join(names)}", color))
        return messages.draw_notices(canvas, scene, top, lines)
