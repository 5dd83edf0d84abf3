"""Scenarios that resume a saved run. The save gives the world, and the scenario the input."""

from collections.abc import Iterable, Sequence
from typing import Annotated, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from riftrune.bots.levels import BotLevel
from riftrune.engine.files.markers import Number
from riftrune.engine.files.schema import Place, decode_struct, table
from riftrune.match.mode_specs import MODE_SPECS, save_formats
from riftrune.match.scenario import decode_mode
from riftrune.match.scenario_parts import MAX_TICKS, Controller, ScenarioVersion, check_script
from riftrune.sim.rng import MAX_SEED


class ResumeScenario(Struct, frozen=True, kw_only=True):
    resume: str  # a path, from the scenario's folder
    ticks: Annotated[int, Number(1, MAX_TICKS)]  # to run on for
    version: ScenarioVersion = 1
    mode: str | None = None  # if it is given, the run must be of it
    seed: Annotated[int, Number(0, MAX_SEED)] | None = None  # of the bots; by default the run's
    mods: tuple[str, ...] = ()  # on top of the run's own
    player: tuple[Controller, ...] = ()


def decode_resume_scenario(data: object, place: Place) -> ResumeScenario:
    typed = table(data, place)
    _refuse_scene_keys(typed, ResumeScenario, place)
    players = typed.get("player")
    for index, seat in enumerate(players if isinstance(players, list) else ()):
        _refuse_scene_keys(
            table(seat, place.at("player", index)), Controller, place.at("player", index)
        )
    if "mode" in typed:
        decode_mode(typed["mode"], save_formats(), place)
    scenario = decode_struct(typed, ResumeScenario, place)
    if not (scenario.resume and scenario.resume.isprintable()):
        raise place.at("resume").error("expected the path of a saved run")
    for index, player in enumerate(scenario.player):
        check_script(player, place.at("player", index))
    return scenario


def _refuse_scene_keys(typed: Iterable[str], allowed: type[Struct], place: Place) -> None:
    scenarios = [MODE_SPECS[mode].scenario_type for mode in save_formats()]
    players = [get_args(get_type_hints(scenario)["player"])[0] for scenario in scenarios]
    scene_keys = {
        key for struct in (*scenarios, *players) for key in struct.__struct_encode_fields__
    }
    for key in typed:
        if key in scene_keys and key not in allowed.__struct_encode_fields__:
            raise place.error(f"{key!r} cannot be set beside 'resume', since the run gives it")


def controllers_of(
    scenario: ResumeScenario, saved_bots: Sequence[BotLevel | None], place: Place
) -> list[Controller]:
    """One for each seat of the run. A saved bot plays on unless its seat has `input` or `bot`."""
    seats, given = len(saved_bots), scenario.player
    if len(given) > seats:
        cause = f"the saved run has {seats} {'seat' if seats == 1 else 'seats'}, not {len(given)}"
        raise place.at("player").error(cause)
    padded = [*given, *[Controller()] * (seats - len(given))]
    return [
        typed if typed.bot or typed.input is not None else replace(typed, bot=bot)
        for typed, bot in zip(padded, saved_bots, strict=True)
    ]
