"""Commands beside the buttons: their coding, what the rules refuse, and where cursors live."""

from random import Random

import pytest
from msgspec import msgpack
from support import fuzz
from support.menus import BAG, BROWSING, SETUPS, cursor_of, picks_in, session_in, stock

from riftrune.engine.inputs import MAX_COMMAND_BYTES, CommandInput
from riftrune.match.session import SyncTestSession
from riftrune.modes.coop.rules.joining import BringUpgrade, ClearSeat, Join
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.builds.offers import Pick
from riftrune.modes.tavern.rules.heroes import inventory
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor, ReadScroll
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command, input_with
from riftrune.sim.events import Crafted
from riftrune.sim.fighter.crafting import Craft, TakeWeapon, WeaponCursor
from riftrune.sim.motions.assist import SLOTS, ChooseAssist
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

modes = pytest.mark.parametrize("mode", SETUPS)


def kinds_of(base=Command):
    for kind in base.__subclasses__():
        yield from [kind] * (kind.__struct_config__.tag is not None)
        yield from kinds_of(kind)


def played(mode, script, frames=60, **options):
    session, menus = session_in(mode, script, **options)
    return session.world, menus, [event for _ in range(frames) for event in session.tick()]


def sent(world, *commands):
    return step(world, [input_with(0, *commands), 0])


def test_no_two_commands_share_a_tag_and_the_longest_fit_an_input():
    tags = [kind.__struct_config__.tag for kind in kinds_of()]
    assert len(tags) == len(set(tags))
    most = (1 << 16) - 1
    for commands in (
        (WeaponCursor(most), TakeWeapon(most)),
        (BagCursor(4, most, 17, True), ReadScroll(3, 5, 17)),
        (BringUpgrade(most, most),),
        (Join(most, most),),
        (ChooseAssist(len(SLOTS) - 1, most),),
    ):
        assert len(input_with(0, *commands).commands) <= MAX_COMMAND_BYTES


@modes
def test_a_cursor_is_no_part_of_the_state(mode):
    moved, menus, _ = played(mode, BROWSING[mode])
    still, unmoved, _ = played(mode, BROWSING[mode].split()[0])
    assert cursor_of(menus, moved) != cursor_of(unmoved, still)
    if mode == "tavern":  # whose rules note that the player is at the pad, whatever they press
        ours, theirs = moved.mode.state, still.mode.state
        theirs.party.heroes[0].pressed_tick = ours.party.heroes[0].pressed_tick
        theirs.seats[0].part, theirs.seats[1].part = ours.seats[0].part, ours.seats[1].part
    assert moved.checksum() == still.checksum()


@modes
def test_menus_pass_the_sync_test(mode):
    script = BROWSING[mode] + " none:1 left:1 none:1 B:1 none:1 A:1"
    world, menus, events = played(mode, script, session_type=SyncTestSession)
    assert not menus.is_open(world)
    assert {"Crafted", "CardPicked", "Handled"} & {type(event).__name__ for event in events}


@modes
def test_a_command_does_nothing_while_its_menu_is_closed(mode):
    (world, _, _), (twin, _, _) = (played(mode, "none:30 B:1") for _ in range(2))
    for kind in (kind for kind in kinds_of() if kind is not ChooseAssist):  # it needs no menu
        assert sent(world, kind(*[0] * len(kind.__struct_fields__[:3]))) == step(twin, [0, 0])
    assert world.checksum() == twin.checksum()


def test_an_input_has_one_action_and_it_is_paid_for():
    world, _, _ = played("arena", "X:35")
    assert sent(world, Craft(0), Craft(0)) == [Crafted(0, "blade", 1, "honed_edge")]
    assert sent(world, Craft(0), Craft(0), Craft(0)) == []
    for _ in range(3):
        sent(world, Craft(0))
    assert (world.state.fighters[0].nodes, world.state.fighters[0].materials) == ({"blade": 2}, 0)


def test_presses_within_the_input_delay_craft_the_weapon_under_the_cursor():
    world, menus, _ = played("arena", "X:35 none:1")
    presses = [buttons.RIGHT, buttons.B, buttons.B, buttons.RIGHT, buttons.B, buttons.LEFT]
    inputs = [menus.read(world, bits) for press in (*presses, buttons.B) for bits in (press, 0)]
    for each in inputs:
        step(world, [each, 0])
    assert (world.state.fighters[0].weapon, world.state.fighters[0].nodes) == (
        "staff",
        {"staff": 1},
    )


def test_only_a_card_on_offer_is_picked_and_not_before_it_is_shown():
    world, _, _ = played("survival", "", 2)
    offer = world.mode.state.survivors[0].offer
    for _ in range(offers.DEALING_FRAMES - 1):
        assert sent(world, Pick(0)) == []
    assert sent(world, Pick(3)) == []
    assert picks_in(sent(world, Pick(2))) == [offer[2].id]


def test_online_a_player_who_sends_no_pick_gets_the_middle_card():
    world, _, _ = played("survival", "", 1)
    offer = world.mode.state.survivors[0].offer
    for _ in range(offers.ONLINE_CHOICE_FRAMES + offers.LATE_PICK_FRAMES - 1):
        step(world, [0, 0])
    assert picks_in(step(world, [0, 0])) == [offer[1].id]


@pytest.mark.parametrize(
    "command",
    [
        inventory.Equip(0, 0),
        inventory.Equip(1, BAG.index("rage_potion")),
        inventory.Unequip(1, BAG.index("greataxe")),
        inventory.Drink(1, BAG.index("flame_wand")),
        inventory.GainStrength(1, BAG.index("greataxe")),
        inventory.KeepAtHand(1, BAG.index("greataxe")),
        inventory.Salvage(0, 6),
        inventory.DropItem(9, 0),
        inventory.TakeRole(9),
        ReadScroll(0, 0, BAG.index("greataxe")),
        ReadScroll(0, 0, BAG.index("strength_scroll")),
        ReadScroll(1, BAG.index("rage_potion"), 0),
        ReadScroll(0, 0, 17),
    ],
    ids=repr,
)
def test_the_inventory_refuses_what_its_buttons_do_not_offer(command):
    (world, _, _), (twin, _, _) = (played("tavern", "X:35") for _ in range(2))
    sent(world, command)
    sent(twin)
    assert world.checksum() == twin.checksum()


def clicking(world, menus, command, bits, frames):
    """Click on every eighth frame. In a fight a click is the button B."""
    for frame in range(frames):
        menus.clicked = command if frame % 8 == 0 else None
        yield from step(world, [menus.read(world, bits * (frame % 8 == 0)), 0])


def test_clicks_that_go_on_from_the_fight_craft_nothing_until_they_pause():
    world, menus, _ = played("arena", "", 1)
    world.dying.append(1)
    while not menus.is_open(world):
        list(clicking(world, menus, None, buttons.B, 8))
    assert not list(clicking(world, menus, Craft(0), 0, 80))
    list(clicking(world, menus, None, 0, 40))
    assert list(clicking(world, menus, Craft(0), 0, 1)) == [Crafted(0, "blade", 1, "honed_edge")]


def test_nor_do_they_pick_a_card():
    world, menus, _ = played("survival", "", 1)
    list(clicking(world, menus, Pick(0), 0, 80))
    assert menus.is_open(world)
    list(clicking(world, menus, None, 0, 40))
    list(clicking(world, menus, Pick(0), 0, 1))
    assert not menus.is_open(world)


def odd_commands(rng):
    kind = rng.choice(list(kinds_of()))
    numbers = (rng.choice((0, 0, 1, 1, 2, 3, 4, 5, 6, 300)) for _ in kind.__struct_fields__[:3])
    encoded = msgpack.encode([] if kind is Close and rng.random() < 0.7 else [kind(*numbers)])
    spoil = rng.choice([None] * 6 + [fuzz.spoiled_bytes, fuzz.spoiled_msgpack])
    return spoil(rng, encoded)[:MAX_COMMAND_BYTES] if spoil else encoded


@pytest.mark.slow
@modes
def test_any_commands_leave_a_valid_world(mode):
    (world, menus, _), rng, seen = played(mode, "", 1), Random(1), set()
    for frame in fuzz.cases(3000):
        if frame % 300 == 0:
            stock(world, mode)
        bits = buttons.X if rng.random() < 0.995 else buttons.VACANT * (frame % 2)
        inputs = [CommandInput(bits, odd_commands(rng)) for _ in range(2)]
        inputs[0] = menus.read(world, inputs[0])  # as a replay's cursor follows them
        seen |= {type(event).__name__ for event in step(world, inputs)}
        if frame % 20 == 0:
            check_world(world)
    assert {"Crafted", "CardPicked", "Handled"} & seen


@pytest.mark.parametrize("mode", ["survival", "tavern"])
def test_a_player_cannot_join_anew_for_fresh_health_or_upgrades(mode):
    (world, _, _), (twin, _, _) = (played(mode, "") for _ in range(2))
    for command in (ClearSeat(1), BringUpgrade(0, 5), Join(1, 1)):
        sent(world, command)
        sent(twin)
    assert world.checksum() == twin.checksum()
