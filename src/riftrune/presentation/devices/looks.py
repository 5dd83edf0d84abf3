"""Reads the `look` of each device, which is its colour. Its type gives its shape."""

from functools import lru_cache
from typing import Any, Final

from msgspec import Struct

from riftrune.engine.files.schema import Place, decode_struct
from riftrune.engine.render.colors import Color, from_hex
from riftrune.presentation.asset_reader import AssetReader, color_at
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.devices import Device, Teleporter

# Of the links after the first. They are pale, so that none is taken for a player's colour.
_LINK_COLORS: Final = tuple(
    map(from_hex, ("#FFB878", "#90F0C8", "#FF9CC8", "#A0C8FF", "#F0E8A0", "#FFFFFF", "#C8A888"))
)


class DeviceLookDef(Struct):
    color: str = "white"


def _read(values: dict[str, Any], place: Place) -> Color:
    return color_at(decode_struct(values, DeviceLookDef, place).color, place.at("color"))


@lru_cache(maxsize=4)
def device_looks_of(catalog: Catalog) -> AssetReader[Color]:
    return AssetReader(catalog, "look", _read, "plain_device")


def device_color(catalog: Catalog, device: Device, link: int = 0) -> Color:
    if link and isinstance(device, Teleporter):
        return _LINK_COLORS[link - 1]
    return device_looks_of(catalog)[f"device.{device.id}"]
