"""Survival's scenarios and content files, and what the manual says of them."""

import json
import re
from pathlib import Path

import pytest
from support.survival_harness import CATALOG
from support.typed import SAVED_AS
from typer.testing import CliRunner

from riftrune.cli.content import app
from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.toml_reading import read_toml
from riftrune.match import report
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.coop.rules.definitions import Card, Skill, Upgrade
from riftrune.modes.survival.rules.definitions import Pickup, SurvivalConfig
from riftrune.sim.definitions.creatures import Enemy

DOCS = Path(__file__).parents[3] / "docs"
SCENARIO = re.search(
    r"```toml\n(.*?)```", (DOCS / "players/survival.md").read_text("utf-8"), re.DOTALL
)[1]
NAMED = {
    "skills": "sword fireball teleport chain_lightning trap gas_cloud aura boomerang thorns "
    "lifesteal shield",
    "enemies": "spider frog ghost bat bee_swarm slime brute crab turret shaman archer bomber wisp "
    "turtle spore_mushroom maze_guard",
    "bosses": "golem kraken minotaur spider_queen frost_giant necromancer dragon gnome",
    "cards": "frost_aura",
}


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "typed.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def result_of(path, ticks=None):
    scenario = decode_scenario(read_toml(path), path.name, CATALOG)
    return report.run(start_scenario(scenario, CATALOG), ticks or scenario.ticks)


def test_content_list_names_survivals_ids():
    listed = json.loads(CliRunner().invoke(app, ["list", "--json"]).stdout)
    for kind, names in NAMED.items():
        assert set(names.split()) <= set(listed[kind])


def test_the_scenario_of_the_manual_runs_and_picks_its_own_cards(write):
    result = result_of(write(SCENARIO))
    assert (result["ticks"], result["state"], result["wave"]) == (300, "combat", 31)
    assert {event["target"] for event in result["events"] if event["type"] == "hit"} <= {0}
    result = result_of(write(SCENARIO.replace("wave = 31", "wave = 1")))
    kinds = [event["type"] for event in result["events"]]
    assert kinds.count("pick") == kinds.count("level_up") == result["level"] - 1 > 0


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_scenario_means_the_same_however_it_was_saved(write, form):
    assert result_of(write(SAVED_AS[form](SCENARIO)), 5) == result_of(write(SCENARIO), 5)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("spider =", "spyder =", "did you mean 'spider'"),
        ("spider = 400", "spider = 49999", "enemies: expected at most 50000 in all"),
        ("wave = 31", "wave = 0", "wave: "),
        ("wave = 31", "wave = 31\nboss_mode = true", "boss_mode: wave 31 is no boss or maze"),
        ("wave = 31", 'arena = "crucible"', "unknown key 'arena'"),
        ("aura = 5", "aura = 6", "aura is 6, outside 1 to 5"),
        ("power = 3", "power = 99", "power is 99"),
        ('"echo"', '"frost_aura"', "a card is equipped twice"),
        ('"echo"', '"echo", "crown", "feather"', "cards is 4"),
        ('"time_stop"', '"aura"', "unknown ultimate 'aura'"),
        ("hp = 5000", "at = [70, 0]", "at: is outside field"),
    ],
)
def test_a_wrong_scenario_is_refused_with_file_and_cause(write, old, new, message):
    with pytest.raises(BadInputError, match=f"typed.toml.*{message}"):
        result_of(write(SCENARIO.replace(old, new)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("enemy.spider.radius = 2", "enemy.spider.*radius: one of the crowd is"),
        ('enemy.spider.attack = "arrow"', "give both 'attack' and 'reach'"),
        ('enemy.spider.gait = "wave"', "did you mean 'weave'"),
        ('enemy.slimelet.splits_into = "slime"', "the splitting would never end"),
        ("enemy.golem = { hp = 1, radius = 0.2 }", "is already the id of"),
        ('skill.comet.evolves = "plague"', "is an evolution itself"),
        ('skill.aura.evolves = "sword"\nskill.aura.element = "ice"', "an evolution, and nothing"),
        ("skill.aura.recipe = { hops = 3 }", "recipe: only an evolution has one"),
        ("skill.comet.recipe = { skills = { haste = 6 } }", "haste: its last level is 5"),
        ("skill.comet.recipe = { skills = { fireball = 1 } }", "must be another skill"),
        ("skill.comet.recipe = { skills = { hast = 1 } }", "did you mean 'haste'"),
        ("skill.comet.recipe = { casts = { fier = 1 } }", "did you mean 'fire'"),
        ('ability.aura.aim = "event"', "'event' is for the triggers"),
        ("ability.trap.every = 2", "'hotbar' is not counted"),
        ('card.echo.abilities = ["eco"]', "did you mean 'echo'"),
        ('card.echo.earned_by = { feat = "jumps", at_least = 1 }', "earned_by.feat"),
        ("upgrade.power.cost = 0", "upgrade.power.cost"),
        ("pacing.survival.damage_per_xp = 0", "damage_per_xp"),
        ('ability.nova.trigger = "hop"', "ability.nova.trigger: must be 'ultimate'"),
    ],
)
def test_wrong_content_is_refused_with_file_and_cause(write, text, message):
    with pytest.raises(BadInputError, match=message) as refusal:
        load_catalog([BUILT_IN, write(text)])
    assert "typed.toml" in str(refusal.value)


@pytest.mark.parametrize(
    ("section", "kind"),
    [
        ("enemy", Enemy),
        ("skill", Skill),
        ("upgrade", Upgrade),
        ("card", Card),
        ("pickup", Pickup),
        ("pacing", SurvivalConfig),
    ],
)
def test_the_manual_lists_every_key_of_a_section(section, kind):
    manual = (DOCS / "modders/content.md").read_text("utf-8")
    (row,) = re.findall(rf"^\| `{section}` .*", manual, re.MULTILINE)
    assert set(kind.__struct_encode_fields__) - {"id", "looks_like"} <= set(
        re.findall(r"`(\w+)`", row)
    )
