"""Plays scripted survivors against placed enemies, so that a test reads like its rule.

Unless told otherwise, the first player stands in the open centre of the field and faces right, no
wave comes, and nobody gains a level.
"""

from functools import cached_property

import numpy as np
from msgspec.structs import replace
from support.duel import Duel

from riftrune.content.loader import built_in_catalog
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.match.session import Session
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.enemies import waves
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup, survival_config_of
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import stat_sources
from riftrune.sim.crowd import spawns
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import FPS, ONE, PX, TILE

CATALOG = built_in_catalog()
PACING = survival_config_of(CATALOG)
HOTBAR = ("Y+up:1", "Y+right:1", "Y+down:1", "Y+left:1")


def survivor(script="", at=(0, 0), hp=None, skills=None, weapon="blade", vacant=False, **loadout):
    """`script` is text, or a function from the world to the buttons."""
    return script, SurvivalEntrant(
        weapon=weapon,
        at=tuple(round(part * TILE) for part in at),
        facing=(ONE, 0),
        hp=hp and hp * ONE,
        skills=skills or {},
        vacant=vacant,
        loadout=Loadout(**loadout),
    )


def playing(character, player=None):
    """A `survivor` as this character."""
    script, entrant = player or survivor()
    return script, replace(entrant, character=character)


def tough(script="", **more):
    return survivor(script, hp=1_000_000, **more)


def tiles_per_frame(enemy):
    return CATALOG.enemies[enemy].speed / TILE


def pixels_per_second(speed):
    return speed * FPS / PX


class SurvivalHarness(Duel):
    menu_input_type = SurvivalMenuInput

    def __init__(self, *players, catalog=CATALOG, earns_xp=False, session=Session, **rules):
        scripts, entrants = zip(*(players or [survivor()]), strict=True)
        rules = {"skip_countdown": True, "spawns": False} | rules
        self.world = new_run(catalog, SurvivalSetup(entrants=entrants, **rules))
        self.session = session(self.world, [None] * len(scripts))
        self.log, self.earns_xp = [], earns_xp
        if not earns_xp:  # not even on the frame on which the wave begins
            self.run.xp_left = -waves.xp_of(catalog, self.run.wave)
        for player, script in enumerate(scripts):
            self.press(script, player)

    @cached_property
    def menus(self):
        return [self.menu_input_type(seat) for seat in range(len(self.session.players))]

    @property
    def run(self):
        return survival_of(self.world).state

    @property
    def tick(self):
        return self.world.state.tick

    def press(self, script, player=0):
        """From now on, the player follows this script."""
        is_text = isinstance(script, str)
        source = ScriptedPlayer(parse_script(script)) if is_text else script
        self.session.players[player] = self.menus[player].reading(source)
        return self

    def play(self, frames):
        for _ in range(frames):
            self.until(self.tick + 1)
            if not self.earns_xp:
                self.run.xp_left = 0
        return self

    def play_until(self, holds, limit=1200):
        for _ in range(limit):
            if holds():
                return self
            self.play(1)
        raise AssertionError(f"it did not happen within {limit} frames")

    def trace(self, frames, read):
        """What `read` gives after each of so many frames."""
        return [self.play(1) and read() for _ in range(frames)]

    def point(self, x, y):
        left, top = self.world.state.floors[0].centre
        return left + round(x * TILE), top + round(y * TILE)

    def put(self, enemy, x, y=0, hp=None):
        """Returns the enemy's row."""
        before = set(self.enemies())
        assert spawns.spawn(self.world, enemy, self.point(x, y)) == 1
        (row,) = set(self.enemies()) - before
        if hp:
            self.body(row).hp = self.body(row).max_hp = hp * ONE
        return row

    def dummy(self, x, y=0):
        """An enemy that stays, does not attack and does not die."""
        row = self.put("turret", x, y, hp=100_000)
        self.body(row).rest_frames = 1_000_000
        return row

    def swarm(self, enemy, count, x, y=0, spread=1):
        return spawns.spawn(self.world, enemy, self.point(x, y), count, round(spread * TILE))

    def wall(self, x, top, bottom):
        tiles = [spatial.tile_at(self.world, *self.point(x, y + 0.5)) for y in range(top, bottom)]
        terrain.raise_blocks(self.world, tiles, "ruin")

    def enemies(self, enemy=None):
        rows = self.world.bodies.array[: self.world.state.body_count]
        is_wanted = (np.arange(len(rows)) >= FIRST_OF_CROWD) & (rows["traits"] != 0)
        if enemy:
            is_wanted &= rows["kind"] == self.world.catalog.creature_number[enemy]
        return is_wanted.nonzero()[0].tolist()

    def places(self, enemy=None):
        return np.array([self.at(row) for row in self.enemies(enemy)])

    def gap(self, row, player=0):
        return float(np.hypot(*np.subtract(self.at(row), self.at(player))))

    def lost(self, row=0):
        return (self.body(row).max_hp - self.body(row).hp) / ONE

    def dealt(self, source, player=0):
        return self.run.survivors[player].tally.damage_by_source.get(source, 0) / ONE

    def taken(self, move, player=0):
        return [hit.damage / ONE for hit in self.all(events.Hit, target=player, move=move)]

    def used(self):
        return [event.ability for event in self.all(events.AbilityUsed)]

    def stat(self, name, base=None, player=0):
        return stat_sources.sheet_of(self.world, player).value(name, base)
