"""Reads all the sounds of a catalog, and says which one an entry makes at which moment."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from riftrune.content.loader import built_in_catalog, is_built_in
from riftrune.engine.audio.commands import Sound, SoundSet, Speaker
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place, PlacedError, as_id, table
from riftrune.presentation.sound import recipes
from riftrune.presentation.sound.moments import (
    MIXING_BY_SECTION,
    MOMENTS,
    PLAIN,
    REQUIRED,
    usual_sound,
)
from riftrune.presentation.sound.recipes import Recipe, RecipeReader
from riftrune.sim.definitions.catalog import Asset, Catalog
from riftrune.sim.definitions.moves import Move, Spell, Weapon

# Of all mods together. Sounds past one of these are not read, and plain ones play instead.
MOST_SECONDS_IN_ALL: Final = 600
MOST_COST_IN_ALL: Final = 40_000
MOST_LAYERS_IN_ALL: Final = 6000
MOST_NAMED: Final = 1000
MOST_FAULTS: Final = 50

_Recipes = dict[tuple[object, ...], Recipe | None]  # by place and defaults


class Sounds:
    """A sound within an entry goes by its address and moment, as in "enemy.bat.voice"."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._assets = catalog, catalog.assets.get("sound", {})
        self._faults: list[PlacedError] = []
        self._seconds = self._cost = self._layers = 0.0
        self._is_spent = False
        self._by_place: dict[tuple[object, ...], Sound | None] = {}
        self._names: dict[tuple[str, str], str] = {}  # by address and moment; empty for silence
        self.sound_set = SoundSet({}, {})

        named = {name: asset for name, asset in self._assets.items() if "." not in name}
        of_mods = [name for name, asset in named.items() if not is_built_in(asset.place)]
        if beyond := [named.pop(name) for name in of_mods[MOST_NAMED:]]:
            self._faults.append(beyond[0].place.error(f"is past the limit of {MOST_NAMED} sounds"))
        self._named, self._reader = named, RecipeReader(named)
        self._built_in_recipes = _shared_recipes(named)
        for name, asset in named.items():
            self._add(name, asset, Sound(), PLAIN)
        for address, asset in self._assets.items():
            if "." in address:
                self._add_entry(address, asset)
        # A mod needs no recipe to be loud: it can have a built-in sound played on every frame.
        is_modded = bool(catalog.mods) or self._layers > 0
        self.sound_set = replace(self.sound_set, is_modded=is_modded)

    def load_into(self, speaker: Speaker) -> None:
        """Make these the sounds that it plays. It costs nothing if they already are."""
        speaker.load(self.sound_set)

    def own(self, address: str, moment: str) -> str | None:
        """The name of the sound that an entry gives. It is empty for silence."""
        return self._names.get((address, moment))

    def given(self, address: str, moment: str) -> str | None:
        """Like `own`, but a weapon's move may also have its weapon's."""
        own = self.own(address, moment)
        return self.own(_weapon_of(address), moment) if own is None else own

    def of(self, address: str, moment: str) -> str:
        """The name of what plays: the given sound, or else the usual one."""
        given = self.given(address, moment)
        return self._usual(address, moment) if given is None else given

    def faults(self, built_in: bool = False) -> Iterator[PlacedError]:
        """What is wrong with the sounds, and with `built_in`, which ones the base pack lacks."""
        yield from self._faults
        for section in REQUIRED if built_in else ():
            for name, entry in self._catalog.entries[section].items():
                has_usual = isinstance(entry, Spell) and entry.element
                if not has_usual and f"{section}.{name}" not in self._assets:
                    yield Place("built-in").at(section, name).error("has no sound")

    def _usual(self, address: str, moment: str) -> str:
        section, _, name = address.partition(".")
        entry = self._catalog.entries[section].get(name)
        if entry is None and name in self._catalog.move_number:
            entry = self._catalog.moves[self._catalog.move_number[name]]
        return usual_sound(section, entry, moment)

    def _add_entry(self, address: str, asset: Asset) -> None:
        section = address.partition(".")[0]
        by_moment = {}
        try:
            if not self._is_past_limits(asset):
                self._reader.check_size(*asset)
                by_moment = _by_moment(section, asset)
        except PlacedError as fault:
            self._faults.append(fault)
        if not by_moment and section in MOMENTS:
            first = MOMENTS[section][0]
            self._names[address, first] = self._usual(address, first) or PLAIN
        is_borrowed = (
            is_built_in(asset.place) and ".".join(map(str, asset.place.path[:-1])) != address
        )
        for moment, each in by_moment.items():
            if each.value == [] and is_borrowed:
                continue  # a built-in entry's reason for silence need not hold for a mod's
            name = as_id(each.value) if isinstance(each.value, str) else ""
            # Entries that name one built-in sound share its gap and its count of voices.
            if name not in self._named or not is_built_in(self._named[name].place):
                name, mixing = f"{address}.{moment}", MIXING_BY_SECTION.get(section, Sound())
                defaults = Sound() if _names_another(each.value) else mixing
                self._add(name, each, defaults, self._usual(address, moment) or PLAIN)
            self._names[address, moment] = name if self.sound_set.sounds[name].is_heard else ""

    def _add(self, name: str, asset: Asset, defaults: Sound, fallback: str) -> None:
        if (where := (asset.place.file, asset.place.path, defaults)) not in self._by_place:
            self._by_place[where] = self._read(asset, defaults)
        sound = self._by_place[where]
        self.sound_set.sounds[name] = replace(sound, fallback=fallback) if sound else Sound()

    def _read(self, asset: Asset, defaults: Sound) -> Sound | None:
        """None is silence. A sound that is broken has no clip, so its fallback plays."""
        if self._is_past_limits(asset):
            return defaults
        layers_before = self._reader.layers_read
        try:
            recipe = self._recipe(asset, defaults)
        except PlacedError as fault:
            self._faults.append(fault)
            return defaults
        if not is_built_in(asset.place):
            self._layers += max(1, self._reader.layers_read - layers_before)
        if not recipe:
            return None
        if recipe.sound.clip not in self.sound_set.recipes:
            # A mod's sound may change that of a built-in entry, which names or includes it.
            if not all(map(is_built_in, (asset.place, *self._reader.places))):
                self._seconds += recipe.seconds
                self._cost += recipe.cost
                if self._is_spent_at(asset.place):
                    return defaults
            self.sound_set.recipes[recipe.sound.clip] = recipe.text
        return recipe.sound

    def _recipe(self, asset: Asset, defaults: Sound) -> Recipe | None:
        known = self._built_in_recipes
        if known is None or not is_built_in(asset.place):
            return self._reader.read(*asset, defaults)
        if (where := (asset.place.file, asset.place.path, defaults)) not in known:
            known[where] = self._reader.read(*asset, defaults)
        self._reader.places = []  # all that it draws on is built in
        return known[where]

    def _is_past_limits(self, asset: Asset) -> bool:
        return not is_built_in(asset.place) and self._is_spent_at(asset.place)

    def _is_spent_at(self, place: Place) -> bool:
        spent = {
            f"{MOST_SECONDS_IN_ALL} s": self._seconds > MOST_SECONDS_IN_ALL,
            f"a cost of {MOST_COST_IN_ALL:,}": self._cost > MOST_COST_IN_ALL,
            f"{MOST_LAYERS_IN_ALL:,} layers": self._layers > MOST_LAYERS_IN_ALL,
            f"{MOST_FAULTS} faults": len(self._faults) >= MOST_FAULTS,
        }
        if not self._is_spent and (limit := next((k for k, past in spent.items() if past), "")):
            self._is_spent = True
            cause = f"the sounds of all mods are past the limit of {limit}; no more are read"
            self._faults.append(place.error(cause))
        return self._is_spent


def _shared_recipes(named: dict[str, Asset]) -> _Recipes | None:
    """The built-in recipes are read once for all catalogs that keep the game's named sounds."""
    base = built_in_catalog()
    for name, asset in base.assets.get("sound", {}).items():
        if "." not in name and (name not in named or named[name].value is not asset.value):
            return None
    return _recipes_of(base)


@lru_cache(maxsize=1)
def _recipes_of(base: Catalog) -> _Recipes:
    return {}


@lru_cache(maxsize=4)
def sounds_of(catalog: Catalog) -> Sounds:
    return Sounds(catalog)


def address_of(move: Move) -> str:
    return f"{'weapon' if move.is_swing else move.kind}.{move.id}"


def play_entry(speaker: Speaker, catalog: Catalog, section: str, entry_id: str, turn: int) -> str:
    """Play the next of an entry's sounds, and return its moment. The section may be "sound"."""
    sounds = sounds_of(catalog)
    sounds.load_into(speaker)
    holders = {"": f"{section}.{entry_id}"}
    if isinstance(weapon := catalog.entries.get(section, {}).get(entry_id), Weapon):
        holders = {
            f"{m.kind} ": address_of(m) for m in (weapon.light, weapon.heavy, weapon.special)
        }
    heard = [
        (label + moment, name)
        for label, address in holders.items()
        for moment in MOMENTS.get(section, ())
        if (name := sounds.of(address, moment))
    ]
    if section == "sound" and entry_id in sounds.sound_set.sounds:
        heard = [(entry_id, entry_id)]
    if not heard:
        return ""
    moment, name = heard[turn % len(heard)]
    speaker.play(name)
    return moment


def _weapon_of(address: str) -> str:
    """The address of a weapon, from that of one of its moves."""
    return ".".join(address.split(".")[:2])


def _names_another(typed: object) -> bool:
    keys = typed if isinstance(typed, dict) else ()
    return isinstance(typed, str) or any(as_id(key) == "inherits" for key in keys)


def _by_moment(section: str, asset: Asset) -> dict[str, Asset]:
    typed, place = asset
    if section not in MOMENTS:
        raise place.error(f"an entry of this section makes no sound; only: {', '.join(MOMENTS)}")
    moments = MOMENTS[section]
    keys = table(typed, place) if isinstance(typed, dict) else {}
    if wrong := next((key for key in keys if key not in (*moments, *recipes.KEYS)), None):
        raise place.error(unknown("key", wrong, [*moments, *recipes.KEYS]))
    found = {key: Asset(keys.pop(key), place.at(key)) for key in moments if key in keys}
    if keys and moments[0] in found:
        raise place.error(f"{next(iter(keys))!r} belongs inside {moments[0]!r}")
    if keys or not found:
        found[moments[0]] = Asset(keys or typed, place)
    return found
