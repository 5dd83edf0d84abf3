"""The player's settings, and their file `settings.toml`."""

from typing import Annotated, Any, Final, Literal, Self, get_args, get_origin

from msgspec import Struct, structs, to_builtins

from riftrune.engine.errors import unknown
from riftrune.engine.files.formats import TOML, FileFormat, Tables, entries, skipping
from riftrune.engine.files.schema import Number, Place, as_id, decode
from riftrune.engine.input.seating import MAX_SEATS
from riftrune.engine.text.language_codes import language_code
from riftrune.profile.player_options import OPTION_NAMES, PlayerOptions, SteeringScheme
from riftrune.sim.motions import assist

Percent = Annotated[int, Number(0, 100)]
Width = Annotated[int, Number(640, 7680)]
Height = Annotated[int, Number(360, 4320)]


class Settings(Struct, frozen=True, kw_only=True):
    fullscreen: bool = False
    resolution: tuple[Width, Height] = (1280, 720)
    vsync: bool = True
    fps_limit: Literal[0, 30, 60, 75, 90, 120, 144, 165, 240, 360] = 0
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    world_scale: Literal[0, 50, 60, 70, 85, 100] = 0  # in percent; 0 is automatic

    master: Percent = 80
    sfx: Percent = 100
    music: Percent = 70
    mono: bool = False

    deadzone: Annotated[int, Number(5, 90)] = 30
    steering: SteeringScheme = "steady"
    mirror_motions: bool = False
    switch_in_mode: bool = True
    auto_lock: bool = True
    rumble: Percent = 100

    palette: Literal["standard", "deuteranopia", "protanopia"] = "standard"
    combo_assist: bool = False
    text_size: Annotated[int, Number(80, 150)] = 100
    always_show_names: bool = False
    hud_side: Literal["both", "left", "right"] = "both"
    captions: bool = True
    shake: Percent = 100
    flashes: Percent = 100

    language: str = "auto"  # or a code. It may be that of a mod which is off
    best_of: Literal[3, 5, 7] = 3
    respawn: bool = False
    timer_minutes: Literal[0, 2, 5] = 0
    instant_replay: bool = True
    camera: Literal["shared", "grid"] = "shared"
    split_screen: Literal["when_needed", "far_apart"] = "when_needed"
    show_cards: bool = True
    spell_guide: Literal["names", "motions", "off"] = "names"
    momentum: bool = True

    assist_spells: dict[str, str] = {}  # spell ids by mode and arrow, as in "r_up_left"
    # The settings above that `PlayerOptions` has too count for everyone. These are the values that
    # a player has chosen in their place, by seat and name.
    players: dict[int, dict[str, Any]] = {}

    def options_of(self, seat: int | None) -> PlayerOptions:
        """Those of a guest in `seat`. `Home.options_of` also knows the profiles."""
        return self.options_with({} if seat is None else self.players.get(seat, {}))

    def options_with(self, own: dict[str, Any]) -> PlayerOptions:
        return PlayerOptions(**{name: getattr(self, name) for name in OPTION_NAMES} | own)

    def own_after(self, own: dict[str, Any], **chosen: object) -> dict[str, Any]:
        """A player's values after a choice. One that equals the shared value follows that again."""
        return {
            name: value
            for name, value in (own | chosen).items()
            if name not in chosen or value != getattr(self, name)
        }

    def players_without(self, seat: int) -> dict[int, dict[str, Any]]:
        return {other: own for other, own in self.players.items() if other != seat}

    def replace(self, **changes: object) -> Self:
        return structs.replace(self, **changes)

    def with_changes(self, before: "Settings", after: "Settings") -> Self:
        """These settings, with whatever differs between `before` and `after`."""
        old, new = structs.asdict(before), structs.asdict(after)
        changes = {name: new[name] for name in new if new[name] != old[name]}
        players = {}
        for seat in _PLAYER_TABLES.values():
            is_changed = before.players.get(seat) != after.players.get(seat)
            if own := (after if is_changed else self).players.get(seat):
                players[seat] = own
        return self.replace(**changes | {"players": players})


# The fields on each tab of the menu. The tabs are also the tables of the file.
TABS: Final = {
    "video": ("fullscreen", "resolution", "vsync", "fps_limit", "quality", "world_scale"),
    "audio": ("master", "sfx", "music", "mono"),
    "controls": ("deadzone", "steering", "mirror_motions", "switch_in_mode", "auto_lock", "rumble"),
    "accessibility": (
        "palette",
        "combo_assist",
        "text_size",
        "always_show_names",
        "hud_side",
        "captions",
        "shake",
        "flashes",
    ),
    "game": (
        "language",
        "best_of",
        "respawn",
        "timer_minutes",
        "instant_replay",
        "camera",
        "split_screen",
        "show_cards",
        "spell_guide",
        "momentum",
    ),
}

# A field's key in the file is its name, unless `field(name=...)` states another.
_KEYS: Final = {field.name: field.encode_name for field in structs.fields(Settings)}
_SCHEMA: Final = {tab: {_KEYS[name]: name for name in names} for tab, names in TABS.items()}
_TAB_OF: Final = {key: tab for tab, keys in _SCHEMA.items() for key in keys}
_HINTS: Final[dict[str, Any]] = {field.name: field.type for field in structs.fields(Settings)}
_ASSIST_TABLE: Final = "assist_spells"
_PLAYER_TABLES: Final = {f"player_{seat + 1}": seat for seat in range(MAX_SEATS)}
_RESOLUTIONS: Final = ((960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440))
_PERCENT_STEP: Final = 5


def is_percentage(name: str) -> bool:
    return get_origin(_HINTS[name]) is Annotated


def options(name: str) -> tuple[Any, ...]:
    """The values that a menu offers for a setting. A typed number may lie between them."""
    hint = _HINTS[name]
    if get_origin(hint) is Literal:
        return get_args(hint)
    if is_percentage(name):
        number = get_args(hint)[1]
        return tuple(range(number.low, number.high + 1, _PERCENT_STEP))
    if name == "language":
        return ("auto",)  # the others depend on the mods
    return (False, True) if hint is bool else _RESOLUTIONS


def _from_tables(tables: Tables, place: Place, faults: list[str]) -> Settings:
    values: dict[str, Any] = {}
    for tab, table in entries(tables, place, faults).items():
        if tab == _ASSIST_TABLE:
            values[tab] = _assist_spells(table, place.at(tab), faults)
            continue
        if tab in _PLAYER_TABLES:
            if own := own_options(table, place.at(tab), faults):
                values.setdefault("players", {})[_PLAYER_TABLES[tab]] = own
            continue
        if tab not in TABS:
            faults.append(_stray("table", tab, (*TABS, _ASSIST_TABLE, *_PLAYER_TABLES), place))
            continue
        for key, value in entries(table, place.at(tab), faults).items():
            if not (name := _SCHEMA[tab].get(key)):
                faults.append(_stray("key", key, tuple(_SCHEMA[tab]), place.at(tab)))
                continue
            with skipping(faults):
                at = place.at(tab, key)
                decoded = decode(value, _HINTS[name], at)
                values[name] = _language(decoded, at) if name == "language" else decoded
    return Settings(**values)


def _language(typed: str, place: Place) -> str:
    if code := "auto" if as_id(typed) == "auto" else language_code(typed):
        return code
    raise place.error(f"unknown language {typed[:40]!r}; use auto or a code, as in de")


def own_options(table: object, place: Place, faults: list[str]) -> dict[str, Any]:
    own: dict[str, Any] = {}
    for name, value in entries(table, place, faults).items():
        with skipping(faults):
            if name not in OPTION_NAMES:
                raise place.error(unknown("key", name, OPTION_NAMES))
            if name == _ASSIST_TABLE:
                own[name] = _assist_spells(value, place.at(name), faults)
            else:
                own[name] = decode(value, _HINTS[name], place.at(name))
    return own


def _assist_spells(table: object, place: Place, faults: list[str]) -> dict[str, str]:
    chosen = {}
    for slot, spell in entries(table, place, faults).items():
        with skipping(faults):
            if slot not in assist.SLOTS:
                raise place.error(unknown("key", slot, assist.SLOTS))
            chosen[slot] = as_id(decode(spell, str, place.at(slot)))
    return chosen


def _stray(what: str, name: str, known: tuple[str, ...], place: Place) -> str:
    if name in _TAB_OF:
        return str(place.error(f"{name!r} belongs under [{_TAB_OF[name]}]"))
    return str(place.error(unknown(what, name, known)))


def _to_tables(settings: Settings) -> Tables:
    stored = to_builtins(settings)
    tabs = {tab: {key: stored[key] for key in keys} for tab, keys in _SCHEMA.items()}
    if settings.assist_spells:
        tabs[_ASSIST_TABLE] = stored[_ASSIST_TABLE]
    for table, seat in _PLAYER_TABLES.items():
        if own := settings.players.get(seat):
            tabs[table] = to_builtins(own)
    return tabs


FORMAT: Final = FileFormat("settings.toml", TOML, _from_tables, _to_tables)
