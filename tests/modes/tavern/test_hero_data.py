"""Roles and loot as data, as text, and as state that comes from outside."""

import json

import pytest
from support.hero_harness import OPEN, HeroHarness, HeroHarnessState, hero, locks, taps
from support.survival_harness import CATALOG

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.modes.tavern.rules.definitions import ENCHANTMENTS, GLYPHS, ITEMS, LOOT_CONFIGS, ROLES
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.heroes.state import BagMenu, GroundItem, Handled, Item
from riftrune.presentation.text.languages import texts_of
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.sim import buttons, events, serialization
from riftrune.sim.rng import Rng
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

FLAIL = """
[item.flail]
kind = "mace"
form = "shield_arm"
damage = [40, 41]
share = 1000
powers = [{ on = "hit", afflicts = "slow" }]
"""


def modded(tmp_path, text):
    (tmp_path / "mod.toml").write_text(text)
    return load_catalog([BUILT_IN, tmp_path])


def test_a_new_item_needs_only_a_data_entry(tmp_path):
    game = HeroHarness(hero(carries=["club"]), catalog=modded(tmp_path, FLAIL))
    loot.stock(game.world, [game.point(0.5, 0)] * 3, [0])
    column = game.play(10).bag().index("flail")
    game.press(OPEN + taps("down", *["right"] * column, "B", "A")).play(50)
    game.foe(1.2)
    (flail,) = (item for item in game.hero().worn if item and item.id == "flail")
    rolls = {blow - flail.upgrades for blow in game.press(locks).play(60).blows(attacker=0)}
    assert rolls in ({40}, {41}, {40, 41})
    assert game.all(events.StatusApplied, status="slow")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[item.x]\nkind = "sword"\nform = "blade"', "item.x: damage: an item of the kind 'sword'"),
        ("[item.life_ring]\narmour = 5", "item.life_ring: armour: is only for armour"),
        ("[item.club]\ndamage = [9, 3]", "the lowest roll comes first"),
        ('[item.club]\nkind = "mase"', "did you mean 'mace'"),
        ('[item.club]\nform = "cannon"', "item.club.form: the form of a ranged weapon shoots"),
        ("[prowess.spidr]\ndefence = 3", "prowess.spidr: unknown creature"),
        ("[prowess.bat]\nresists = { fire = 200 }", "from -100 to 100"),
        ('[role.tank]\nabilities = ["taunt"]', "expected 4, found 1"),
        ('[role.tank]\nabilities = ["taunt", "nova", "burst", "smite"]', "trigger 'hotbar'"),
        ('[item.club]\ncurse = "toll"', "item.club: curse: is only for a relic"),
        ("[item.life_ring]\nignores_armour = true", "ignores_armour: is only for sword"),
        ("[glyph.keen]", "already the id of an enchantment"),
        ('[adventure.tavern]\nfirst_weapons = ["life_ring"]', "expected weapons"),
        ('[adventure.tavern]\nammunition = "club"', "of the kind 'ammunition'"),
    ],
)
def test_a_faulty_entry_is_named_with_its_cause(tmp_path, text, cause):
    with pytest.raises(BadInputError, match=r"mod\.toml") as caught:
        modded(tmp_path, text)
    assert cause in str(caught.value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_has_a_name_and_a_description(language):
    named = {
        "role": CATALOG[ROLES],
        "passive": CATALOG[ROLES],
        "ability": [name for role in CATALOG[ROLES].values() for name in role.abilities],
        "item": CATALOG[ITEMS],
        "curse": CATALOG.entries["curse"],
        "rune": CATALOG[ENCHANTMENTS] | CATALOG[GLYPHS],
    }
    for kind, names in named.items():
        for prefix in (f"{kind}.", f"about_{kind}."):
            keys = {key for key in texts_of(language) if key.startswith(prefix)}
            wanted = {prefix + name for name in names}
            assert keys >= wanted if kind == "ability" else keys == wanted


@pytest.mark.slow
def test_mashing_keeps_the_state_valid_and_every_frame_replays_from_snapshot_and_save():
    carries = (
        list(CATALOG[ITEMS])[-3:-1] + [n for n, kind in CATALOG[ITEMS].items() if kind.grants] * 9
    )
    carries += ["flame_wand", "rage_potion", "storm_eye", "life_ring", ("club", 2, "shocking")]
    game = HeroHarness(
        *(hero("", role, (), carries, (0, 2 * n)) for n, role in enumerate(CATALOG[ROLES]))
    )
    world, rng, verbs = game.world, Rng(5), set()
    choices = [*buttons.CARDINALS, buttons.B, buttons.B, buttons.Y, buttons.L, *[buttons.R] * 3, 0]
    for one in game.party.heroes:
        one.scrap = CATALOG[LOOT_CONFIGS]["tavern"].scrap_per_scroll - 1
    game.run.at_home, ids = [1], serialization.ids_of(CATALOG)
    menus = [game.menu_input_type(player) for player in range(3)]
    for tick in range(4000):
        if tick % 400 == 200:
            game.swarm("spider", 4, 5)
            loot.reward(world, [0, 1, 2], great=True)
        inputs = [buttons.AUTO_LOCK | rng.pick(choices) for _ in range(3)]
        inputs = {0: [buttons.X] * 3, 6: [buttons.A * (tick % 2)] * 3}.get(tick % 400 // 32, inputs)
        inputs = [menu.read(world, bits) for menu, bits in zip(menus, inputs, strict=True)]
        before = world.snapshot()
        verbs |= {event.verb for event in step(world, inputs) if isinstance(event, Handled)}
        if tick % 10 == 0:
            check_world(world)
            checksum = world.checksum()
            world.restore(before)
            saved = json.loads(json.dumps(serialization.named(game.run, ids)))
            world.mode.state = serialization.rebuilt(saved, HeroHarnessState, ids, "run")
            step(world, inputs)
            assert world.checksum() == checksum
    assert verbs >= {"equip", "remove", "choose", "upgrade", "drop", "salvage", "forge"}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("role", "bard"),
        ("worn", [None]),
        ("worn", [Item("life_ring")] + [None] * 5),
        ("bag", [Item("club")] * 19),
        ("bag", [Item("excalibur")]),
        ("bag", [Item("club", 99)]),
        ("bag", [Item("club", rune="stone")]),
        ("bag", [Item("club", count=2)]),
        ("bag", [Item("rage_potion", count=0)]),
        ("bag", [Item("flame_wand", charges=-1)]),
        ("drawn", 2),
        ("chosen", "nothing"),
        ("strength", 10**9),
        ("scrap", 10**9),
        ("released", ["nothing"]),
        ("menu", BagMenu(bits=-1)),
        ("level", 31),
        ("heroes", []),
        ("ground_items", [GroundItem(Item("club"), -5, 0)]),
        ("ground_items", [GroundItem(Item("club"), 0, 0, owner=1)]),
    ],
)
def test_an_impossible_state_is_refused(field, value):
    game = HeroHarness()
    check_world(game.world)
    setattr(game.party if hasattr(game.party, field) else game.hero(), field, value)
    with pytest.raises(ValueError, match=r"outside|unknown|cannot be worn"):
        check_world(game.world)
