"""Every name that scripts, mods and stored files rely on, by the place where it is used."""

import json
import re
import typing
from collections import defaultdict
from contextlib import redirect_stdout
from inspect import signature
from io import StringIO
from itertools import groupby
from pathlib import Path
from unittest.mock import patch

import msgspec.inspect as kinds
import typer
import xxhash

import riftrune
from riftrune import env
from riftrune.app.crashes.match_history import MATCH_STAGE
from riftrune.bots.levels import BotLevel
from riftrune.cli import play
from riftrune.cli.main import app
from riftrune.content.loader import built_in_catalog, known_ids
from riftrune.content.sections import all_sections
from riftrune.devtools.balance import arena as arena_balance
from riftrune.devtools.balance import survival as survival_balance
from riftrune.devtools.balance import survival_runs, tavern_runs
from riftrune.devtools.balance import tavern as tavern_balance
from riftrune.devtools.bench.cases import CASES
from riftrune.engine.input.names import PAD_INPUTS, SCANCODES
from riftrune.env import layout, policy, saved_states
from riftrune.match import mode_specs, report
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.scenario import ResumeScenario
from riftrune.modes.arena.bracket import Bracket, Entry, Result
from riftrune.modes.arena.preset_file import Presets
from riftrune.modes.arena.presets import RuleSet
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.screens.editor import draft_files
from riftrune.modes.tavern.rules.special_rooms.definitions import Step
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.profile import (
    controls,
    crash_reports,
    online_preferences,
    profile_file,
    progress,
    saves,
    settings,
)
from riftrune.replay.files.chunks import Header, Kind
from riftrune.replay.track.blocks import Block, TimelineMark
from riftrune.replay.track.fields import from_named
from riftrune.replay.track.id_lists import id_lists_of
from riftrune.replay.track.schema import event_kinds, stored_name_of
from riftrune.sim import buttons, rows, serialization, units
from riftrune.sim.definitions.moves import Effect
from riftrune.sim.state import State
from riftrune.sim.world import Capacity, Snapshot

FIXTURES = Path(__file__).parents[1] / "fixtures"
LIST = FIXTURES / "promises.txt"

_REQUIRES = "requires="
_PRINTING = {
    "simulate arena": ("simulate", FIXTURES / "scenarios/arena_v1.toml"),
    "simulate survival": ("simulate", FIXTURES / "scenarios/survival_v1.toml"),
    "simulate tavern": ("simulate", FIXTURES / "scenarios/tavern_v1.toml"),
    "replay": ("replay", FIXTURES / "replays/arena_v1.replay"),
    "content list": ("content", "list"),
    "content stat": ("content", "stat", "--base", 1),
}
HOW_TO_KEEP_A_NAME = """\
To rename something in Python, state the name under which it is stored:
  a struct's field or a TOML key   new: int = field(name="old")
  a row's column                   new: Annotated[int, "old"]
  an event's class                 stored_as = "Old", or "riftrune.modes.tavern.Old" in a mode
  a table                          keep its key in World.tables
  a collection of the catalog      keep its list_name, or its key in COLLECTIONS
A name such as 2:row is stored by its position: put it back there, and add new fields at the end.
Otherwise bring the name back, or raise the format's version and convert the files that use it.
FORMATS in tests/compatibility/test_samples.py names the source that states each version."""


def listed():
    """As pairs of a place and a name."""
    lines = (line.partition(": ") for line in LIST.read_text("utf-8").splitlines())
    return {(place, name) for place, _, names in lines for name in names.split()}


def todays():
    parts = _commands(typer.main.get_command(app)), _results(), _environment(), _files(), _ids()
    return {(place, name) for part in parts for place, names in part for name in names}


def gone(listed, todays):
    """A struct may require fewer keys than it did, since all files that it took still open."""
    required = {place: _required(name) for place, name in todays if name.startswith(_REQUIRES)}
    return {
        (place, name)
        for place, name in listed - todays
        if not (name.startswith(_REQUIRES) and required.get(place, {None}) <= _required(name))
    }


def _required(name):
    return set(filter(None, name.removeprefix(_REQUIRES).split(",")))


def as_text(pairs):
    by_place = defaultdict(list)
    for place, name in sorted(pairs):
        by_place[place].append(name)
    return "".join(f"{place}: {' '.join(names)}\n" for place, names in by_place.items())


def printed_by(*words):
    with redirect_stdout(StringIO()) as output:
        app([*map(str, words), "--json"], standalone_mode=False)
    return json.loads(output.getvalue())


def _commands(command, line="riftrune"):
    flags = (flag for each in command.params for flag in each.opts if _is_shown_flag(each))
    arguments = [each.name for each in command.params if each.param_type_name == "argument"]
    yield f"command {line}", ["--help", *flags, *(f"<{n + 1}>" for n in range(len(arguments)))]
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{line} {name}")


def _is_shown_flag(parameter):
    return parameter.param_type_name == "option" and not parameter.hidden


def _results():
    """The tests of `bench`, `doctor`, `host`, `join` and `reproduce` name their fields."""
    for name, words in _PRINTING.items():
        yield f"json {name}", (result := printed_by(*words))
        yield f"json {name} players", result.get("players", [()])[0]
    yield "json balance arena", arena_balance.run_balance(1, workers=1)
    with patch.object(survival_runs, "STALL_FRAMES", 1):
        yield "json balance survival", survival_balance.run_balance(1, workers=1)
    with patch.object(tavern_runs, "STALL_FRAMES", 1):
        yield "json balance tavern", tavern_balance.run_balance(1, workers=1, part="endless")
    world = _duel()
    for kind in event_kinds():
        if event := report.describe(world, from_named({}, kind)):
            yield f"json event {event['type']}", event
        for spec in MODE_SPECS.values():
            if event := spec.describe_event(from_named({}, kind)):
                yield f"json event {event['type']}", event


def _environment():
    yield "env", env.__all__
    for name in env.__all__:
        if callable(function := getattr(env, name)):
            yield f"env {name}", map(_parameter, enumerate(signature(function).parameters.values()))
    yield "env BUTTONS", (f"{index}={name}" for index, name in enumerate(env.BUTTONS))
    yield "env ACTIONS", [xxhash.xxh32_hexdigest(repr(env.ACTIONS).encode())]
    fields = enumerate(zip(env.SURVIVAL_FIELDS, layout.SURVIVAL_UNITS, strict=True))
    for part, own in groupby(fields, lambda field: field[1][0].split(".")[0]):
        yield "env FIELDS", [f"{part}={xxhash.xxh32_hexdigest(repr(list(own)).encode())}"]


def _parameter(numbered):
    index, parameter = numbered
    place = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{index}:"
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return place + parameter.name + default


def _files():
    for place, root in _roots():
        yield from _structs(place, kinds.type_info(root))
    yield "replay chunk kinds", (f"{kind.name}={kind.value}" for kind in Kind)
    yield "replay id lists", id_lists_of(built_in_catalog())
    yield "scenario resume", (f"mode={mode}" for mode in mode_specs.save_formats())
    stages = MATCH_STAGE, *(spec.stage for spec in mode_specs.PRACTICE_SPECS.values())
    yield "crash report.match", (f"stage={stage}" for stage in stages)
    for name, table in _duel().tables.items():
        yield f"world rows {name}", table.stored.dtype.names
    for module in (rows, buttons, units):  # what the stored numbers mean
        numbers = ((name, one) for name, one in vars(module).items() if type(one) is int)
        yield "stored numbers", (f"{name}={one}" for name, one in numbers if name[0] != "_")
    yield "content sections", ("template", *all_sections())
    yield "scenario buttons", buttons.BY_NAME
    yield from (
        (f"settings.toml {tab}", keys)
        for tab, keys in settings.FORMAT.to_tables(settings.Settings()).items()
    )
    yield from ((f"controls.toml {table}", [key]) for table, key in controls.Controls().inputs)
    yield "presets.toml", (*Presets.__struct_encode_fields__, *RuleSet.__struct_encode_fields__)
    yield (
        "bracket.json",
        (key for kind in (Bracket, Entry, Result) for key in kind.__struct_fields__),
    )
    yield "draft", draft_files.StoredDraft.__struct_encode_fields__
    yield "profile.toml", profile_file.ProfileData.__struct_encode_fields__
    yield "profile.toml", (f"color={name}" for name in profile_file.COLOR_NAMES)
    yield "controls.toml inputs", [*SCANCODES, *PAD_INPUTS]
    yield (
        "settings.toml",
        [f"language={code}" for code in (*settings.options("language"), *LANGUAGES)],
    )


def _roots():
    """The stored structs. Both saves and replays hold those of the "world"."""
    yield from ((f"content {name}", one.definition) for name, one in all_sections().items())
    for effect in Effect.__subclasses__():
        if effect.__module__.startswith("riftrune."):
            yield f"content effect {effect.__struct_config__.tag}", effect
    for step in Step.__subclasses__():
        yield f"content step {step.__struct_config__.tag}", step
    for mode, spec in MODE_SPECS.items():
        yield f"scenario {mode}", spec.scenario_type
        yield f"world {mode} setup", spec.setup_type
        setup = from_named({"entrants": [{}, {}]}, spec.setup_type)
        yield f"world {mode} run", type(spec.new_world(built_in_catalog(), setup).mode.state)
    for kind in event_kinds():
        yield "replay event " + ".".join(filter(None, stored_name_of(kind))), kind
    yield from {
        "scenario resume": ResumeScenario,
        "world state": State,
        "save header": saves.SaveHeader,
        "replay header": Header,
        "replay capacity": Capacity,
        "replay block": Block,
        "replay marks": TimelineMark,
        "crash report": crash_reports.Report,
        "snapshot": Snapshot,
        "policy": policy.PolicyFile,
        "env state": saved_states.SavedState,
        "settings.toml": settings.Settings,
        "online.json": online_preferences.Preferences,
        "progress.json": progress.ProgressData,
    }.items()


def _structs(place, kind):
    """Their stored fields and choices, by the path of keys that leads to them.

    The required fields are one name, so that none can join them.
    """
    inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    inner += [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    for each in inner:
        yield from _structs(place, each)
    if not isinstance(kind, kinds.StructType | kinds.NamedTupleType) or kind.cls is Effect:
        return
    names = [f"type={kind.tag}"] if getattr(kind, "tag", None) else []
    for field in kind.fields:
        name, options = field.encode_name, getattr(field.type, "types", [field.type])
        choices = (one for each in options for one in getattr(each, "values", ()))
        names += [name, *(f"{name}={one}" for one in choices)]
        yield from _structs(f"{place}.{name}", field.type)
    if _is_stored_by_position(place, kind):
        names += (f"{index}:{field.encode_name}" for index, field in enumerate(kind.fields))
    required = ",".join(sorted(field.encode_name for field in kind.fields if field.required))
    yield place, [*names, _REQUIRES + required]


def _is_stored_by_position(place, kind):
    """Saves and replays name the fields of a world's structs, and only of its structs.

    The order of those counts in snapshots alone, which the recorded checksums pin.
    """
    is_named = place.startswith(("world ", "replay event ", "content "))
    return isinstance(kind, kinds.NamedTupleType) or (kind.array_like and not is_named)


def _ids():
    catalog = built_in_catalog()
    # A saved shot or zone names its effect by the move and the place in its list.
    effects = (
        f"{move.id}/{index}={effect.__struct_config__.tag}"
        for move in catalog.moves
        for index, effect in enumerate(move.effects)
    )
    own = {"modes": play.MODES, "bots": typing.get_args(BotLevel), "bench": CASES}
    stored = serialization.ids_of(catalog) | {"effects": effects}
    stored |= {f"{name}s": catalog.entries[name] for name in ("enchantment", "glyph", "stat")}
    stored |= {name: known_ids(catalog)[name] for name in ("upgrade", "haunt")}
    for kind, names in (own | stored | printed_by("content", "list")).items():
        yield f"ids {kind}", names
    for source in Path(riftrune.__file__).parent.rglob("*.py"):
        yield "variables", re.findall(r'"(RIFTRUNE_\w+)"', source.read_text("utf-8"))


def _duel():
    return mode_specs.new_world(built_in_catalog(), ArenaSetup(entrants=(Entrant(), Entrant())))
