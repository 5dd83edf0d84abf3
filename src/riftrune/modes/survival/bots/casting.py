"""Chooses the spell, the aim and the charge that would do most to the enemies in view."""

from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.bots.elements import hurts_user
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import known_spells, move_analysis_of
from riftrune.modes.coop.bots.dangers import NEAREST, lengths
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.coop.bots.tactics import RESERVE, held_frames
from riftrune.modes.survival.bots import coverage, ground, targets
from riftrune.modes.survival.bots.cards import open_needs
from riftrune.modes.survival.bots.coverage import CELLS, RINGS, SAMPLES, SECTORS
from riftrune.modes.survival.bots.goals import friends_of
from riftrune.modes.survival.bots.habits import habits_of
from riftrune.modes.survival.bots.plans import Plan, learnable_spells
from riftrune.modes.survival.rules.builds import duos, slots
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim import status_sets
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_DEGREE, Vector, gap_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import FIRST_OF_CROWD, FLYING, Body
from riftrune.sim.state import FULL_MAGIC, MAGIC_POINT
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

LEAST_WORTH: Final = 15 * ONE  # in damage
GREAT_PERCENT: Final = 42  # of a Mode B spell's worth
MOST_COUNTED: Final = 256  # of a crowd; the rest are sampled
LARGE_TARGET_FACTOR: Final = 4  # on the damage to a boss or an elite
ANSWER_WORTH: Final = 8  # in enemies, for breaking an elite's guard or escaping
SAVING_PERCENT: Final = 65  # of the best spell's worth, below which it keeps scarce magic
WOUNDED_PERCENT: Final = 35  # of the health of one who pays with it
REACTING_PERCENT: Final = 25  # of the nearest enemies, from which a charge is worth it
BEHIND: Final = 2 * TILE  # an enemy with a hole so far behind it can be pushed in
# The nearest are the greatest threat, and the farthest may have moved away.
_RING_PERCENT: Final = np.tile([200, 200, 150] + [100] * 5 + [60] * (RINGS - 8), SECTORS)
_FRIEND_RINGS: Final = np.array([-2, 0, 2])  # since the lock decides where a spell lands
_TURNED: Final = (np.arange(CELLS) + RINGS * np.arange(SECTORS)[:, None]) % CELLS


class Cast(NamedTuple):
    spell: Spell
    way: Vector


class Spellbook:
    """The spells that one bot casts, with their coverage at one level and one set of boons."""

    def __init__(self, world: World, player: int, profile: BotProfile, plan: Plan) -> None:
        catalog, self._player = world.catalog, player
        survivor = self._survivor = survival_of(world).state.survivors[player]
        booned, known = slots.spells_with_boons(catalog, survivor), known_spells(catalog, profile)
        self.spells = [
            s for s in learnable_spells(catalog, profile) if s in known or s.id in booned
        ]
        self.habits, self._plan = habits_of(catalog, survivor), plan
        self._recipe_casts = {
            need.subject: need.needed
            for need in open_needs(catalog, survivor)
            if need.kind == "casts"
        }
        covered = [coverage.coverage_of(world, player, s, survivor.boons) for s in self.spells]
        self._tables = (
            coverage.Coverage(*map(np.array, zip(*covered, strict=True))) if covered else None
        )

    def choose(
        self, sight: Sight, calm_frames: int, escape: Vector, is_cornered: bool
    ) -> Cast | None:
        """The best cast that ends within `calm_frames`, unless it is worth waiting for a better."""
        world, fighter = sight.world, sight.fighter
        is_drained = self.habits.pays_with_health and sight.hp_percent < WOUNDED_PERCENT
        if not (self._tables and any(not slot.frames_left for slot in fighter.slots)):
            return None
        large = targets.large_target(sight)
        scores, one_enemy = self._scores(sight, large)
        aims, best_scores = scores.argmax(0).tolist(), scores.max(0).tolist()
        percents, answers = self._percents(sight), targets.answers(sight)
        ranked = []
        for number, spell in enumerate(self.spells):
            if held_frames(spell) > calm_frames:
                continue
            worth, way = best_scores[number], _way_of(sight, aims[number], large)
            if move_analysis_of(world.catalog)[spell.id].jump:
                worth, way = int(scores[coverage.sector_of(*escape), number]), escape
            element = fighter.charge if fighter.charge and spell.mode == "R" else spell.element
            is_answer = worth and not answers.isdisjoint(("spell", element))
            if is_answer or (is_cornered and spell.bot_tactic == "escape"):
                worth += ANSWER_WORTH * one_enemy
            worth = worth * (percents.get(element or "", 100) + self._liking(spell)) // 100
            ranked.append((worth * _slots_percent(sight, spell) // 100, number, way))
        ranked.sort(reverse=True)
        least = LEAST_WORTH + ANSWER_WORTH * one_enemy * is_drained
        for worth, number, way in ranked:
            spell = self.spells[number]
            if worth < least:
                break
            if self.can_cast(sight, spell):
                return Cast(spell, way)
            if spell.mode == "B" or fighter.magic < FULL_MAGIC * 3 // 4:
                least = max(least, worth * SAVING_PERCENT // 100)
        return None

    def can_cast(self, sight: Sight, spell: Spell) -> bool:
        """Without emptying its magic, or catching itself in a reaction."""
        world, fighter = sight.world, sight.fighter
        sheet = stat_sources.sheet_of(world, self._player)
        cost = sheet.value("spell_cost", spell.cost * MAGIC_POINT)
        if fighter.magic < cost + RESERVE or magic.refusal(fighter, spell):
            return False
        element = fighter.charge if fighter.charge and spell.mode == "R" else spell.element
        return sheet.value("spares_friends") > 0 or not hurts_user(
            world, self._player, element or ""
        )

    def charge_for(self, sight: Sight, spell: Spell) -> str:
        """An element that answers an elite, reacts, or lays a surface for its other spells."""
        world, analysis = sight.world, move_analysis_of(sight.world.catalog)[spell.id]
        is_plain = analysis.damage and not analysis.breaks_tiles and spell.mode == "R"
        if not is_plain or self.habits.is_charged or sight.fighter.charge:
            return ""
        answers, shares = targets.answers(sight), _reacting(sight)
        followers = slots.elements_of(world.catalog, self._survivor)
        wanted = [
            *(element for element in world.catalog.elements if element in answers),
            *(element for element, share in shares.items() if share >= REACTING_PERCENT),
            *(_setups(world.catalog, followers) if len(sight.crowd) > NEAREST else ()),
        ]
        element = next((one for one in wanted if not hurts_user(world, self._player, one)), "")
        return "" if element == spell.element else element

    def _liking(self, spell: Spell) -> int:
        """In percent. Boons come more often for a spell that has been cast."""
        tally, element = self._survivor.tally, spell.element or ""
        is_untried = spell.id in self._plan.spells and spell.id not in tally.casts_by_spell
        is_in_recipe = tally.casts_by_element.get(element, 0) < self._recipe_casts.get(element, 0)
        return 300 * is_untried + 100 * is_in_recipe

    def _percents(self, sight: Sight) -> dict[str, int]:
        """Each element's worth, with the reactions and the duos that it would set off."""
        awaited = duos.awaited(sight.world, self._survivor, self._player)
        return {
            element: (100 + share + 60 * (element in awaited))
            * targets.depth_percent(sight, element)
            // 100
            for element, share in _reacting(sight).items()
        }

    def _scores(self, sight: Sight, large: Body | None) -> tuple[Any, int]:
        """The health that each spell would take, by aim and spell, and one enemy's health."""
        assert self._tables
        damage, opens, pushes, on_boss = self._tables
        world, body = sight.world, sight.body
        rows = sight.crowd[sight.crowd >= FIRST_OF_CROWD]
        scores, hp = np.zeros((SECTORS, len(self.spells)), np.int64), LEAST_WORTH
        if len(rows):
            stride, bodies = 1 + len(rows) // MOST_COUNTED, world.bodies.array
            rows = rows[::stride]
            x, y = bodies["x"][rows] - body.x, bodies["y"][rows] - body.y
            cells, hp = coverage.cells_of(x, y), int(bodies["hp"][rows].sum()) // len(rows)
            walks, gaps = bodies["traits"][rows] & FLYING == 0, lengths(x, y) + 1
            behind = body.x + x + x * BEHIND // gaps, body.y + y + y * BEHIND // gaps
            is_at_brink = walks & ground.are_holes(world, *behind)
            dealt = np.minimum(damage, hp)
            left = (hp - dealt) // SAMPLES
            for among, table in (
                (cells, dealt),
                (cells[walks], left * opens // 2),
                (cells[is_at_brink], left * pushes),
            ):
                if len(among):
                    counts = np.bincount(among, minlength=CELLS) * _RING_PERCENT
                    scores += counts[_TURNED] @ table.T * stride // 100
        if large:
            ring = min(RINGS - 1, gap_between(large, body) // TILE)
            aim = coverage.sector_of(large.x - body.x, large.y - body.y)
            scores[aim] += on_boss[:, ring] * LARGE_TARGET_FACTOR
        for friend in friends_of(sight):
            if (gap := gap_between(friend, body)) < VIEW:
                first = coverage.sector_of(friend.x - body.x, friend.y - body.y) * RINGS
                near = first + np.clip(gap // TILE + _FRIEND_RINGS, 0, RINGS - 1)
                under = (near - RINGS * np.arange(SECTORS)[:, None]) % CELLS
                scores[opens[:, under].any(2).T] = 0  # it breaks no floor under a friend
        return scores, hp


def _slots_percent(sight: Sight, spell: Spell) -> int:
    """A spell of Mode B takes every cooldown slot, but for less time once it has boons."""
    if spell.mode != "B":
        return 100
    growth = sight.fighter.move_growth.get(spell.id)
    return min(100, GREAT_PERCENT * 100 // (100 - (growth.haste if growth else 0)))


def _way_of(sight: Sight, sector: int, large: Body | None) -> Vector:
    if (
        large
        and coverage.sector_of(x := large.x - sight.body.x, y := large.y - sight.body.y) == sector
    ):
        return x, y
    return BY_DEGREE[sector * 360 // SECTORS]


def _reacting(sight: Sight) -> dict[str, int]:
    """For each element, the percentage of the nearest enemies on whom it would react to harm."""
    world, rows = sight.world, sight.crowd[:NEAREST]
    if not len(rows):
        return dict.fromkeys(world.catalog.elements, 0)
    bodies = world.bodies.array[rows]
    tiles = world.tiles.array[ground.tiles_at(world, bodies["x"], bodies["y"])]
    surfaces, is_coated = tiles["surface"], tiles["surface_due"] > 0
    shares = {}
    for element, (statuses, on_floor) in _harmful_reactions(world.catalog).items():
        reacts = status_sets.holders(bodies, statuses) | is_coated & on_floor[surfaces]
        shares[element] = 100 * int(np.count_nonzero(reacts)) // len(rows)
    return shares


def _setups(catalog: Catalog, followers: list[str]) -> list[str]:
    """The elements whose harmless surface one of the `followers` turns against the crowd."""
    reactions = _harmful_reactions(catalog)
    return [
        element.id
        for element in catalog.elements.values()
        if element.surface
        and not catalog.surfaces[
            number := catalog.surface_number[element.surface]
        ].damage_per_second
        and any(reactions[one][1][number] for one in followers if one in reactions)
    ]


@lru_cache(maxsize=4)
def _harmful_reactions(catalog: Catalog) -> dict[str, tuple[int, Any]]:
    """For each element, the statuses as bits, and whether it reacts on each surface."""
    found = {}
    for element in catalog.elements:
        statuses, surfaces = 0, np.zeros(len(catalog.surfaces) + 1, bool)
        for one in catalog.reactions:
            harms = (
                (one.hit and one.hit.staggers) or one.damage_factor > ONE or one.ground == "break"
            )
            if harms and element in one.by:
                statuses |= catalog.status_bits(one.statuses)
                surfaces[[catalog.surface_number[name] for name in one.surfaces]] = True
        found[element] = statuses, surfaces
    return found
