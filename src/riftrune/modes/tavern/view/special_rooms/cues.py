"""The effects, sounds and captions of what happens in special rooms."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.view.cues import RISING
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.special_rooms import state as special
from riftrune.modes.tavern.rules.special_rooms.sections import DEALS
from riftrune.modes.tavern.rules.special_rooms.state import SpecialEvent
from riftrune.modes.tavern.view.watching import is_on_screen
from riftrune.presentation import palette
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Caption
from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

_DUST: Final = Spray("shard", 14, 3, 40, 8, lift=30, tinted=0)
_MOMENTS: Final[dict[type[Event], str]] = {
    special.SpecialFound: "enter",
    special.MarkMade: "mark",
    special.StepDone: "step",
    special.StepFailed: "fail",
    special.RoomBarred: "bar",
    special.GuardAppeared: "spawn",
    special.SpecialSolved: "solve",
    special.DealMade: "buy",
}


def sound_for(world: World, event: SpecialEvent) -> Emission:
    is_lost = isinstance(event, special.DealMade) and not event.has_paid_off
    name = sound_of(world, "special", event.special, "fail" if is_lost else _MOMENTS[type(event)])
    step = event.count if isinstance(event, special.MarkMade) else 1
    return Emission(name, event.at, semitones_of_step(step))


def play(vfx: CoopVfxSystem, world: World, happened: Sequence[Event]) -> None:
    for event in happened:
        if isinstance(event, SpecialEvent):
            _play(vfx, world, event)


def _play(vfx: CoopVfxSystem, world: World, event: SpecialEvent) -> None:
    color = icons_of(world.catalog)[f"special.{event.special}"].color
    emitter = emitter_at(vfx, event.at, color, NOBODY, 130)._replace(tint=color)
    close = emitter._replace(radius=26)
    match event:
        case special.MarkMade():
            vfx.play("shockwave", emitter._replace(radius=52), 16)
        case special.StepFailed() | special.DealMade(has_paid_off=False):
            vfx.play("implosion", emitter._replace(radius=90, color=palette.DANGER), 26)
        case special.RoomBarred():
            vfx.spray(_DUST, close._replace(color=palette.NEUTRAL))
        case special.GuardAppeared():
            vfx.play("beacon", emitter._replace(color=palette.DANGER), 30)
        case special.StepDone() | special.DealMade():
            vfx.play("shockwave", emitter, 30)
            vfx.spray(RISING, close)
        case special.SpecialSolved():
            vfx.play("beacon", emitter, 60)
            vfx.play("shockwave", emitter._replace(radius=220), 40)
            vfx.spray(RISING, close)


def caption_of(scene: Scene, event: SpecialEvent) -> Caption | None:
    tr, world, people = scene.style.tr, scene.world, scene.layout.people
    if not is_on_screen(scene, floors.at(event.at[1])):
        return None
    match event:
        case special.StepFailed():
            return Caption(tr("special_hud.too_slow"), palette.DANGER)
        case special.RoomBarred():
            return Caption(tr("special_hud.barred"), palette.DANGER)
        case special.DealMade(player=player, deal=name) if player in people:
            deal = world.catalog[DEALS].get(name)
            if deal and deal.chance < 100:
                key = "special_hud.won" if event.has_paid_off else "special_hud.lost"
                return Caption(
                    tr(key), palette.COMBO_ACTIVE if event.has_paid_off else palette.DANGER
                )
    return None
