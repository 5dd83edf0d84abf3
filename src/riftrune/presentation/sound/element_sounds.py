"""Chooses the sounds of charges, charged moves, reactions, devices and clashing shots."""

from collections.abc import Iterable, Iterator
from typing import Final

from riftrune.presentation.sound.emissions import Emission, sound_of
from riftrune.sim import events as ev
from riftrune.sim.units import TILE
from riftrune.sim.world import World

LARGE_RADIUS: Final = 3 * TILE
_LARGE_SEMITONES: Final = -2
_GAIN_UNDER_CHARGE: Final = 0.65


def element_sounds(world: World, event: ev.Event) -> Iterator[Emission]:
    match event:
        case ev.ElementCharged(player, ""):
            yield Emission("charge_put_away", player)
        case ev.ElementCharged(player, element):
            yield Emission(sound_of(world, "element", element, "charge"), player)
        case ev.Reacted(_, reaction, shape):
            at, is_large = (shape.x, shape.y), shape.radius >= LARGE_RADIUS
            gain = min(1.3, 0.9 + 0.2 * shape.radius / LARGE_RADIUS)
            name = sound_of(world, "reaction", reaction, "react")
            yield Emission(name, at, _LARGE_SEMITONES * is_large, gain)
            if is_large and name:
                yield Emission(sound_of(world, "reaction", reaction, "large"), at, gain=gain)
        case ev.DeviceActed(device, moment, at):
            yield Emission(sound_of(world, "device", device, moment), at)
        case ev.Clashed(at=at, is_won=is_won):
            yield Emission("clash_won" if is_won else "clash_even", at)


def with_charge(world: World, event: ev.Event, own: Iterable[Emission]) -> Iterable[Emission]:
    """A charged move's own sounds, a little softer, under those of its element."""
    match event:
        case ev.Cast(player, charge=charge) | ev.Swing(player, charge=charge) if charge:
            spent = Emission(sound_of(world, "element", charge, "spend"), player)
            added = [spent, Emission("charge_spent", player)]
        case ev.Burst(shape=shape, charge=charge) if charge:
            added = [Emission(sound_of(world, "element", charge, "impact"), (shape.x, shape.y))]
        case ev.Hit(at=at, charge=charge) if charge:  # its weight must still be heard
            return [*own, Emission(sound_of(world, "element", charge, "impact"), at, gain=0.8)]
        case _:
            return own
    others = (sound for sound in own if sound.name != added[0].name)
    return [*added, *(sound._replace(gain=sound.gain * _GAIN_UNDER_CHARGE) for sound in others)]
