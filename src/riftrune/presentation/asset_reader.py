"""Reads one kind of look or icon from a catalog on first use, with what it inherits."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Final, Generic, TypeVar

from riftrune.content.assets import inherits_hint, refuse_file
from riftrune.content.loader import built_in_catalog, is_built_in
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Place, PlacedError, as_id, decode, table
from riftrune.engine.render.colors import Color
from riftrune.presentation.drawings.formulas import DASHES, FormulaError, color_of
from riftrune.sim.definitions.catalog import Asset, Catalog

T = TypeVar("T")

MOST_PARENTS: Final = 8


class AssetReader(Generic[T]):
    """An address is a name, as of `[look.NAME]`, or an entry's, as in "enemy.bat".

    `read` gets the keys with those of the parents, and raises PlacedError. `plain` is the name of
    the asset that stands in for a missing or broken one.
    """

    def __init__(
        self, catalog: Catalog, kind: str, read: Callable[[dict[str, Any], Place], T], plain: str
    ) -> None:
        self._assets, self._kind, self._read, self._plain = catalog.assets[kind], kind, read, plain
        self._by_asset: dict[int, T | None] = {}  # so that borrowers share what they borrow

    def __getitem__(self, address: str) -> T:
        return self.get(address) or self.get(self._plain) or self._built_in_plain()

    def get(self, address: str) -> T | None:
        """None if it is missing or broken."""
        asset = self._assets.get(address)
        return self.of(asset) if asset else None

    def to_check(self, address: str, built_in: bool) -> T | None:
        """As `get`. Without `built_in`, one that takes no key from a mod is not read."""
        if not built_in and (asset := self._assets.get(address)):
            with suppress(PlacedError):
                place = with_parents(self._assets, asset, self._kind)[1]
                if all(map(is_built_in, (place, *place.origins.values()))):
                    return None
        return self.get(address)

    def of(self, asset: Asset) -> T | None:
        """`asset` must live as long as this reader."""
        if isinstance(asset.value, str):
            asset = self._assets.get(asset.value, asset)  # a mere name shares what it names
        if id(asset) not in self._by_asset:
            found = None
            with suppress(PlacedError):  # `faults` is how a player is told
                found = self.read(asset)
            self._by_asset.setdefault(id(asset), found)  # the preloader may have been first
        return self._by_asset[id(asset)]

    def read(self, asset: Asset) -> T:
        return self._read(*with_parents(self._assets, asset, self._kind))

    def faults(
        self, addresses: Iterable[str], built_in: bool, are_required: bool = True
    ) -> Iterator[PlacedError]:
        """What is wrong with those of mods. With `built_in`, also with the game's own."""
        for address in addresses:
            if asset := self._assets.get(address):
                yield from self.faults_of(asset, built_in)
            elif built_in and are_required:
                yield Place("built-in").at(address).error(f"has no {self._kind}")

    def faults_of(self, asset: Asset, built_in: bool) -> Iterator[PlacedError]:
        if (built_in or not is_built_in(asset.place)) and not self.of(asset):
            try:
                self.read(asset)
            except PlacedError as fault:
                yield blamed_on(asset, self._with_hint(fault, asset))

    def _with_hint(self, fault: PlacedError, asset: Asset) -> PlacedError:
        """A mod's asset replaces the game's whole, though its author may mean to change one key."""
        path = asset.place.path
        address = ".".join(map(str, path[1:] if path[0] == self._kind else path[:-1]))
        lacks_key = fault.path == path and str(fault).endswith(" is missing")
        if lacks_key and address in built_in_catalog().assets[self._kind]:
            return PlacedError(f"{fault}{inherits_hint(address)}", fault.file, path, "")
        return fault

    def _built_in_plain(self) -> T:
        assets = built_in_catalog().assets[self._kind]
        if (key := id(assets)) not in self._by_asset:
            self._by_asset[key] = self._read(*with_parents(assets, assets[self._plain], self._kind))
        plain = self._by_asset[key]
        assert plain is not None
        return plain


def blamed_on(asset: Asset, fault: PlacedError) -> PlacedError:
    """The game's own assets are whole, so a mod that finds a fault in one has misused it."""
    if is_built_in(Place(fault.file)) and not is_built_in(asset.place):
        return asset.place.error("borrows from another kind of thing, whose keys do not fit")
    return fault


def addresses_in(catalog: Catalog, *sections: str) -> list[str]:
    return [f"{section}.{name}" for section in sections for name in catalog.entries[section]]


def with_parents(assets: dict[str, Asset], asset: Asset, kind: str) -> tuple[dict[str, Any], Place]:
    """An asset's keys over those of the one that it inherits, or that it only names.

    The place knows where each key was typed. The tables under `parts` are inherited one by one.
    """
    chain, layers, start = [asset], [], asset.place
    while True:
        typed, place = chain[-1]
        if not isinstance(typed, str):
            layers.append((own := table(typed, place), place))
            if "inherits" not in own:
                break
            typed, place = own.pop("inherits"), place.at("inherits")
        if (name := as_id(decode(typed, str, place))) not in assets:
            refuse_file(name, place)
            entries = [one for one in assets if one.endswith(f".{name}")]
            known = [one for one in assets if ("." in one) == ("." in name)]
            cause = f"unknown {kind} {name!r}; did you mean {entries[0]!r}?" if entries else ""
            raise place.error(cause or unknown(kind, name, known))
        parent = assets[name]
        if parent in chain:  # a mod that inherits what it replaces means the game's own
            parent = built_in_catalog().assets[kind].get(name, parent)
        if parent in chain or len(chain) > MOST_PARENTS:
            raise place.error(f"goes in a circle, or over {MOST_PARENTS} parents deep")
        chain.append(parent)
    values: dict[str, Any] = {}
    origins: dict[str, Place] = {}
    for own, place in reversed(layers):
        places = {key: place.at(key) for key in own}
        if isinstance(own.get("parts"), dict) and isinstance(values.get("parts"), dict):
            below, parts = origins["parts"], table(own["parts"], places["parts"])
            inherited = table(values["parts"], below)
            kept = {name: below.at(name) for name in inherited if name not in parts}
            own["parts"], places["parts"] = (
                inherited | parts,
                places["parts"]._replace(origins=kept),
            )
        values, origins = values | own, origins | places
    return values, start._replace(origins=origins)


def color_at(typed: str, place: Place) -> Color:
    try:
        return color_of(typed)
    except FormulaError as error:
        raise place.error(str(error)) from None


def numbers_in(words: Iterable[str], largest: float) -> list[float]:
    """The numbers of one line of a notation. Raises ValueError with the cause."""
    numbers = []
    for word in words:
        try:
            numbers.append(float(word.translate(DASHES)))
        except ValueError:
            raise ValueError(f"{word[:20]!r} is not a number") from None
        if not abs(numbers[-1]) <= largest:
            raise ValueError(f"{word[:20]} is not from -{largest} to {largest}")
    return numbers
