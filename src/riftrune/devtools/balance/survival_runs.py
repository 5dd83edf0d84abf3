"""Plays one run of Survival for the balance tool, and notes what happened in it."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Final, NamedTuple

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.runs import run_seed
from riftrune.devtools.builds import CARDS
from riftrune.match.session import Player, Session
from riftrune.modes.coop.rules.bosses.state import BossBeaten
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES, MAX_DEPTH
from riftrune.modes.coop.rules.definitions import SKILLS, UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.rules.builds import slots
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.definitions import BOSS_EVERY
from riftrune.modes.survival.rules.enemies.director_state import EliteAppeared, EventAnnounced
from riftrune.modes.survival.rules.mode import ENCOUNTERS, new_run, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.survival.rules.sites.state import SiteAppeared
from riftrune.modes.survival.rules.state import CardsOffered, MazeSolved, MazeTimedOut
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.sim import buttons
from riftrune.sim.events import CrowdFell, Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

STALL_FRAMES: Final = 10 * 60 * FPS  # in one wave
LANDSLIDE_SECONDS: Final = 3

Damage = Counter[tuple[str, str]]  # by kind and id


class TrialProfile(NamedTuple):
    part: str  # its name on the command line
    level: BotLevel | None  # without one, it stands still with B held
    has_workshop: bool = False  # and all that challenges unlock
    has_cards: bool = False
    never: tuple[Forbidden, ...] = ()
    depth: int = 0

    @property
    def casts(self) -> bool:
        return bool(self.level) and "cast" not in self.never


MASTER: Final = "equipped master"
DEEPEST: Final = "deepest master"
FRESH: Final = "fresh normal"
NEVER_CASTING: Final = "never casting"
STILL: Final = "fresh still"
STILL_WITH_WORKSHOP: Final = "workshop still"
PROFILES: Final = {
    FRESH: TrialProfile("fresh", "normal"),
    MASTER: TrialProfile("master", "master", has_workshop=True, has_cards=True),
    NEVER_CASTING: TrialProfile("never_casting", "normal", never=("cast",)),
    DEEPEST: TrialProfile("deepest", "master", has_workshop=True, has_cards=True, depth=MAX_DEPTH),
    STILL: TrialProfile("still", None),
    STILL_WITH_WORKSHOP: TrialProfile("still_workshop", None, has_workshop=True),
}


class SurvivalTrial(NamedTuple):
    profile: str
    seed: int
    weapon: str
    character: str


class TenWaves(NamedTuple):
    """The waves up to a boss's end, or up to the run's."""

    frames: int
    choices: int  # offers of cards, without chests
    damage: Damage
    fall_damage: int


class SurvivalResult(NamedTuple):
    run: SurvivalTrial
    end: str  # "won", "died", "stalled" or "stopped"
    wave: int
    frames: int
    level: int
    maxed: int  # skills
    most_alive: int
    boss_frames: dict[str, int]  # of those that were beaten
    mazes: Counter[str]  # "solved" and "timed_out"
    decades: list[TenWaves]
    spells: tuple[str, ...] = ()  # that have boons
    landslide: int = 0  # the most that fell within LANDSLIDE_SECONDS
    quiet_frames: int = 0  # the longest time with no new event, elite, site, boss or maze

    @property
    def damage(self) -> Damage:
        return sum((decade.damage for decade in self.decades), Damage())


def loadout_of(profile: TrialProfile) -> Loadout:
    catalog = built_in_catalog()
    if not profile.has_workshop:
        locked = tuple(challenge.reward for challenge in catalog[CHALLENGES].values())
        return Loadout(locked=locked).within(catalog)
    workshop = {name: upgrade.levels for name, upgrade in catalog[UPGRADES].items()}
    return Loadout(workshop=workshop, cards=CARDS if profile.has_cards else ())


def plan_run(profile: str, seed: int, number: int) -> SurvivalTrial:
    """The weapons and the open characters take turns, and every profile meets the same seeds."""
    catalog = built_in_catalog()
    locked = [] if PROFILES[profile].has_workshop else catalog[CHALLENGES].values()
    rewards = [challenge.reward for challenge in locked]
    characters = [name for name in catalog[CHARACTERS] if f"character.{name}" not in rewards]
    turn, place = divmod(number, len(characters))
    weapon = list(catalog.weapons)[(turn + place) % len(catalog.weapons)]
    return SurvivalTrial(profile, run_seed(seed, number), weapon, characters[place])


def play_run(run: SurvivalTrial) -> SurvivalResult:
    """One who stands still takes each middle card, and is stopped after the first boss."""
    profile = PROFILES[run.profile]
    entrant = SurvivalEntrant(
        weapon=run.weapon,
        character=run.character,
        loadout=loadout_of(profile),
        picks_itself=not profile.level,
    )
    setup = SurvivalSetup(
        entrants=(entrant,), seed=run.seed, depth=profile.depth, skip_countdown=True
    )
    player: Player = _hold_b
    if profile.level:
        player = SurvivalBot(0, profile.level, run.seed, profile.never)
    session = Session(new_run(built_in_catalog(), setup), [player])
    return play_out(run, session, None if profile.level else BOSS_EVERY)


def play_out(
    run: SurvivalTrial,
    session: Session,
    last_wave: int | None = None,
    each_second: Callable[[], object] = lambda: None,
) -> SurvivalResult:
    world, log, wave_frames = session.world, _RunLog(session.world), 0
    state = survival_of(world).state
    while not (state.is_won or state.phase == "game_over") and wave_frames < STALL_FRAMES:
        if last_wave and state.wave > last_wave:
            return log.result(run, "stopped")
        wave, phase_frames = state.wave, state.phase_frames
        log.note(session.tick(), phase_frames + 1)
        wave_frames = wave_frames + 1 if state.wave == wave else 0
        if world.state.tick % FPS == 0:
            each_second()
    end = "won" if state.is_won else "died" if state.phase == "game_over" else "stalled"
    return log.result(run, end)


def _hold_b(world: World) -> int:
    return buttons.B | buttons.AUTO_LOCK


class _RunLog:
    def __init__(self, world: World) -> None:
        self._world, self._state = world, survival_of(world).state
        self._decades: list[TenWaves] = []
        self._boss_frames: dict[str, int] = {}
        self._mazes = Counter[str]()
        self._falls: deque[tuple[int, int]] = deque()  # the recent ones, as (frame, count)
        self._choices = self._fall_damage = self._most_alive = self._landslide = 0
        self._news_frame = self._quiet_frames = 0

    def note(self, happened: list[Event], phase_frames: int) -> None:
        state = self._state
        self._most_alive = max(self._most_alive, self._world.state.crowd_count)
        self._quiet_frames = max(self._quiet_frames, state.frames - self._news_frame)
        if state.phase in ENCOUNTERS:
            self._news_frame = state.frames
        for event in happened:
            match event:
                case CrowdFell():
                    self._note_fall(event)
                case CardsOffered(kind=kind):
                    self._choices += kind != "chest"
                case EventAnnounced() | EliteAppeared() | SiteAppeared():
                    self._news_frame = state.frames
                case MazeSolved() | MazeTimedOut():
                    self._mazes["solved" if isinstance(event, MazeSolved) else "timed_out"] += 1
                case BossBeaten(boss=boss):
                    self._boss_frames[boss] = phase_frames
                    self._close_decade()

    def result(self, run: SurvivalTrial, end: str) -> SurvivalResult:
        catalog, state, survivor = self._world.catalog, self._state, self._state.survivors[0]
        if end != "won":
            self._close_decade()
        skills = survivor.skills.items()
        maxed = sum(level == catalog[SKILLS][name].levels for name, level in skills)
        return SurvivalResult(
            run,
            end,
            state.wave,
            state.frames,
            state.level,
            maxed,
            self._most_alive,
            self._boss_frames,
            self._mazes,
            self._decades,
            tuple(slots.spells_with_boons(catalog, survivor)),
            self._landslide,
            self._quiet_frames,
        )

    def _note_fall(self, event: CrowdFell) -> None:
        now, falls = self._state.frames, self._falls
        falls.append((now, event.count))
        while falls[0][0] <= now - LANDSLIDE_SECONDS * FPS:
            falls.popleft()
        self._landslide = max(self._landslide, sum(count for _, count in falls))
        self._fall_damage += event.damage

    def _close_decade(self) -> None:
        chart = damage_chart(self._world, 0)
        damage = Damage({(kind, name): amount for kind, name, amount in chart})
        damage -= sum((decade.damage for decade in self._decades), Damage())
        frames = self._state.frames - sum(decade.frames for decade in self._decades)
        self._decades.append(TenWaves(frames, self._choices, damage, self._fall_damage))
        self._choices = self._fall_damage = 0
