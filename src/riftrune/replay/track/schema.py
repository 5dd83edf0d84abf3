"""The replay schema: the field names, content ids and event types that a replay was written in.

It is stored once, in the header. With it, a later version maps the stored values to its own types.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, Final, TypeVar

from msgspec import Meta, Struct, convert, field, structs, to_builtins

from riftrune.content.mods import Mods, catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.match import mode_specs
from riftrune.match.setup import Setup, mode_of
from riftrune.registry import MODES, load_spec
from riftrune.replay.track.fields import (
    StructConverter,
    TypeLayout,
    from_named,
    layout_of,
    to_named,
)
from riftrune.replay.track.id_lists import IdLists, id_lists_of, renumbered
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.state import State
from riftrune.sim.world import Capacity, World

S = TypeVar("S", bound=Struct)

MAX_POOL: Final = 1 << 16  # rows of one table
MAX_PLAYERS: Final = 4
Name = Annotated[str, Meta(max_length=80)]


class ReplaySchema(Struct, frozen=True):
    rules: int
    content: Name
    mode: Name
    setup: dict[str, Any]
    capacity: dict[str, Annotated[int, Meta(ge=0, le=MAX_POOL)]]
    id_lists: IdLists = field(name="roll")
    state: TypeLayout
    mode_state: TypeLayout
    # Each kind's module, name and layout. An event names its kind by its place in this list.
    events: Annotated[list[tuple[Name, Name, TypeLayout]], Meta(max_length=1000)]
    mods: Mods = ()


def schema_of(setup: Setup, world: World) -> ReplaySchema:
    return ReplaySchema(
        mode_specs.RULES_VERSION,
        world.catalog.digest,
        mode_of(setup),
        to_named(to_builtins(setup), layout_of(type(setup))),
        to_builtins(world.capacity),
        id_lists_of(world.catalog),
        layout_of(State),
        layout_of(type(world.mode.state)),
        [(*stored_name_of(kind), layout_of(kind)) for kind in event_kinds()],
        world.catalog.mods,
    )


def catalog_for(schema: ReplaySchema) -> Catalog:
    """The catalog with the replay's mods, or without them if today's game refuses them."""
    try:
        return catalog_with(schema.mods)
    except BadInputError:
        return catalog_with(())


def event_kinds() -> tuple[type[Event], ...]:
    """All event classes, in the same order in every process, so that each can add to a replay."""
    return _event_kinds_with(tuple(MODES))


@cache
def _event_kinds_with(modes: tuple[str, ...]) -> tuple[type[Event], ...]:
    for mode in modes:
        load_spec(mode, "spec")  # which imports the mode's events
    packages = ("riftrune.", *(MODES[mode] for mode in modes))
    kinds = (kind for kind in _subclasses(Event) if kind.__module__.startswith(packages))
    return tuple(sorted(kinds, key=lambda kind: (kind.__module__, stored_name_of(kind))))


def stored_name_of(kind: type[Event]) -> tuple[str, str]:
    """The package and the name under which a replay stores it. `stored_as` is not inherited."""
    if stored_as := vars(kind).get("stored_as"):
        owner, _, name = stored_as.rpartition(".")
        return owner, name
    return _owner_of(kind.__module__), kind.__name__


def _owner_of(module: str) -> str:
    """The mode's package, which tells events of one name apart wherever in it they are defined."""
    return ".".join(module.split(".")[:3]) if module.startswith("riftrune.modes.") else ""


def _subclasses(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


def incompatibilities(schema: ReplaySchema, catalog: Catalog) -> list[str]:
    """Why the stored inputs would not give the same match today."""
    pairs = {
        "rules version": (schema.rules, mode_specs.RULES_VERSION),
        "content": (schema.content, catalog.digest),
    }
    return [
        f"its {what} is {stored!r}, and this game's is {own!r}"
        for what, (stored, own) in pairs.items()
        if stored != own
    ]


def world_for(schema: ReplaySchema, catalog: Catalog) -> World:
    """A new world of today's types that the track's values fit into. Raises ValueError."""
    world = mode_specs.new_world(catalog, _setup_of(schema, catalog))
    capacity = convert(to_builtins(world.capacity) | schema.capacity, Capacity)
    if capacity != world.capacity:
        if not 0 < capacity.width * capacity.height <= MAX_POOL or capacity.bodies < MAX_PLAYERS:
            raise ValueError("the size of the world is out of range")
        new, world = world, World(catalog, world.mode, capacity, 0)
        world.state = new.state
        # Columns that are newer than the track keep the values of a new world.
        world.bodies.words[:MAX_PLAYERS] = new.bodies.words[:MAX_PLAYERS]
    if schema.content != catalog.digest:
        world.catalog = renumbered(catalog, schema.id_lists)
    return world


def event_readers(schema: ReplaySchema) -> list[Callable[[list[Any]], Event] | None]:
    """For each stored event type, a function that builds today's event. None if it is gone."""
    by_place = {stored_name_of(kind): kind for kind in event_kinds()}
    by_name = {name: kind for (_, name), kind in by_place.items()}
    found = (
        by_place.get((_owner_of(at), name)) or by_name.get(name) for at, name, _ in schema.events
    )
    return [
        kind and _event_reader(layout, kind)
        for kind, (_, _, layout) in zip(found, schema.events, strict=True)
    ]


def _event_reader(layout: TypeLayout, kind: type[Event]) -> Callable[[list[Any]], Event]:
    names, translate = [name for name, _ in layout["fields"]], StructConverter(layout, kind)
    return lambda values: translate(dict(zip(names, values, strict=True)))


def _setup_of(schema: ReplaySchema, catalog: Catalog) -> Setup:
    """The stored setup, with defaults in place of what today's rules would refuse."""
    spec = mode_specs.MODE_SPECS[schema.mode]
    stored = from_named(schema.setup, spec.setup_type)
    if not 0 < len(stored.entrants) <= MAX_PLAYERS:
        raise ValueError(f"it has {len(stored.entrants)} players")

    def is_allowed(setup: Setup) -> bool:
        try:
            setup.check(catalog)
        except ValueError:
            return False
        return True

    if is_allowed(stored):
        return stored
    default = from_named({"entrants": [{}] * len(stored.entrants)}, spec.setup_type)
    entrants = tuple(
        _nearest(own, wanted, lambda one: is_allowed(structs.replace(default, entrants=(one,))))
        for own, wanted in zip(default.entrants, stored.entrants, strict=True)
    )
    return _nearest(default, structs.replace(stored, entrants=entrants), is_allowed)


def _nearest(default: S, wanted: S, is_allowed: Callable[[S], bool]) -> S:
    """`default`, with each field of `wanted` that keeps it allowed."""
    for name, value in structs.asdict(wanted).items():
        if is_allowed(nearer := structs.replace(default, **{name: value})):
            default = nearer
    return default
