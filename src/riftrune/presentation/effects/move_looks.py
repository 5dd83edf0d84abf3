"""Reads the `look` of each move: its colour, its particles, and a drawing for each phase."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from math import radians
from typing import Annotated, Any, Final, Literal, NamedTuple

from msgspec import Struct, structs

from riftrune.content.loader import is_built_in
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Number, Place, PlacedError, as_id, decode
from riftrune.engine.render.colors import Color
from riftrune.presentation.asset_reader import blamed_on, with_parents
from riftrune.presentation.drawings.formulas import COLORS, FormulaError, color_of
from riftrune.presentation.drawings.library import Drawing, Drawings
from riftrune.presentation.effects.particles import Kind, Spray
from riftrune.presentation.palette import DANGER, NEUTRAL
from riftrune.sim.definitions.catalog import Asset, Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.effects.aid import Aid
from riftrune.sim.effects.personal import Dash, Gain, Heal

MOST_PARTICLES: Final = 150  # of one burst
MOST_TRAIL_PARTICLES: Final = 4  # of one shot in one frame

_MILLI: Final = 1000
# Each with the drawing that a look has unless it gives its own.
PHASES: Final = {
    "windup": "",  # above its telegraph
    "shadow": "",  # a windup that lies on the floor, beneath the bosses
    "release": "",  # on the user, as the start-up ends
    "burst": "blast",  # where it takes effect
    "strike": "",  # on each victim
    "decal": "",  # fades on the floor after the burst
    "shot": "orb",
    "field": "",
    "charged": "",  # in place of the burst, when the move has spent another element
}
# The drawing of a field whose move has none, by the effect's type. Some need none.
FIELD_DRAWINGS: Final = {
    "ring": "wave",
    "sweep": "sweep",
    "rush": "streaks",
    "hazard": "haze",
    "trap": "trap",
    "snare": "trap",
    "cloud": "steam",
    "heal_field": "heal_field",
    "drift": "telegraph",
    "rotor": "telegraph",
    "tether": "telegraph",
    "undertow": "swirl",
    "barrage": "",
    "harvest": "dashed_ring",
    "double": "",
    "decoy": "",
    "summon": "",
}


class ParticlesDef(Struct):
    """Speeds and sizes are in pixels. The fields are those of `Spray`."""

    kind: Kind
    count: Annotated[int, Number(1, MOST_PARTICLES)]
    speed: Annotated[int, Number(0, 40, _MILLI)]
    frames: Annotated[int, Number(1, 180)]
    size: Annotated[int, Number(0, 24, _MILLI)]
    spread_degrees: Annotated[int, Number(0, 180)] = 180
    lift: Annotated[int, Number(0, 300)] = 0
    fills: bool = False
    tinted: Annotated[int, Number(0, 1, _MILLI)] = 300

    def spray(self) -> Spray:
        speed, size, tinted = self.speed / _MILLI, self.size / _MILLI, self.tinted / _MILLI
        motion = radians(self.spread_degrees), self.lift, self.fills
        return Spray(self.kind, self.count, speed, self.frames, size, *motion, tinted)


class LookDef(Struct):
    """The keys of a look besides `inherits` and the phases."""

    color: str = ""
    frames: Annotated[int, Number(1, 180)] = 20  # of the burst, the release and the strike
    particles: tuple[ParticlesDef, ...] = ()  # from the burst
    trail: ParticlesDef | None = None  # from the shot, on each frame
    field_type: str = "hazard"  # of the effect that `field` shows
    pose: Literal["attack", "cast"] = "attack"  # the clip that a boss's figure plays


class MoveLook(NamedTuple):
    color: Color | None  # None for the glow of the user's weapon
    frames: int
    sprays: tuple[Spray, ...]
    trail: Spray | None
    field_type: str
    pose: str
    windup: Drawing | None
    shadow: Drawing | None
    release: Drawing | None
    burst: Drawing | None
    strike: Drawing | None
    decal: Drawing | None
    shot: Drawing | None
    field: Drawing | None
    charged: Drawing | None


class _Defaults(NamedTuple):
    color: Color | None
    bursts_on_user: bool


class MoveLooks:
    """The looks by the moves' numbers. A move whose look is broken gets that of its element."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self._assets = catalog, catalog.assets["look"]
        self._faults: list[PlacedError] = []
        self.drawings = Drawings(catalog.assets["drawing"])
        self.of_move = [self._look_of(move) for move in catalog.moves]
        self.of_element = {name: self._look_of_element(name) for name in catalog.elements}
        self._charged: dict[tuple[int, str], MoveLook] = {}

    def of(self, move: int, charge: str = "") -> MoveLook:
        """The look of a move that has spent an element, or "" for none."""
        if charge not in self.of_element:
            return self.of_move[move]
        if (move, charge) not in self._charged:
            looks = self.of_move[move], self.of_element[charge]
            self._charged[move, charge] = _with_charge(self.catalog.moves[move], charge, *looks)
        return self._charged[move, charge]

    def field_of(self, move: int, effect: int) -> Drawing | None:
        """A move's own drawing fits one type of effect, and the move may have others."""
        look, kind = self.of_move[move], str(self.catalog.effects[effect].__struct_config__.tag)
        if look.field and look.field_type == kind:
            return look.field
        name = FIELD_DRAWINGS.get(kind, "dashed_ring")
        return self.drawings[name] if name else None

    def prepare(self, wanted: Callable[[Move], bool]) -> None:
        """Compile the named drawings and those of the `wanted` moves. Each takes about 2 ms."""
        for drawing in self._drawings_of(compress(self.of_move, map(wanted, self.catalog.moves))):
            drawing.prepare()

    def faults(self, built_in: bool = False) -> Iterator[PlacedError]:
        """What is wrong with the looks of mods, or with the game's own. It compiles them."""
        yield from self._faults
        for drawing in self._drawings_of(self.of_move):
            if built_in or not is_built_in(drawing.source.place):
                try:
                    drawing.check()
                except PlacedError as fault:
                    yield fault
        for move in self.catalog.moves if built_in else ():
            if move.effects and address_of(move) not in self._assets:
                yield Place("built-in").at(address_of(move)).error("has no look")

    def _drawings_of(self, looks: Iterable[MoveLook]) -> Iterable[Drawing]:
        """With the named ones, and the elements'."""
        drawings = [self.drawings[name] for name in self.catalog.assets["drawing"]]
        looks = *looks, *self.of_element.values()
        drawings += (getattr(look, phase) for look in looks for phase in PHASES)
        return dict.fromkeys(filter(None, drawings))

    def _look_of(self, move: Move) -> MoveLook:
        defaults = _Defaults(_default_color(move), _stays_on_a_fighter(move))
        plain = self._read(Asset({}, Place("")), defaults)
        element = self._read_or(plain, self._assets.get(move.element or ""), defaults)
        asset = self._assets.get(address := address_of(move))
        look = self._read_or(plain if move.kind == "attack" else element, asset, defaults)
        owner = ".".join(map(str, asset.place.path[:-1])) if asset else address
        if move.element and owner != address and not owner.startswith("template."):
            # A look that is borrowed takes the colours of the borrower's element.
            return look._replace(color=element.color, sprays=element.sprays, decal=element.decal)
        return look

    def _look_of_element(self, name: str) -> MoveLook:
        defaults = _Defaults(COLORS[name], bursts_on_user=False)
        plain = self._read(Asset({}, Place("")), defaults)
        return self._read_or(plain, self._assets.get(f"element.{name}"), defaults)

    def _read_or(self, fallback: MoveLook, asset: Asset | None, defaults: _Defaults) -> MoveLook:
        if not asset:
            return fallback
        try:
            return self._read(asset, defaults)
        except PlacedError as fault:
            self._faults.append(blamed_on(asset, fault))
            return fallback

    def _read(self, asset: Asset, defaults: _Defaults) -> MoveLook:
        typed_keys, places = with_parents(self._assets, asset, "look")
        keys = {key: Asset(typed, places.at(key)) for key, typed in typed_keys.items()}
        values: dict[str, Any] = {}
        drawings = {phase: (name and self.drawings[name]) or None for phase, name in PHASES.items()}
        for key, (typed, place) in keys.items():
            if key in PHASES:
                drawings[key] = self.drawings.of(keys[key], PHASES[key]) if typed != [] else None
            elif key in _TYPES:
                values[key] = decode(typed, _TYPES[key], place)
            else:
                holder = place._replace(path=place.path[:-1])
                raise holder.error(unknown("key", key, ["inherits", *_TYPES, *PHASES]))
        if "burst" in keys and not drawings["release"] and defaults.bursts_on_user:
            drawings["release"] = drawings["burst"]
        look = LookDef(**values)
        sprays = sprays_of(look.particles, places.at("particles"))
        if look.trail and look.trail.count > MOST_TRAIL_PARTICLES:
            raise keys["trail"].place.error(f"makes over {MOST_TRAIL_PARTICLES} particles a frame")
        if (field_type := as_id(look.field_type)) not in FIELD_DRAWINGS:
            raise keys["field_type"].place.error(unknown("type", field_type, FIELD_DRAWINGS))
        try:
            color = color_of(look.color) if look.color else defaults.color
        except FormulaError as error:
            raise keys["color"].place.error(str(error)) from None
        trail = look.trail.spray() if look.trail else None
        return MoveLook(color, look.frames, sprays, trail, field_type, look.pose, **drawings)


_TYPES: Final = {field.name: field.type for field in structs.fields(LookDef)}


@lru_cache(maxsize=4)
def looks_of(catalog: Catalog) -> MoveLooks:
    return MoveLooks(catalog)


def address_of(move: Move) -> str:
    """Under which the catalog has the move's assets."""
    return f"{'weapon' if move.is_swing else move.kind}.{move.id}"


def sprays_of(particles: Sequence[ParticlesDef], place: Place) -> tuple[Spray, ...]:
    if sum(each.count for each in particles) > MOST_PARTICLES:
        raise place.error(f"makes over {MOST_PARTICLES} particles")
    return tuple(each.spray() for each in particles)


def _with_charge(move: Move, charge: str, look: MoveLook, element: MoveLook) -> MoveLook:
    if _stays_on_a_fighter(move):
        look = look._replace(release=element.burst, frames=element.frames)
    if move.element == charge:
        return look
    look = look._replace(color=element.color, sprays=element.sprays, decal=element.decal)
    return look._replace(shot=element.shot, trail=element.trail, burst=look.charged or look.burst)


def _stays_on_a_fighter(move: Move) -> bool:
    """Whether it acts on a player alone. The rules report no burst for that."""
    return move.kind != "attack" and all(
        isinstance(effect, Gain | Heal | Dash) or (isinstance(effect, Aid) and not effect.radius)
        for effect in move.effects
    )


def _default_color(move: Move) -> Color | None:
    if move.kind == "attack":
        return DANGER
    if move.element:
        return COLORS[move.element]
    return NEUTRAL if move.kind == "spell" else None
