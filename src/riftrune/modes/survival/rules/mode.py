"""Survival's state machine: waves, the encounters between them, and at last the game over."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from riftrune.modes.coop.rules.mode import COUNTDOWN_FRAMES, CoopMode, GameOver
from riftrune.modes.survival.rules import (
    boss_fight,
    checks,
    feats,
    frame,
    levels,
    maze,
    party,
    rewards,
    rooms,
    seats,
)
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.definitions import last_wave_of
from riftrune.modes.survival.rules.depths import rule as depths
from riftrune.modes.survival.rules.enemies import director, waves
from riftrune.modes.survival.rules.floor import falls, floor_rules
from riftrune.modes.survival.rules.setup import FIELD_TILES, SurvivalSetup, survival_config_of
from riftrune.modes.survival.rules.sites import rule as sites
from riftrune.modes.survival.rules.state import (
    Phase,
    RunWon,
    SurvivalState,
    Survivor,
    ThemeChanged,
    WaveBegan,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.frame import hold
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import Capacity, World

REST_FRAMES: Final = 3 * FPS
ROUND_UP_FRAMES: Final = 10
LEAST_CROWD_CAPACITY: Final = 8000  # saved runs hold so many, whatever `most_alive` becomes
SHOT_CAPACITY: Final = 2048
CORPSE_CAPACITY: Final = 512
BOSS_MODE_LEVELS_PERCENT: Final = 40  # of the wave
_SPAWNS: Final = (0, 0), (2 * TILE, 0), (-2 * TILE, 0), (0, 2 * TILE)


class Encounter(NamedTuple):
    """A wave that is no crowd. It begins once the floor is clear, and is a phase of its own."""

    is_due: Callable[[int], bool]  # in this wave
    begin: Callable[[World, SurvivalState], None]
    settle: Callable[[World, SurvivalState], bool]  # after a frame: whether it is won


ENCOUNTERS: Final[dict[Phase, Encounter]] = {
    "boss": Encounter(boss_fight.is_due, boss_fight.begin, boss_fight.settle),
    "maze": Encounter(maze.is_due, maze.begin, maze.settle),
}


def phase_of(wave: int) -> Phase:
    return next((phase for phase, one in ENCOUNTERS.items() if one.is_due(wave)), "wave")


def new_run(catalog: Catalog, setup: SurvivalSetup) -> World:
    world = empty_world(catalog, setup)
    survival_of(world).start(world)
    return world


def empty_world(catalog: Catalog, setup: SurvivalSetup) -> World:
    """A world of the right size for the setup, with nothing in it."""
    most_alive = survival_config_of(catalog).most_alive
    crowd = max(LEAST_CROWD_CAPACITY, most_alive * 4 // 3, sum(setup.scene.values()))
    side, bodies = FIELD_TILES + 2, FIRST_OF_CROWD + crowd
    capacity = Capacity(side, side, bodies, SHOT_CAPACITY, rewards.DROP_CAPACITY, CORPSE_CAPACITY)
    world = World(catalog, Survival(setup), capacity, setup.seed)
    falls.set_up(world)
    return world


def survival_of(world: World) -> "Survival":
    assert isinstance(world.mode, Survival)
    return world.mode


class Survival(CoopMode):
    state: SurvivalState

    def __init__(self, setup: SurvivalSetup) -> None:
        super().__init__(setup.skip_countdown)
        self.setup = setup
        self.state = SurvivalState([Survivor(entrant.loadout) for entrant in setup.entrants])

    @property
    def is_paused(self) -> bool:
        """Offline, the world waits for whoever is choosing a card."""
        return not self.setup.online and any(survivor.offer for survivor in self.state.survivors)

    def check(self, world: World) -> None:
        checks.check_run(world, self.state, self.setup)
        falls.check(self.state.floor)
        floor_rules.check(world.catalog, self.state.floor)
        director.check(world, self.state)
        depths.check(world, self.state)
        if self.state.phase == "clearing" and phase_of(self.state.wave) not in ENCOUNTERS:
            raise ValueError(f"wave {self.state.wave} has no boss or maze to clear the field for")

    def start(self, world: World) -> None:
        state, setup = self.state, self.setup
        rooms.lay_field(world, setup.seed)
        depths.set_up(world.catalog, state, setup.depth)
        state.wave, state.bosses_beaten = setup.wave, (setup.wave - 1) // 10
        state.theme, state.kills_to_drop = (
            boss_fight.theme_of(world.catalog, state),
            rewards.FEWEST_KILLS,
        )
        world.state.fighters = [Fighter(i, one.weapon) for i, one in enumerate(setup.entrants)]
        world.state.body_count = len(setup.entrants)
        for player in range(len(setup.entrants)):
            self._seat(world, player)
        waves.apply_difficulty(world, state)
        waves.set_scene(world, setup.scene)
        sites.set_scene(world, state, setup)
        if setup.skip_countdown:
            state.phase_frames = COUNTDOWN_FRAMES

    def _update_seats(self, world: World, inputs: Sequence[int]) -> list[int]:
        return seats.advance(world, self.state, inputs)

    def _advance_run(self, world: World, inputs: Sequence[int]) -> None:
        state = self.state
        was_paused = self.is_paused
        inputs = offers.choose(world, state, self.setup, inputs)
        if was_paused or self.is_paused or not party.present(state):
            hold(world)
            return
        state.frames, state.phase_frames = state.frames + 1, state.phase_frames + 1
        encounter = ENCOUNTERS.get(state.phase)
        frame.play(world, state, self.setup, inputs, in_encounter=bool(encounter))
        if not party.standing(world):
            self._end(world)
            return
        sites.advance(world, state, self.setup)
        depths.react_to_sites(world, state)
        if not encounter:
            self._advance_phase(world)
        elif encounter.settle(world, state):
            self._win_encounter(world)
        feats.advance(world, state, inputs)

    def _seat(self, world: World, player: int) -> None:
        state, entrant = self.state, self.setup.entrants[player]
        survivor, body = state.survivors[player], world.bodies.at[player]
        at = world.state.floors[0].from_centre(entrant.at or _SPAWNS[player])
        survivor.character, survivor.boons = entrant.character, dict(entrant.boons)
        survivor.skills = seats.first_skills(world.catalog, entrant.character) | entrant.skills
        party.enter(world, state, player, at, entrant.facing or party.DOWN)
        if entrant.vacant:
            party.leave(world, state, player)
            body.hp = body.max_hp = 0
            return
        survivor.has_arrived = True
        if self.setup.boss_mode:
            offers.take_random(world, state, player, state.wave * BOSS_MODE_LEVELS_PERCENT // 100)
        if entrant.hp:
            survivor.extra_hp = max(0, entrant.hp - body.max_hp)
            party.equip(world, state, player)
            body.hp = min(entrant.hp, body.max_hp)

    def _enter(self, phase: Phase) -> None:
        self.state.phase, self.state.phase_frames = phase, 0

    def _begin_wave(self, world: World) -> None:
        kind = phase_of(self.state.wave)
        waves.plan(world, self.state)
        world.emit(WaveBegan(self.state.wave, kind))
        self._enter("wave" if kind == "wave" else "clearing")

    def _next_wave(self, world: World) -> None:
        self.state.wave += 1
        for fighter in world.state.fighters:
            fighter.materials += 1
        self._begin_wave(world)

    def _advance_phase(self, world: World) -> None:
        state, is_clear = self.state, not world.state.crowd_count
        if state.phase == "rest":
            if state.phase_frames >= REST_FRAMES and self.setup.boss_mode:
                self._end(world)
            elif state.phase_frames >= REST_FRAMES and not sites.hold_floor(world, state):
                rooms.leave(world, state, self.setup.seed)
                self._next_wave(world)
        elif state.phase == "clearing":
            if state.phase_frames >= survival_config_of(world.catalog).wave_frames:
                director.dismiss_all(world, state)
            if is_clear and director.is_idle(state) and not sites.hold_floor(world, state):
                self._enter(phase_of(state.wave))
                ENCOUNTERS[state.phase].begin(world, state)
                if self.setup.boss_mode and boss_fight.is_due(state.wave):
                    boss_fight.weaken(world, state)
                elif boss_fight.is_due(state.wave):
                    hp = sum(world.bodies.at[boss.body].hp for boss in state.fight.bosses)
                    waves.pay_by_health(world, state, hp)
            elif state.phase_frames % ROUND_UP_FRAMES == 0:
                waves.fetch_straggler(world)
        elif self.setup.spawns:
            is_beaten = is_clear and state.spawned >= state.wave_size
            if is_beaten or state.phase_frames >= survival_config_of(world.catalog).wave_frames:
                state.waves_cleared += 1
                self._next_wave(world)
            else:
                waves.spawn(world, state)

    def _win_encounter(self, world: World) -> None:
        state = self.state
        state.waves_cleared += 1
        waves.apply_difficulty(world, state)
        party.revive_all(world, state)
        if not self.setup.boss_mode:
            sites.reward_encounter(world, state)
            levels.gain(world, state, min(state.xp_left, waves.xp_of(world.catalog, state.wave)))
        state.xp_left = 0
        if state.theme != boss_fight.theme_of(world.catalog, state):
            state.theme = boss_fight.theme_of(world.catalog, state)
            world.emit(ThemeChanged(state.theme))
        if self.setup.boss_mode or state.wave == last_wave_of(world.catalog):
            state.is_won = True
            world.emit(RunWon())
        self._enter("rest")

    def _end(self, world: World) -> None:
        for survivor in self.state.survivors:
            offers.withdraw(survivor)
        world.emit(GameOver(self.state.wave))
        self._enter("game_over")
