"""Which key or pad button stands for which game button, and the file `controls.toml`.

A profile is a keyboard half or a pad seat. Each of its slots holds one input, and no input
serves two slots, so every button can always be reached.
"""

import re
from collections.abc import Mapping
from typing import Annotated, Final, NamedTuple

from msgspec import Struct, field, structs

from riftrune.engine.errors import unknown
from riftrune.engine.files.formats import TOML, FileFormat, Tables, entries, skipping
from riftrune.engine.files.schema import Id, Place, as_id, decode
from riftrune.engine.input.device import PAD_PROFILES
from riftrune.engine.input.names import PAD_INPUTS, SCANCODES, STICK_AXES, PadLayout, parse_raw
from riftrune.sim import buttons

KEYBOARD_PROFILES: Final = ("keyboard_1", "keyboard_2")
_LAYOUTS_TABLE: Final = "pad_models"

# Cheap keyboards drop chords, so they get a second key for R and one for both shoulders.
SLOT_BITS: Final = {**buttons.BY_NAME, "second_r": buttons.R, "l_and_r": buttons.SHOULDERS}
SLOT_OF_BUTTON: Final = {bit: slot for slot, bit in buttons.BY_NAME.items()}
# Keys for what a pad does by holding Y, each with its number for `buttons.with_shortcut`.
SLOT_SHORTCUTS: Final = {f"hotbar_{n + 1}": n for n in range(4)} | {"ultimate": buttons.ULTIMATE}

# slot: (keyboard 1, keyboard 2, pad)
_LAYOUT: Final = {
    "up": ("w", "up", "dpad_up"),
    "down": ("s", "down", "dpad_down"),
    "left": ("a", "left", "dpad_left"),
    "right": ("d", "right", "dpad_right"),
    "b": ("j", "num_1", "south"),
    "a": ("k", "num_2", "east"),
    "y": ("i", "num_4", "west"),
    "x": ("u", "num_5", "north"),
    "l": ("q", "num_7", "left_shoulder"),
    "r": ("e", "num_9", "right_shoulder"),
    "lt": ("h", "num_6", "left_trigger"),
    "rt": ("l", "num_3", "right_trigger"),
    "start": ("escape", "num_0", "start"),
    "select": ("tab", "num_period", "back"),
    "second_r": ("space", "num_plus", ""),
    "l_and_r": ("o", "num_8", ""),
    **{f"hotbar_{number}": (number, "", "") for number in "1234"},
    "ultimate": ("f", "", ""),
}
_COLUMNS: Final = {"keyboard_1": 0, "keyboard_2": 1, **dict.fromkeys(PAD_PROFILES, 2)}

# The slots of each profile, in the order of the menu.
SLOTS: Final = {
    profile: tuple(slot for slot, row in _LAYOUT.items() if row[column])
    for profile, column in _COLUMNS.items()
}
_MODEL: Final = re.compile(r"[0-9a-f]{32}")


class Binding(NamedTuple):
    profile: str
    slot: str


_DEFAULTS: Final = {
    Binding(profile, slot): _LAYOUT[slot][_COLUMNS[profile]]
    for profile, slots in SLOTS.items()
    for slot in slots
}


class Controls(Struct, frozen=True):
    inputs: Mapping[Binding, str] = field(default_factory=lambda: _DEFAULTS)
    layouts: Mapping[str, PadLayout] = field(default_factory=dict)  # of the set-up pad models

    def input_for(self, profile: str, slot: str) -> str:
        return self.inputs[Binding(profile, slot)]

    def users(self, profile: str, name: str) -> list[Binding]:
        """What the input `name` does on the profile's hardware. The halves share one keyboard."""
        profiles = KEYBOARD_PROFILES if profile in KEYBOARD_PROFILES else (profile,)
        return [at for at, bound in self.inputs.items() if bound == name and at.profile in profiles]

    def rebound(self, profile: str, slot: str, name: str) -> "Controls":
        """With `name` in the slot. A slot that had `name` gets this slot's old input."""
        swapped = dict.fromkeys(self.users(profile, name), self.input_for(profile, slot))
        inputs = {**self.inputs, **swapped, Binding(profile, slot): name}
        return structs.replace(self, inputs=inputs)

    def with_layout(self, model: str, layout: PadLayout | None) -> "Controls":
        """None leaves the model to SDL's mapping again."""
        layouts = {**self.layouts, model: layout}
        return structs.replace(self, layouts={key: kept for key, kept in layouts.items() if kept})

    def reset(self, profile: str) -> "Controls":
        return self._with({at: name for at, name in _DEFAULTS.items() if at.profile == profile})

    def moved(self, source: str, target: str) -> "Controls":
        """The defaults, except that the pad `target` has the buttons of the pad `source`."""
        inputs = {Binding(target, slot): self.input_for(source, slot) for slot in SLOTS[source]}
        return Controls(_DEFAULTS | inputs)

    def with_changes(self, before: "Controls", after: "Controls") -> "Controls":
        """These controls, with whatever differs between `before` and `after`."""
        controls = self._with(
            {at: name for at, name in after.inputs.items() if name != before.inputs[at]}
        )
        for model in {**before.layouts, **after.layouts}:
            if before.layouts.get(model) != after.layouts.get(model):
                controls = controls.with_layout(model, after.layouts.get(model))
        return controls

    def _with(self, inputs: Mapping[Binding, str]) -> "Controls":
        controls = self
        for (profile, slot), name in inputs.items():
            controls = controls.rebound(profile, slot, name)
        return controls


_Key = Annotated[str, Id("key")]
_PadButton = Annotated[str, Id("pad button")]


def _from_tables(tables: Tables, place: Place, faults: list[str]) -> Controls:
    place = place._replace(known={"key": SCANCODES, "pad button": PAD_INPUTS})
    given: dict[Binding, str] = {}
    profiles = entries(tables, place, faults)
    models = profiles.pop(_LAYOUTS_TABLE, {})
    layouts = _layouts_from(models, place.at(_LAYOUTS_TABLE), faults)
    for profile, table in profiles.items():
        if profile not in SLOTS:
            faults.append(str(place.error(unknown("table", profile, (*SLOTS, _LAYOUTS_TABLE)))))
            continue
        hint = _Key if profile in KEYBOARD_PROFILES else _PadButton
        for slot, name in entries(table, place.at(profile), faults).items():
            with skipping(faults):
                if slot not in SLOTS[profile]:
                    raise place.at(profile).error(unknown("button", slot, SLOTS[profile]))
                given[Binding(profile, slot)] = decode(name, hint, place.at(profile, slot))
    inputs = _DEFAULTS | given
    # A slot that falls back may in turn clash with another. The defaults never clash.
    while clash := _first_clash(Controls(inputs)):
        moved, other = clash
        cause = f"{inputs[moved]!r} is already used for {other.profile}.{other.slot}"
        faults.append(str(place.at(*moved).error(cause)))
        inputs[moved] = _DEFAULTS[moved]
    return Controls(inputs, layouts)


def pad_controls(table: object, pad: str, place: Place, faults: list[str]) -> Controls:
    """The defaults, with one pad's buttons from `table`. A button that loses its input swaps."""
    place = place._replace(known={"pad button": PAD_INPUTS})
    controls, slot_of = Controls(), dict[str, str]()
    for slot, typed in entries(table, place, faults).items():
        with skipping(faults):
            if slot not in SLOTS[pad]:
                raise place.error(unknown("button", slot, SLOTS[pad]))
            name = decode(typed, _PadButton, place.at(slot))
            if slot_of.setdefault(name, slot) != slot:
                raise place.at(slot).error(f"{name!r} is already used for {slot_of[name]}")
            controls = controls.rebound(pad, slot, name)
    return controls


def _first_clash(controls: Controls) -> tuple[Binding, Binding] | None:
    """A slot that has left its default, and another slot with the same input."""
    clashes = (
        (at, other)
        for at, name in controls.inputs.items()
        if name != _DEFAULTS[at]
        for other in controls.users(at.profile, name)
        if other != at
    )
    return next(clashes, None)


def _to_tables(controls: Controls) -> Tables:
    tables: Tables = {
        profile: {slot: controls.input_for(profile, slot) for slot in slots}
        for profile, slots in SLOTS.items()
    }
    if controls.layouts:
        tables[_LAYOUTS_TABLE] = {model: dict(layout) for model, layout in controls.layouts.items()}
    return tables


FORMAT: Final = FileFormat("controls.toml", TOML, _from_tables, _to_tables)


def _layouts_from(tables: object, place: Place, faults: list[str]) -> dict[str, PadLayout]:
    """Which raw input of a pad model is which standard one, by SDL's GUID of the model.

    A layout with a fault is left out whole, so that its pad keeps working.
    """
    layouts = {}
    for model, table in entries(tables, place, faults).items():
        with skipping(faults):
            if not _MODEL.fullmatch(model):
                raise place.error(f"{model!r} is no pad's GUID, which has 32 hexadecimal digits")
            if layout := _layout(table, place.at(model), faults):
                layouts[model] = layout
    return layouts


def _layout(table: object, place: Place, faults: list[str]) -> PadLayout:
    layout = {}
    for name, value in entries(table, place, faults).items():
        if name not in (known := (*PAD_INPUTS, *STICK_AXES)):
            raise place.error(unknown("pad input", name, known))
        raw = layout[name] = as_id(decode(value, str, place.at(name)))
        parts = parse_raw(raw)
        if name in STICK_AXES and not (parts and parts[0] == "axis"):
            raise place.at(name).error(f"expected an axis such as 'axis_0_plus', found {raw!r}")
        if not parts:
            raise place.at(name).error(
                f"expected an input such as 'button_5', 'axis_3_minus' or 'hat_0_up', found {raw!r}"
            )
    return layout
