"""The Tavern's state machine: a wave, perhaps its invasion, and the next wave or an ending."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules.mode import COUNTDOWN_FRAMES, CoopMode, GameOver
from riftrune.modes.tavern.rules import (
    campaign,
    checks,
    events,
    floors,
    frame,
    levels,
    seats,
    victory,
    wave_logs,
)
from riftrune.modes.tavern.rules.assaults import invasion
from riftrune.modes.tavern.rules.dungeons.state import RoomHistory
from riftrune.modes.tavern.rules.heroes import loot, party
from riftrune.modes.tavern.rules.heroes.combat import DungeonCombat
from riftrune.modes.tavern.rules.heroes.state import Hero, Party
from riftrune.modes.tavern.rules.portals import checks as portal_checks
from riftrune.modes.tavern.rules.portals import growth, lifecycle, recall
from riftrune.modes.tavern.rules.portals.definitions import rift_of, rules_at
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.modes.tavern.rules.state import PLAYERS, CampaignState, Phase, Seat, TavernState
from riftrune.modes.tavern.rules.town import house
from riftrune.modes.tavern.rules.town import update as town_update
from riftrune.sim import status_sets, terrain
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.frame import advance_play, hold
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import Fighter, Floor
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import Capacity, World

FALLEN_FRAMES: Final = 3 * FPS
BODY_CAPACITY: Final = FIRST_OF_CROWD + 480
SHOT_CAPACITY: Final = 512
CORPSE_CAPACITY: Final = 128


def new_run(catalog: Catalog, setup: TavernSetup) -> World:
    world = empty_world(catalog, setup)
    tavern_of(world).start(world)
    return world


def empty_world(catalog: Catalog, setup: TavernSetup) -> World:
    capacity = Capacity(
        *floors.GRID, BODY_CAPACITY, SHOT_CAPACITY, corpses=CORPSE_CAPACITY, ai_rows=BODY_CAPACITY
    )
    world = World(catalog, Tavern(setup), capacity, setup.seed)
    world.ruleset = DungeonCombat()
    world.closes_holes = True
    return world


def tavern_of(world: World) -> "Tavern":
    assert isinstance(world.mode, Tavern)
    return world.mode


class Tavern(CoopMode):
    state: TavernState

    def __init__(self, setup: TavernSetup) -> None:
        super().__init__(setup.skip_countdown)
        self.setup = setup
        heroes = [Hero(entrant.loadout, entrant.role) for entrant in setup.entrants]
        self.state = TavernState(Party(heroes, setup.level), [Seat() for _ in heroes])
        self.state.campaign = CampaignState(setup.tier) if setup.campaign else None

    def check(self, world: World) -> None:
        checks.check_run(world, self.state, self.setup)
        portal_checks.check(world, self.state, self.setup)

    def start(self, world: World) -> None:
        state, setup, own = self.state, self.setup, world.state
        world.tiles.array["ground"] = world.catalog.tile_number["void"]
        world.tiles.array["block"] = NOBODY
        state.room_history = RoomHistory(Rng(setup.seed), setup.rooms)
        size = floors.SIDE_TILES, floors.DUNGEON_ROWS
        unmade = [Floor("dungeon", 1, floors.top_of(floor), *size) for floor in floors.DUNGEONS]
        own.floors = [terrain.lay_floor(world, floors.land_layout(setup.seed)), *unmade, *unmade]
        own.fighters = [Fighter(seat, one.weapon) for seat, one in enumerate(setup.entrants)]
        own.body_count = len(own.fighters)
        for player in range(len(own.fighters)):
            self._seat(world, player)
        house.build(world, state)
        state.wave, whole = setup.wave, campaign.wave_frames(world.catalog, setup, setup.wave)
        state.frames_left = min(whole, (setup.seconds_left or 0) * FPS or whole)
        campaign.update_rift(world, state, setup)
        campaign.reinforce_tavern(world, state)
        for floor in floors.DUNGEONS:
            lifecycle.raise_portal(world, state, setup, floor)
        town_update.restock(world, state)
        for player in state.present:
            self._set_scene(world, player)
        if setup.skip_countdown:
            state.phase_frames = COUNTDOWN_FRAMES

    def _update_seats(self, world: World, inputs: Sequence[int]) -> list[int]:
        return seats.advance(world, self.state, inputs)

    def _advance_run(self, world: World, inputs: Sequence[int]) -> None:
        state = self.state
        if state.phase == "fallen":
            self._await_game_over(world)
        elif state.phase == "won":
            self._advance_victory(world, inputs)
        elif state.present:
            frame.play(world, state, inputs)
            self._advance_phase(world)
            town_update.advance(world, state)
        else:
            hold(world)

    def _advance_phase(self, world: World) -> None:
        state, tavern = self.state, world.bodies.at[self.state.tavern]
        for portal in lifecycle.advance(world, state):
            if not portal.is_red:
                lifecycle.raise_portal(world, state, self.setup, portal.floor)
            elif state.campaign:
                lifecycle.mark_gone(portal)
            else:
                self._next_wave(world)
        if state.frames % FPS == 0:
            growth.advance(world, state, FPS)
            lifecycle.keep_up(world, state)
            campaign.update_rift(world, state, self.setup)
            campaign.update_lone_bonus(world, state)
        if tavern.hurt_tick == world.state.tick and tavern.last_damage:
            world.emit(events.TavernHurt(tavern.last_damage))
            wave_logs.note_party(world, state)
        is_beaten = state.phase == "invasion" and invasion.is_beaten(world, state)
        if not tavern.traits & ALIVE:
            world.emit(events.TavernFell())
            wave_logs.note_party(world, state)
            self._enter("fallen")
        elif is_beaten and campaign.is_last_wave(world.catalog, state):
            wave_logs.note_party(world, state)
            state.waves_cleared += 1
            statuses.cure(world, state.tavern, invasion.BARRICADE)
            self._enter("won")
            victory.begin(world, state)
        elif is_beaten:
            world.emit(events.InvasionBeaten())
            levels.gain_xp(world, state, levels.invasion_xp(world.catalog, state))
            loot.reward(world, state.present, True)
            self._next_wave(world)
        elif state.phase == "wave" and state.portals[floors.RED - 1].stage != "closing":
            state.frames_left -= 1
            if state.frames_left <= 0:
                campaign.update_rift(world, state, self.setup)
                invasion.begin(world, state, campaign.is_last_wave(world.catalog, state))
                self._enter("invasion")

    def _next_wave(self, world: World) -> None:
        state, catalog = self.state, world.catalog
        wave_logs.note_party(world, state)
        before = campaign.rules_of(catalog, state).tavern_percent
        state.wave, state.waves_cleared = state.wave + 1, state.waves_cleared + 1
        campaign.reinforce_tavern(world, state, before)
        state.frames_left = campaign.wave_frames(catalog, self.setup, state.wave)
        campaign.update_rift(world, state, self.setup)
        statuses.cure(world, state.tavern, invasion.BARRICADE)
        percent = rift_of(catalog).repair_percent if state.campaign else 100
        house.repair(world, state, percent * rules_at(catalog, state.tier).repairs)
        lifecycle.raise_portal(world, state, self.setup, floors.RED)
        self._begin_wave(world)

    def _begin_wave(self, world: World) -> None:
        world.emit(events.TavernWaveBegan(self.state.wave))
        wave_logs.note_party(world, self.state)
        self._enter("wave")

    def _advance_victory(self, world: World, inputs: Sequence[int]) -> None:
        """The heroes may move and cast, and the run's clock stands still."""
        state = self.state
        if not state.is_over:
            state.phase_frames += 1
            victory.advance(world, state)
            advance_play(world, [bits & ~recall.CHORD for bits in inputs], [])

    def _enter(self, phase: Phase) -> None:
        self.state.phase, self.state.phase_frames = phase, 0

    def _await_game_over(self, world: World) -> None:
        hold(world)
        self.state.phase_frames += 1
        if self.state.phase_frames >= FALLEN_FRAMES:
            world.emit(GameOver(self.state.wave))
            self._enter("game_over")

    def _seat(self, world: World, player: int) -> None:
        entrant, body = self.setup.entrants[player], world.bodies.at[player]
        at = floors.doorstep(world, player)
        at = floors.from_tavern(world, entrant.at, 1) if entrant.at else at
        party.outfit(world, player, entrant.weapon, entrant.talents)
        party.enter(world, player, PLAYERS, at, entrant.facing or seats.DOWN)
        ai_states.give(world, player, floors.LAND)
        if entrant.vacant:
            body.traits = body.hp = body.max_hp = 0
            status_sets.store(body, 0)
        else:
            self.state.seats[player] = Seat(has_arrived=True, is_present=True)
            body.hp = min(body.hp, entrant.hp or body.hp)

    def _set_scene(self, world: World, player: int) -> None:
        entrant = self.setup.entrants[player]
        if entrant.dungeon == floors.LAND:
            return
        portal = self.state.portals[entrant.dungeon - 1]
        if portal.stage == "sealed":
            portal.depth = 1 if portal.is_red else self.setup.depth
            lifecycle.break_open(world, self.state, portal)
        if portal.dungeon:
            seats.descend(world, player, portal.floor, portal.dungeon)
        if entrant.in_lair:
            x, y = floors.lair_of(world, portal.floor).centre
            health.place(world, world.bodies.at[player], seats.beside((x, y + 3 * TILE), player))
