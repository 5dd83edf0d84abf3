"""The Tavern's `ModeSpec`: its scenario keys, JSON results, save format and online defaults."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.schema import Id, Number, Place
from riftrune.match.mode_specs import Json, ModeSpec, RunProgress, SaveFormat
from riftrune.match.report import hit_points
from riftrune.match.scenario_parts import Scenario
from riftrune.modes.coop.scenario import (
    CoopPlayer,
    check_entrants,
    describe_coop_event,
    run_summary,
)
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules import death, events, floors, saving
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.assaults.definitions import ASSAULTS
from riftrune.modes.tavern.rules.assaults.state import (
    RaidAnnounced,
    RaidBegan,
    RaidEnded,
    StageBegan,
)
from riftrune.modes.tavern.rules.campaign import wave_count, wave_frames
from riftrune.modes.tavern.rules.definitions import SECTIONS
from riftrune.modes.tavern.rules.dungeons import events as found
from riftrune.modes.tavern.rules.dungeons.definitions import MOST_FORCED, RoomId
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS, ENCOUNTERS
from riftrune.modes.tavern.rules.foes.state import PhaseBegan
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS, TalentId
from riftrune.modes.tavern.rules.heroes.talents import TalentTaken
from riftrune.modes.tavern.rules.mode import empty_world, new_run, tavern_of
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH, TIERS
from riftrune.modes.tavern.rules.portals.definitions import SECTIONS as RIFT_SECTIONS
from riftrune.modes.tavern.rules.seats import arrival
from riftrune.modes.tavern.rules.setup import (
    FIRST_ROLE,
    MAX_FIRST_WAVE,
    WAVE_MINUTES,
    TavernEntrant,
    TavernSetup,
    entrant_from,
)
from riftrune.modes.tavern.rules.special_rooms.sections import SECTIONS as SPECIAL_SECTIONS
from riftrune.modes.tavern.rules.special_rooms.state import SpecialSolved
from riftrune.modes.tavern.rules.town.definitions import SECTIONS as TOWN_SECTIONS
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World


class TavernPlayer(CoopPlayer, frozen=True, kw_only=True):
    role: Annotated[str, Id("role")] = FIRST_ROLE
    dungeon: Annotated[int, Number(floors.LAND, floors.RED)] = floors.LAND
    in_lair: bool = False
    talents: tuple[TalentId, ...] = ()

    def entrant(self) -> TavernEntrant:
        return TavernEntrant(
            weapon=self.weapon,
            role=self.role,
            loadout=self.loadout,
            dungeon=self.dungeon,
            in_lair=self.in_lair,
            at=self.at,
            facing=self.direction,
            hp=self.hp,
            talents=self.talents,
        )


class TavernScenario(Scenario, frozen=True, kw_only=True):
    player: tuple[TavernPlayer, ...]
    mode: Literal["tavern"] = "tavern"
    wave: Annotated[int, Number(1, MAX_FIRST_WAVE)] = 1
    wave_minutes: Annotated[int, Number(1, WAVE_MINUTES[-1])] = WAVE_MINUTES[-1]
    relaxed: bool = False
    level: Annotated[int, Number(1, MAX_LEVEL)] = 1
    seconds_left: Annotated[int, Number(1, 60 * WAVE_MINUTES[-1])] | None = None
    theme: Annotated[str, Id("haunt")] | None = field(default=None, name="haunt")
    campaign: bool = False
    tier: Annotated[int, Number(0, 100)] = 0
    twist: Annotated[str, Id("twist")] | None = None
    depth: Annotated[int, Number(1, MOST_DEPTH)] = 1
    rooms: tuple[RoomId, ...] = ()

    def check(self, catalog: Catalog, place: Place) -> Layout:
        if self.tier and not self.campaign:
            raise place.at("tier").error("is only for a campaign; add 'campaign = true'")
        if self.tier > (tiers := len(catalog[TIERS])):
            raise place.at("tier").error(f"is above the highest tier, {tiers}")
        if self.campaign and self.wave > (waves := wave_count(catalog)):
            raise place.at("wave").error(f"is past the campaign's last wave, {waves}")
        if (self.seconds_left or 0) > (
            seconds := wave_frames(catalog, self.setup(), self.wave) // FPS
        ):
            raise place.at("seconds_left").error(f"is longer than the wave ({seconds} seconds)")
        if len(set(self.rooms)) < len(self.rooms) or len(self.rooms) > MOST_FORCED:
            raise place.at("rooms").error(f"expected at most {MOST_FORCED}, and each once")
        kinds = [catalog[ROOMS][name].kind for name in self.rooms]
        if max(kinds.count("entrance"), kinds.count("lair")) > 1:
            raise place.at("rooms").error("a floor has only one entrance and one lair")
        # `at` is checked against the map afterwards, with a clearer error.
        entrants = (replace(each, at=each.at and (0, 0)) for each in self.setup().entrants)
        check_entrants(entrants, catalog, place)
        return floors.land_layout(self.seed)

    def setup(self) -> TavernSetup:
        return TavernSetup(
            entrants=tuple(player.entrant() for player in self.player),
            seed=self.seed,
            wave_minutes=self.wave_minutes,
            relaxed=self.relaxed,
            wave=self.wave,
            level=self.level,
            skip_countdown=self.skip_countdown,
            seconds_left=self.seconds_left,
            theme=self.theme,
            campaign=self.campaign,
            tier=self.tier,
            twist=self.twist,
            depth=self.depth,
            rooms=self.rooms,
        )


def _summary(world: World) -> Json:
    state = tavern_of(world).state
    phase = "game_over" if state.is_over else state.phase
    return run_summary(world, phase, state.wave, state.level, state.bosses) | {
        "tavern_hp": hit_points(world.bodies.at[state.tavern].hp),
        "floors": [floors.of(world, player) for player in range(len(state.seats))],
        "victory": state.phase == "won",
        "rift_level": state.rift_level,
        "deepest": state.deepest,
    }


def _describe_event(event: Event) -> Json | None:
    match event:
        case events.TavernWaveBegan(wave):
            return {"type": "wave", "wave": wave}
        case events.PortalBroke(floor):
            return {"type": "portal_broke", "floor": floor}
        case events.Travelled(player, _, floor):
            return {"type": "travel", "player": player, "floor": floor}
        case events.DungeonCleared(floor, xp, percent):
            return {"type": "dungeon_cleared", "floor": floor, "xp": xp} | (
                {"xp_percent": percent} if percent < 100 else {}
            )
        case events.InvasionBegan(count):
            return {"type": "invasion", "enemies": count}
        case events.Descended(floor, depth):
            return {"type": "descend", "floor": floor, "depth": depth}
        case events.Recalled(player):
            return {"type": "recall", "player": player}
        case events.FloorLost(floor):
            return {"type": "floor_lost", "floor": floor}
        case events.PortalGrew(floor, _, growth):
            return {"type": "portal_grew", "floor": floor, "growth": growth}
        case events.Victory():
            return {"type": "victory"}
        case found.RoomEntered(player, room):
            return {"type": "room", "id": room, "player": player}
        case found.KeyTaken(_, player, lock):
            return {"type": "key", "player": player, "lock": lock}
        case found.DoorUnlocked(_, player, lock):
            return {"type": "unlock", "player": player, "lock": lock}
        case found.SecretOpened():
            return {"type": "secret"}
        case SpecialSolved(special):
            return {"type": "room_solved", "id": special}
        case events.Respawned(player):
            return {"type": "revive", "player": player}
        case death.HeroRevived(player, helper):
            return {"type": "revive", "player": player, "helper": helper}
        case death.PartyFell(floor):
            return {"type": "party_fell", "floor": floor}
        case TalentTaken(player, talent):
            return {"type": "talent", "player": player, "id": talent}
    return _describe_assault(event) or describe_coop_event(event)


def _describe_assault(event: Event) -> Json | None:
    match event:
        case RaidAnnounced(taken, enemies) | RaidBegan(taken, enemies):
            kind = "raid" if isinstance(event, RaidBegan) else "raid_warning"
            return {"type": kind, "enemies": enemies, "roads": [roads.NAMES[one] for one in taken]}
        case RaidEnded(is_beaten, lost_percent):
            return {"type": "raid_ended", "beaten": is_beaten, "lost_percent": lost_percent}
        case StageBegan(stage, _, taken):
            return {"type": "stage", "stage": stage, "roads": [roads.NAMES[one] for one in taken]}
        case PhaseBegan(boss, _, phase):
            return {"type": "boss_phase", "boss": boss, "phase": phase}
    return None


def _arrived(world: World) -> list[int]:
    return [player for player, seat in enumerate(tavern_of(world).state.seats) if seat.has_arrived]


def _is_milestone(world: World, happened: Sequence[Event]) -> bool:
    kinds = events.DungeonLeft, events.Descended, events.InvasionBeaten
    return any(isinstance(event, kinds) for event in happened)


def _progress(world: World, player: int) -> RunProgress:
    setup, state = tavern_of(world).setup, tavern_of(world).state
    mode_stats = {
        "seconds_left": max(0, -(-state.frames_left // FPS)),
        "dungeons": state.dungeons_cleared,
        "relaxed": int(setup.relaxed),
        "campaign": int(setup.campaign),
        "tier": setup.tier,
    }
    return RunProgress(
        setup.online, state.wave, state.level, state.frames // FPS, mode_stats=mode_stats
    )


def _online_presets(catalog: Catalog, players: int) -> dict[str, TavernSetup]:
    endless = TavernSetup(entrants=(), online=True)
    campaign = replace(endless, campaign=True)
    tiers = {name: replace(campaign, tier=tier) for tier, name in enumerate(catalog[TIERS], 1)}
    return {"endless": endless, "campaign": campaign} | tiers


SPEC: Final = ModeSpec(
    setup_type=TavernSetup,
    new_world=new_run,
    new_bot=TavernBot,
    new_menu_input=TavernMenuInput,
    is_over=lambda world: tavern_of(world).state.is_over,
    has_crowds=True,
    sections=(
        *SECTIONS,
        *RIFT_SECTIONS,
        *TOWN_SECTIONS,
        *SPECIAL_SECTIONS,
        TALENTS,
        ASSAULTS,
        BEHAVIOURS,
        ENCOUNTERS,
    ),
    saves=SaveFormat(
        folder="saves/tavern",
        marker="band",
        empty_world=empty_world,
        serialize=saving.SCHEMA.serialize,
        load=saving.SCHEMA.load,
        arrived=_arrived,
        is_milestone=_is_milestone,
        progress=_progress,
        role_of=lambda world, player: tavern_of(world).state.party.heroes[player].role,
    ),
    scenario_type=TavernScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=TavernSetup(entrants=(), online=True),
    online_presets=_online_presets,
    new_entrant=lambda weapon, team, loadout: entrant_from(weapon, loadout),
    fewest_players=1,
    longest_delay_frames=6,
    arrival=arrival,
    vacancy=TavernEntrant(vacant=True),
)
