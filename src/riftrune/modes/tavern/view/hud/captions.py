"""The Tavern's sounds as text, and why an action was refused."""

from collections.abc import Sequence

from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.hud.captions import HINT_FRAMES, Line, of_player, shared_line
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors, traps
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector, length
from riftrune.sim.units import FPS


def _watched(scene: Scene) -> Sequence[int]:
    return scene.layout.people or range(len(scene.style.looks))


def is_on_screen(scene: Scene, floor: int) -> bool:
    return any(floors.of(scene.world, player) == floor for player in _watched(scene))


def _is_underfoot(scene: Scene, at: Vector) -> bool:
    bodies = (scene.world.bodies.at[player] for player in _watched(scene))
    return any(length(body.x - at[0], body.y - at[1]) <= 2 * traps.RADIUS for body in bodies)


def line_of(scene: Scene, event: Event) -> Line | None:
    tr, world, people = scene.style.tr, scene.world, scene.layout.people
    match event:
        case heroes.BagFull(player) if player in people:
            return Line(tr("refusal.full"), scene.color_of(player))
        case heroes.Refused(player, reason) if player in people:
            return Line(tr.name("refusal", reason), scene.color_of(player), FPS)
        case run.TavernHurt():
            return Line(tr("tavern_hud.caption.tavern_hurt"), palette.RIFT_ORANGE)
        case bosses.BossEvent(body=body) | events.WoundUp(body) if not is_on_screen(
            scene, floors.of(world, body)
        ):
            return None
        case bosses.BossAppeared(boss) if len(people) > 1:  # each may face another
            hint = f"{tr.name('boss', boss)}: {tr.name('about', boss)}"
            return Line(hint, palette.TEXT, HINT_FRAMES)
    return (scene.style.settings.captions and _caption(scene, event)) or shared_line(scene, event)


def _caption(scene: Scene, event: Event) -> Line | None:
    tr, color = scene.style.tr, badges.badge_of("portal").color
    match event:
        case run.Respawned(player) | heroes.SecondLife(player):
            return of_player(scene, "horde_hud.caption.revived", player)
        case run.PortalAppeared(floor):
            key = "red_appeared" if floor == floors.RED else "portal_appeared"
            return Line(tr(f"tavern_hud.caption.{key}"), color)
        case run.PortalBroke():
            return Line(tr("tavern_hud.caption.portal_broke"), color)
        case run.DefendersCame() if is_on_screen(scene, floors.LAND):
            return Line(tr("tavern_hud.caption.defenders"), palette.RIFT_ORANGE)
        case run.TrapTripped(at) if _is_underfoot(scene, at):
            return Line(tr("tavern_hud.caption.trap"), palette.LOW_DANGER, FPS)
    return None
