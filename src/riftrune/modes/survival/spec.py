"""Survival's `ModeSpec`: its scenario keys, JSON results, save format and online defaults."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Final, Literal

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Number, Place
from riftrune.match.mode_specs import Json, ModeSpec, RunProgress, SaveFormat
from riftrune.match.scenario_parts import Scenario
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.coop.rules.definitions import SkillId
from riftrune.modes.coop.rules.loadout import loadout_from
from riftrune.modes.coop.rules.saving import LoadedRun
from riftrune.modes.coop.scenario import (
    CoopPlayer,
    check_entrants,
    describe_coop_event,
    run_summary,
)
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules import rooms as ground
from riftrune.modes.survival.rules import saving
from riftrune.modes.survival.rules.builds.boon_definitions import BoonId
from riftrune.modes.survival.rules.builds.character_definitions import CharacterId
from riftrune.modes.survival.rules.definitions import SECTIONS
from riftrune.modes.survival.rules.enemies.director_state import (
    EliteAppeared,
    EliteSlain,
    EventAnnounced,
)
from riftrune.modes.survival.rules.enemies.elite_definitions import EliteOrder
from riftrune.modes.survival.rules.enemies.elites import MOST_ELITES
from riftrune.modes.survival.rules.enemies.event_definitions import EventId
from riftrune.modes.survival.rules.enemies.field_events import MOST_ACTIVE
from riftrune.modes.survival.rules.mode import empty_world, new_run, phase_of, survival_of
from riftrune.modes.survival.rules.seats import arrival
from riftrune.modes.survival.rules.setup import (
    MAX_FIRST_WAVE,
    MAX_SCENE,
    SurvivalEntrant,
    SurvivalSetup,
)
from riftrune.modes.survival.rules.sites.definitions import SiteId
from riftrune.modes.survival.rules.sites.state import MOST_SITES, SiteCompleted, SiteFailed
from riftrune.modes.survival.rules.state import (
    BoonPicked,
    CardPicked,
    MazeBegan,
    MazeSolved,
    Revived,
    WaveBegan,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.definitions.tiles import Layout, Offset
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, Count
from riftrune.sim.world import World

_MOST_SKILLS_LISTED: Final = 100  # in the header of a save


class SurvivalPlayer(CoopPlayer, frozen=True, kw_only=True):
    skills: dict[SkillId, Count] = field(default_factory=dict)
    character: CharacterId = ""
    boons: tuple[BoonId, ...] = ()  # each once for each rank
    picks_by_buttons: bool = False

    def entrant(self) -> SurvivalEntrant:
        return SurvivalEntrant(
            weapon=self.weapon,
            loadout=self.loadout,
            skills={name: level for name, level in self.skills.items() if level},
            character=self.character,
            boons=dict(Counter(self.boons)),
            picks_itself=not (self.bot or self.picks_by_buttons),
            at=self.at,
            facing=self.direction,
            hp=self.hp,
        )


class SurvivalScenario(Scenario, frozen=True, kw_only=True):
    player: tuple[SurvivalPlayer, ...]
    mode: Literal["survival"] = "survival"
    wave: Annotated[int, Number(1, MAX_FIRST_WAVE)] = 1
    depth: Annotated[int, Number(0, MAX_DEPTH)] = 0
    boss_mode: bool = False
    enemies: dict[EnemyId, Annotated[int, Number(0, MAX_SCENE)]] = field(default_factory=dict)
    spawns: bool = True
    events: bool = True
    elites: tuple[EliteOrder, ...] = ()
    first_events: tuple[EventId, ...] = ()
    sites: dict[SiteId, tuple[Offset, Offset]] = field(default_factory=dict)

    def check(self, catalog: Catalog, place: Place) -> Layout:
        if sum(self.enemies.values()) > MAX_SCENE:
            raise place.at("enemies").error(f"expected at most {MAX_SCENE} in all")
        for key, count, most in (
            ("elites", len(self.elites), MOST_ELITES),
            ("first_events", len(self.first_events), MOST_ACTIVE),
            ("sites", len(self.sites), MOST_SITES // 2),
        ):
            if count > most:
                raise place.at(key).error(f"expected at most {most}")
        if self.boss_mode and phase_of(self.wave) == "wave":
            raise place.at("boss_mode").error(f"wave {self.wave} is no boss or maze")
        # `at` is checked against the map afterwards, with a clearer error.
        entrants = (replace(each, at=None) for each in self.setup().entrants)
        check_entrants(entrants, catalog, place)
        return ground.field_layout(self.seed)

    def setup(self) -> SurvivalSetup:
        return SurvivalSetup(
            entrants=tuple(player.entrant() for player in self.player),
            seed=self.seed,
            depth=self.depth,
            wave=self.wave,
            boss_mode=self.boss_mode,
            skip_countdown=self.skip_countdown,
            scene=self.enemies,
            spawns=self.spawns,
            events=self.events,
            scene_elites=self.elites,
            scene_events=self.first_events,
            scene_sites=self.sites,
        )


def _summary(world: World) -> Json:
    state = survival_of(world).state
    large = [*state.fight.bosses, *(elite.ai for elite in state.director.elites)]
    summary = run_summary(world, state.phase, state.wave, state.level, large)
    return summary | {"fallen": state.floor.fallen}


def _describe_event(event: Event) -> Json | None:
    match event:
        case WaveBegan(wave):
            return {"type": "wave", "wave": wave}
        case MazeBegan(attempt):
            return {"type": "maze", "attempt": attempt}
        case EliteAppeared(enemy, traits):
            return {"type": "elite", "id": "".join(traits[:1]), "traits": [*traits], "enemy": enemy}
        case EliteSlain(traits=traits, player=player):
            return {"type": "elite_slain", "id": "".join(traits[:1]), "player": player}
        case EventAnnounced(name):
            return {"type": "event", "id": name}
        case SiteCompleted(site, kind, player=player):
            return {"type": "chest" if kind == "chest" else "site", "id": site, "player": player}
        case SiteFailed(site):
            return {"type": "site_failed", "id": site}
        case MazeSolved():
            return {"type": "maze_solved"}
        case CardPicked(player, skill, level):
            return {"type": "pick", "player": player, "skill": skill, "level": level}
        case BoonPicked(player, boon, rank):
            return {"type": "pick", "player": player, "skill": boon, "level": rank, "boon": True}
        case Revived(player):
            return {"type": "revive", "player": player}
    return describe_coop_event(event)


def _load(catalog: Catalog, data: object) -> LoadedRun:
    loaded = saving.SCHEMA.load(catalog, data)
    if survival_of(loaded.world).setup.boss_mode:
        raise ValueError("it holds a kind of run that is never saved")
    return loaded


def _arrived(world: World) -> list[int]:
    survivors = survival_of(world).state.survivors
    return [player for player, survivor in enumerate(survivors) if survivor.has_arrived]


def _is_milestone(world: World, events: Sequence[Event]) -> bool:
    is_new_wave = any(isinstance(event, WaveBegan) for event in events)
    return is_new_wave and survival_of(world).state.waves_cleared > 0


def _progress(world: World, player: int) -> RunProgress:
    setup, state = survival_of(world).setup, survival_of(world).state
    skills = dict(islice(state.survivors[player].skills.items(), _MOST_SKILLS_LISTED))
    figures = {"depth": setup.depth} if setup.depth else {}
    return RunProgress(setup.online, state.wave, state.level, state.frames // FPS, skills, figures)


def _new_entrant(weapon: str, team: int | None, loadout: object) -> SurvivalEntrant:
    """A lobby knows the character as the player's role."""
    role = loadout.get("role") if isinstance(loadout, dict) else None
    character = role if isinstance(role, str) else ""
    return SurvivalEntrant(weapon=weapon, loadout=loadout_from(loadout), character=character)


SPEC: Final = ModeSpec(
    setup_type=SurvivalSetup,
    new_world=new_run,
    new_bot=SurvivalBot,
    new_menu_input=SurvivalMenuInput,
    is_over=lambda world: survival_of(world).state.phase == "game_over",
    has_crowds=True,
    deepest=MAX_DEPTH,
    sections=SECTIONS,
    saves=SaveFormat(
        folder="saves",
        marker="survivors",
        empty_world=empty_world,
        serialize=saving.SCHEMA.serialize,
        load=_load,
        arrived=_arrived,
        is_milestone=_is_milestone,
        progress=_progress,
        role_of=lambda world, player: survival_of(world).state.survivors[player].character,
    ),
    scenario_type=SurvivalScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=SurvivalSetup(entrants=(), online=True),
    new_entrant=_new_entrant,
    fewest_players=1,
    longest_delay_frames=6,
    arrival=arrival,
    vacancy=SurvivalEntrant(vacant=True),
)
