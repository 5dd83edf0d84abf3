"""The rules that all boons share: growth, credit, charges, limits, storage, mods and the card."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from support.boon_scenes import BoonScene
from support.survival_harness import CATALOG
from support.survival_view_harness import SurvivalViewHarness

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.engine.render import instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE
from riftrune.engine.render.frame import Rect
from riftrune.engine.render.miniature import shrunk
from riftrune.modes.survival.rules.builds import boon_demo, boons
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.boon_state import BoonActed
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.modes.survival.rules.state import Option
from riftrune.modes.survival.view import boon_preview
from riftrune.modes.survival.view.boon_text import boon_lines
from riftrune.presentation.text.languages import translator_for
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.units import ONE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

FIRE = {"cinder_split": 3, "firewall": 3, "powder_keg": 3}
MOD = """
[boon.avalanche_of_fire]
spell = "fireball"
follow_ups = [{ on = "impact", of_all = true, ability = "more_fire", count = 12, most = 1000 }]
[boon.echo]
spell = "mirror_clone"
follow_ups = [{ on = "other_cast" }]
[boon.trail]
spell = "plasma_bolt"
follow_ups = [{ on = "pulse", ability = "sparks", every_frames = 4, most = 3 }]
[ability.more_fire]
inherits = "follow_up"
spell = "fireball"
effects = [{ type = "area", radius = 1, blow = { damage = 1 } }]
[ability.sparks]
inherits = "more_fire"
spell = "plasma_bolt"
"""


def with_mod(folder, text):
    (folder / "mod.toml").write_text(text, "utf-8")
    return load_catalog([BUILT_IN, folder / "mod.toml"])


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    return with_mod(tmp_path_factory.mktemp("boons"), MOD)


def test_every_built_in_boon_has_a_test_of_its_own():
    files = Path(__file__).parent.glob("test_*boons.py")
    tests = re.findall(r"def test_(\w+)", "".join(file.read_text("utf-8") for file in files))
    assert [name for name in CATALOG[BOONS] if not any(t.startswith(name) for t in tests)] == []


def test_each_rank_strengthens_the_spell_and_its_follow_up_and_all_is_credited_to_the_spell():
    dealt = []
    for rank in (1, 2, 3):
        game = BoonScene({"thunderclap": rank})
        game.dummy(2)
        game.cast().play(60)
        by_move = {hit.source: hit.damage for hit in game.all(events.CrowdHit)}
        dealt.append([by_move["lightning_strike"] / ONE, by_move["thunderclap"] / ONE])
        assert game.run.survivors[0].tally.damage_by_source == {
            "lightning_strike": sum(by_move.values())
        }
    assert np.allclose(dealt, np.array([[1.3, 1.3], [1.6, 1.95], [1.9, 2.6]]) * (36, 34))


def test_a_follow_up_takes_the_charge_of_its_spell():
    game = BoonScene("thunderclap")
    aside = game.dummy(3, 3)
    assert game.cast(charge="fire").play(80).statuses(aside) == ["burn"]


def test_a_hit_on_a_boss_counts_as_a_kill():
    game = BoonScene("shadow_cut")
    health.spawn_creature(game.world, "golem", game.point(2, 1.5), 1_000_000 * ONE)
    assert game.cast().play(50).acted("shadow_cut_refund")


def test_a_chain_of_kills_ends_with_its_budget_and_begins_anew_with_the_next_cast():
    game, counts = BoonScene("cinder_split"), []
    for _ in range(2):
        game.swarm("spider", 1500, 9, spread=5)
        game.cast().play(150)
        budgets = game.run.survivors[0].boon_state.casts["fireball"].budgets
        counts.append((budgets["cinder_split/0"].fired, len(game.acted())))
    most = CATALOG[BOONS]["cinder_split"].follow_ups[0].most
    assert [fired for fired, _ in counts] == [most, most]
    assert counts[0][1] < counts[1][1] <= 2 * (most + 1)


def test_a_mods_boon_that_feeds_itself_stays_within_the_limits_of_a_frame(modded):
    game = BoonScene("avalanche_of_fire", modded)
    game.wall(3, -1, 1)
    game.cast().play(60)
    uses = [len(game.all(events.Burst)), len(game.play(10).all(events.Burst))]
    assert uses[1] - uses[0] == 10 * boons.MOST_USES
    assert len(game.run.survivors[0].boon_state.pending) == boons.MOST_PENDING
    check_world(game.world)


def test_a_follow_up_without_an_ability_repeats_another_spell_from_a_field(modded):
    game = BoonScene("echo", modded).cast().play(50).cast("fireball").play(36)
    assert len(set(game.world.shots.array["x"][: game.world.state.shot_count].tolist())) == 2


def test_a_shot_pulses_as_it_flies(modded):
    game = BoonScene("trail", modded).cast().play(70)
    gaps = np.diff([game.in_tiles(event.at)[0] for event in game.acted()])
    assert np.allclose(gaps, [4 * 900 / 60 / 32] * 2, atol=0.01)


def test_a_run_resumes_in_the_middle_of_its_follow_ups():
    game = BoonScene(FIRE)
    game.swarm("spider", 80, 7, spread=2)
    game.cast(perfect=True).play(42)
    assert game.run.survivors[0].boon_state.pending
    resumed = SCHEMA.load(CATALOG, json.loads(json.dumps(SCHEMA.serialize(game.world)))).world
    for _ in range(40):
        assert step(resumed, [0]) == step(game.world, [0])
    assert resumed.checksum() == game.world.checksum()


def test_a_saved_boon_that_is_gone_is_named_and_its_ranks_come_back_as_picks(modded):
    game = BoonScene({"avalanche_of_fire": 2, "firewall": 1}, modded)
    game.wall(3, -1, 1)
    resumed = SCHEMA.load(CATALOG, SCHEMA.serialize(game.cast().play(50).world))
    survivor = resumed.world.mode.state.survivors[0]
    assert (survivor.boons, survivor.picks) == ({"firewall": 1}, 2)
    assert "boon.avalanche_of_fire" in resumed.changed_ids
    assert {one.boon for one in survivor.boon_state.pending} == {"firewall"}


@pytest.mark.parametrize(
    ("field", "value"), [("boon", "prism"), ("follow_up", 9), ("move", "meteor"), ("used", -1)]
)
def test_a_snapshot_with_a_false_follow_up_is_refused(field, value):
    game = BoonScene("firewall").cast().play(40)
    setattr(game.run.survivors[0].boon_state.pending[0], field, value)
    with pytest.raises(ValueError, match=r"follow-up|used"):
        check_world(game.world)


def test_a_mods_follow_up_must_belong_to_its_spell(tmp_path):
    text = '[boon.x]\nspell = "meteor"\nfollow_ups = [{ on = "hit", ability = "prism" }]'
    with pytest.raises(BadInputError, match=r'follow_ups\[0\].ability: .* spell = "meteor"'):
        with_mod(tmp_path, text)


def test_a_card_says_what_the_rank_adds_to_the_one_that_is_owned():
    lines = boon_lines(translator_for("en"), CATALOG, CATALOG[BOONS]["prism"], 3, owned=1)
    assert [line.value for line in lines] == ["30 → 45", "5 → 7", "+30%"]
    beyond = boon_lines(translator_for("en"), CATALOG, CATALOG[BOONS]["prism"], 6)
    assert [line.value for line in beyond] == ["60 → 67.5", "+15%"]


@pytest.mark.slow
def test_every_boon_acts_in_its_demo():
    def acts(boon):
        world = boon_demo.new_demo(CATALOG, boon, 1)
        happened = (event for _ in range(boon_demo.FRAMES) for event in step(world, [0]))
        return any(isinstance(event, BoonActed) for event in happened)

    assert [boon.id for boon in CATALOG[BOONS].values() if not acts(boon)] == []


@pytest.mark.slow
def test_an_offered_boon_is_filmed_on_its_card_and_the_run_is_left_alone():
    show = SurvivalViewHarness({"picks_by_buttons": True}, rules={"spawns": False})
    survivor = show.state.survivors[0]
    survivor.picks, survivor.offer = 1, [Option("boon", "firewall", 1)]
    boon_preview.film_of.cache_clear()
    sizes = []
    for _ in range(24):
        show.run(2)
        before = show.world.checksum()
        sizes.append(len(show.frame().overlay))
        assert show.world.checksum() == before
    assert boon_preview.film_of.cache_info().currsize == 1
    assert sizes[-1] > sizes[6] + 20  # the flames have risen


def test_a_miniature_cuts_lines_at_its_edge_and_drops_what_lies_outside():
    canvas = Canvas()
    canvas.line(-500, 50, 100, 50, WHITE)
    canvas.disc(150, 50, 10, WHITE)
    canvas.disc(400, 50, 10, WHITE)
    rows = shrunk(canvas, Rect(0, 0, 200, 100), 0.5).rows()
    assert np.allclose(rows[:, [instances.X, instances.SIZES]], [[-50, 50], [25, 5]])
