"""How `balance --part nodes` plans, counts and judges its duels."""

from collections import Counter

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance import nodes
from riftrune.devtools.balance.arena_targets import misses_of, targets_of
from riftrune.devtools.balance.duels import DuelResult, start_duel
from riftrune.sim.combat.builds import build_of
from riftrune.sim.events import Crafted

CATALOG = built_in_catalog()


def test_two_duels_swap_sides_that_differ_in_one_node_and_nobody_crafts():
    comparison = nodes.Comparison("blade", 2, "echo_cut", "")
    first, second = (nodes.plan_duel(CATALOG, comparison, "expert", 1, n) for n in (0, 1))
    assert [side.choices for side in first.sides] == [side.choices for side in second.sides[::-1]]
    session = start_duel(first)
    longer, shorter = (build_of(CATALOG, one) for one in session.world.state.fighters)
    assert longer == [*shorter, CATALOG.nodes["echo_cut"]]
    session.world.state.fighters[1].materials = 99
    assert not any(type(event) is Crafted for _ in range(240) for event in session.tick())


def test_a_comparison_in_doubt_gets_more_duels_and_each_target_a_verdict():
    def winner_of(duel):
        """The longer build wins, but Gale only every other duel. Equals take turns."""
        builds = [side.choices for side in duel.sides]
        if len(builds[0]) == len(builds[1]) or any("gale" in build for build in builds):
            return 0
        return max((0, 1), key=lambda seat: len(builds[seat]))

    def play(duels):
        return [DuelResult(one, winner_of(one), 1, False, [], *[Counter()] * 3) for one in duels]

    result = {"nodes": nodes.measure(CATALOG, play, 30, 1, "expert")}
    counts = {(one["choice"], one["against"]): one["wins"]["of"] for one in result["nodes"]}
    assert counts.pop(("gale", None)) == 30 * nodes.MOST_PASSES
    assert set(counts.values()) == {30}
    result["targets"] = targets_of(result)
    assert misses_of(result) == {"nodes": ["gale"], "choices": []}
