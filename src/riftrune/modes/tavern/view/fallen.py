"""Shows a fallen hero: their figure and prompts, the gold that they dropped, and a party's fall."""

from collections.abc import Callable
from math import ceil, pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, additive, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view.stage import KNEELING, paint_revival
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import death, floors
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.attacking import BossUnharmed
from riftrune.modes.tavern.rules.heroes.gold_state import Pile
from riftrune.modes.tavern.rules.heroes.state import loot_config_of
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.watching import is_on_screen
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.figures.body import costume_of, faded, paint_figure
from riftrune.presentation.hud import messages, widgets
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene, card_height
from riftrune.presentation.hud.messages import BannerText, Caption
from riftrune.presentation.hud.player_card import parts_of
from riftrune.presentation.sound.emissions import Emission
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, ONE, PX
from riftrune.sim.world import World

GOLD: Final = palette.GLYPH_OVERCHARGE

Arrow = Callable[[Point, str, Color], Point | None]  # to a place off screen, with an icon


def seconds_to_wait(world: World, player: int) -> int:
    """0 once the run is won, since its clock has stopped."""
    state = tavern_of(world).state
    return ceil(state.seats[player].respawn_frames / FPS) * (state.phase != "won")


def can_be_revived(world: World, player: int) -> bool:
    return bool(floors.heroes_on(world, floors.of(world, player)))


def dropped_on(world: World, floor: int) -> list[Pile]:
    return [pile for pile in gold.of(world).piles if pile.is_dropped and floors.at(pile.y) == floor]


def paint(canvas: Canvas, world: World, vfx: CoopVfxSystem, floor: int, clock: float) -> None:
    state = tavern_of(world).state
    for pile in dropped_on(world, floor):
        x, y = pile.x / PX, pile.y / PX
        canvas.line(x, y, x, y - 110, additive(GOLD, 0.6 + 0.2 * sin(clock / 10)), 7, 6, 1, CLEAR)
        canvas.ring(x, y, 20, additive(GOLD, 0.8), 1.5, 4, 8, clock / 40)
    for player in death.fallen_on(world, state, floor):
        body, seat = world.bodies.at[player], state.seats[player]
        at, identity = (body.x / PX, body.y / PX), vfx.style.looks[player].identity
        share = death.revived_share(world, seat) / ONE
        if seconds_to_wait(world, player) and can_be_revived(world, player):
            paint_revival(canvas, world, at, death.REVIVE_RANGE / PX, clock, identity, share)
        costume = costume_of(
            world.catalog, vfx.style.looks[player], world.state.fighters[player], clock
        )
        paint_figure(canvas, at, 1.2, KNEELING, faded(costume, 0.55 + 0.45 * share))
        if seat.leave_frames:
            sweep = 2 * pi * seat.leave_frames / death.LEAVE_FRAMES
            canvas.arc(at[0], at[1] - 8, 30, -pi / 2, sweep, palette.TEXT, 3, 5)


def draw_markers(
    canvas: Canvas, scene: Scene, viewport: Viewport, floor: int, labels: Labels, arrow: Arrow
) -> None:
    """The fallen read their own buttons, and their friends what to do."""
    world, tr = scene.world, scene.style.tr
    for pile in dropped_on(world, floor):
        arrow((pile.x / PX, pile.y / PX), "carried_gold", GOLD)
    for player in death.fallen_on(world, tavern_of(world).state, floor):
        body, look = world.bodies.at[player], scene.style.looks[player]
        at, color = (body.x / PX, body.y / PX), look.identity.primary
        if arrow(at, "revive", color):
            continue
        seconds, lines = seconds_to_wait(world, player), []
        if not can_be_revived(world, player):
            lines.append(tr("hud.respawn", seconds=seconds))
        elif death.helpers_of(world, player):
            lines.append(tr("fallen.reviving"))
        else:
            is_own = list(viewport.follows) == [player]
            lines.append(tr("fallen.crawl" if is_own else "fallen.stand", seconds=seconds))
        if player in viewport.follows and look.is_person:
            is_pushing = loot_config_of(world.catalog).death.ability and can_be_revived(
                world, player
            )
            lines.append(tr("fallen.buttons" if is_pushing else "fallen.leave"))
        x, y = viewport.pane.to_screen(at[0], at[1] + death.REVIVE_RANGE / PX)
        for number, line in enumerate(lines if viewport.shows((x, y), 0) else ()):
            parts, size = (
                widgets.with_keys(line, look.label),
                (14 - 2 * number) * scene.layout.scale,
            )
            room = viewport.clear
            size = min(size, (room.width - 30) / widgets.phrase_width(parts, 1.0))
            width, height = widgets.phrase_width(parts, size) + 16, size * 1.6 + 4
            left = min(max(x - width / 2, room.left), room.right - width)
            if not (rect := labels.claim(Rect(left, y + 4, width, height), room, downward=True)):
                break
            canvas.rect(*rect, fade(widgets.PLATE, 0.8), corner=3)
            tint = palette.TEXT if number else widgets.paler(color, 0.4)
            widgets.phrase(
                canvas, left + width / 2, rect.top + height / 2, parts, size, width, tint
            )
            y = rect.bottom - 2


def card_text(scene: Scene, player: int) -> str:
    """In place of the weapons of a hero who is down."""
    world, tr = scene.world, scene.style.tr
    if not (seconds := seconds_to_wait(world, player)):
        return ""
    if death.helpers_of(world, player):
        return tr("fallen.reviving")
    return tr("fallen.help" if can_be_revived(world, player) else "hud.respawn", seconds=seconds)


def draw_on_card(canvas: Canvas, scene: Scene, player: int) -> None:
    """Their health bar fills as they are revived."""
    if (seat := tavern_of(scene.world).state.seats[player]).revival:
        card, scale = scene.layout.seats[player].card, scene.layout.scale
        track = parts_of(card._replace(height=card_height(scale))).health
        widgets.bar(canvas, track, death.revived_share(scene.world, seat) / ONE, palette.HP_FULL, 4)


def banner_text(scene: Scene, event: Event) -> BannerText | None:
    if not (isinstance(event, death.PartyFell) and is_on_screen(scene, event.floor)):
        return None
    tr = scene.style.tr
    prices = [tr("portal.lost")] * event.floor_lost
    prices += [tr("fallen.boss_healed")] * event.boss_healed
    prices += [tr("fallen.portal_grew")] * event.portal_grew
    has_survivors = any(floors.heroes_on(scene.world, n) for n in (floors.LAND, *floors.DUNGEONS))
    title = tr("fallen.defeat_there" if has_survivors else "fallen.defeat")
    banner = BannerText(" · ".join(prices), title, 38, palette.DANGER, 200)
    return banner if prices else None


def caption_of(scene: Scene, event: Event) -> Caption | None:
    tr = scene.style.tr
    match event:
        case death.HeroFell(player, amount, at) if amount:
            name, floor = scene.style.looks[player].name, floors.at(at[1])
            is_kept = floor in (floors.LAND, floors.RED) or floors.heroes_on(scene.world, floor)
            key = "fallen.dropped" if is_kept else "fallen.lost"
            return Caption(tr(key, name=name, gold=amount), GOLD, 4 * FPS)
        case death.HeroRevived(player):
            return messages.player_caption(scene, "horde_hud.caption.revived", player)
        case BossUnharmed(player) if player in scene.layout.people:
            return Caption(tr("fallen.attack_the_boss"), palette.RIFT_ORANGE)
    return None


def sound_of(event: Event) -> Emission | None:
    match event:
        case death.HeroFell(at=at):
            return Emission("hero_fell", at)
        case death.HeroRevived(player):
            return Emission("revived", player)
        case death.RevivalAdvanced(player):
            return Emission("site_step", player)
    return None
