"""Plays one campaign of the Tavern with bots, and keeps its timeline."""

from collections import Counter
from typing import Final, NamedTuple

from msgspec import structs

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.dungeons import shared_percents
from riftrune.devtools.balance.runs import run_seed
from riftrune.match.session import Session
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.bots.descents import Descent
from riftrune.modes.tavern.rules import events
from riftrune.modes.tavern.rules.assaults.state import RaidBegan, RaidEnded, StageBegan
from riftrune.modes.tavern.rules.death import PartyFell
from riftrune.modes.tavern.rules.dungeons.events import RoomEntered
from riftrune.modes.tavern.rules.mode import new_run
from riftrune.modes.tavern.rules.offers.options import Chose
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.modes.tavern.rules.special_rooms.state import SpecialFound, SpecialSolved
from riftrune.modes.tavern.rules.state import state_of
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

PARTY: Final = (
    TavernEntrant(role="tank", weapon="shield_arm"),
    TavernEntrant(role="damage", weapon="blade"),
    TavernEntrant(role="healer", weapon="staff"),
)
STALL_FRAMES: Final = 10 * 60 * FPS  # without progress, after which a run is stopped
HOLD_UP_FRAMES: Final = 2 * 60 * FPS  # without progress, after which the timeline says so
_PROGRESS: Final = (
    RoomEntered,
    SpecialSolved,
    BossBeaten,
    StageBegan,
    events.PortalBroke,
    events.TavernWaveBegan,
)


class Profile(NamedTuple):
    level: BotLevel = "normal"
    is_alone: bool = False  # then the roles take turns
    descent: Descent = "judging"
    never: tuple[Forbidden, ...] = ()
    is_probe: bool = False  # begins before a boss, and is stopped at the first invasion


FRESH: Final = "fresh"
LONE: Final = "lone"
PEACEFUL: Final = "never_attacking"
ONE_SIDED: Final = {
    "always_descending": Profile(descent="always"),
    "never_descending": Profile(descent="never"),
    "never_building": Profile(never=("build",)),
}
PROFILES: Final = {
    FRESH: Profile(),
    LONE: Profile("expert", is_alone=True),
    **ONE_SIDED,
    PEACEFUL: Profile(is_alone=True, never=("cast", "swing"), is_probe=True),
}


class CampaignTrial(NamedTuple):
    profile: str
    seed: int
    entrants: tuple[TavernEntrant, ...]


class Moment(NamedTuple):
    """One line of a timeline."""

    seconds: int
    what: str
    detail: str
    level: int
    rift_level: int
    tavern_percent: int
    deaths: int  # so far
    gold_spent: int  # in town, so far


class CampaignResult(NamedTuple):
    run: CampaignTrial
    end: str  # "won", "fell", "stalled" or "stopped"
    wave: int
    seconds: int
    choices: int  # of the hero who made the fewest, with the portals that the party broke
    shared_percents: list[int]  # of their rooms, for each two dungeons
    timeline: list[Moment]

    def moments(self, what: str) -> list[Moment]:
        return [moment for moment in self.timeline if moment.what == what]


def plan_run(name: str, seed: int, number: int) -> CampaignTrial:
    profile = PROFILES[name]
    entrants: tuple[TavernEntrant, ...] = (
        (PARTY[number % len(PARTY)],) if profile.is_alone else PARTY
    )
    if profile.is_probe:
        entrants = tuple(structs.replace(one, dungeon=1, in_lair=True) for one in entrants)
    return CampaignTrial(name, run_seed(seed, number), entrants)


def play_run(run: CampaignTrial) -> CampaignResult:
    campaign = WatchedCampaign(run)
    while not campaign.end():
        campaign.tick()
    return campaign.result()


class WatchedCampaign:
    """At the first tier, and with nothing from the Workshop."""

    def __init__(self, run: CampaignTrial) -> None:
        self._run, self._profile = run, (profile := PROFILES[run.profile])
        setup = TavernSetup(
            entrants=run.entrants, seed=run.seed, campaign=True, skip_countdown=True
        )
        self.bots = [
            TavernBot(seat, profile.level, run.seed, profile.never, profile.descent)
            for seat in range(len(run.entrants))
        ]
        self.session = Session(new_run(built_in_catalog(), setup), self.bots)
        self.timeline: list[Moment] = []
        self._choices = Counter[int]()
        self._boss_frames: dict[str, int] = {}  # when each woke
        self._idle_frames = 0

    def tick(self) -> None:
        self._idle_frames += 1
        for event in self.session.tick():
            if isinstance(event, _PROGRESS):
                self._idle_frames = 0
            if isinstance(event, Chose):
                self._choices[event.player] += 1
            elif line := self._line_of(event):
                self._note(*line)
        if self._idle_frames == HOLD_UP_FRAMES:
            self._note("held_up", ", ".join(bot.goal for bot in self.bots))

    def end(self) -> str:
        """How the run has ended, if it has."""
        phase = state_of(self.session.world).phase
        if phase in ("won", "fallen"):
            return "won" if phase == "won" else "fell"
        if self._profile.is_probe and phase == "invasion":
            return "stopped"
        return "stalled" if self._idle_frames >= STALL_FRAMES else ""

    def result(self) -> CampaignResult:
        state, end = state_of(self.session.world), self.end()
        self._note("end", end)
        choices = min(self._choices[seat] for seat in range(len(self.bots)))
        choices += sum(moment.what == "portal" for moment in self.timeline)
        seconds, shared = state.frames // FPS, shared_percents(state.room_history)
        return CampaignResult(self._run, end, state.wave, seconds, choices, shared, self.timeline)

    def _line_of(self, event: Event) -> tuple[str, str] | None:
        state = state_of(self.session.world)
        match event:
            case events.PortalBroke():
                portal = state.portals[event.floor - 1]
                kind = "red" if portal.is_red else f"{portal.reward} {portal.twist}".strip()
                return "portal", f"{portal.theme}, {kind}, growth {portal.growth}"
            case SpecialFound():
                return "special", event.special
            case BossAppeared():
                self._boss_frames[event.boss] = state.frames
            case BossBeaten():
                frames = state.frames - self._boss_frames.get(event.boss, state.frames)
                return "boss", f"{event.boss} in {frames // FPS} s"
            case events.DungeonCleared():
                portal = state.portals[event.floor - 1]
                return "cleared", "red" if portal.is_red else f"depth {portal.depth}"
            case events.FloorLost():
                return "floor_lost", event.cause
            case LevelGained():
                return "level", ""
            case RaidBegan():
                return "raid", f"{event.enemies} enemies"
            case RaidEnded():
                outcome = "beaten" if event.is_beaten else "withdrew"
                return "raid_ended", f"{outcome}, cost {event.lost_percent}%"
            case StageBegan() if event.is_lord or event.stage == 1:
                return "lord" if event.is_lord else "invasion", ""
            case events.InvasionBeaten():
                return "invasion_beaten", ""
            case PartyFell():
                return "party_fell", "below" if event.floor else "on the land"
        return None

    def _note(self, what: str, detail: str) -> None:
        world = self.session.world
        state = state_of(world)
        tavern = world.bodies.at[state.tavern]
        percent = 100 * max(0, tavern.hp) // max(1, tavern.max_hp)
        deaths = sum(seat.deaths for seat in state.seats)
        figures = state.level, state.rift_level, percent, deaths, state.town.spent
        self.timeline.append(Moment(state.frames // FPS, what, detail, *figures))
