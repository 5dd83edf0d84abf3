"""The same run after a rollback, from a save, in a replay and on other machines."""

import json
from collections import Counter
from functools import cache, reduce
from operator import getitem
from random import Random

import pytest
from msgspec import msgpack, structs
from support import fuzz
from support.busy_campaign import BUSY, make_busy
from support.line import CLEAN, ROUGH, Party
from support.replay_tour import bot_session, record
from support.survival_harness import CATALOG
from support.tavern_harness import SCATTERED, TavernHarness, guest
from support.tavern_masher import mashed

from riftrune.engine.errors import BadInputError
from riftrune.match.session import Session, SyncTestSession
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules import floors, seats
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.dungeons import doors
from riftrune.modes.tavern.rules.heroes import items, talents
from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.mode import new_run, tavern_of
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.modes.tavern.rules.setup import TavernEntrant
from riftrune.online.messages import PlayerPrefs
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.playback import Playback
from riftrune.sim import buttons
from riftrune.sim.combat import health
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step


def eventful_run(seed=1, session=Session):
    """Within 10 s a dungeon is cleared and closed, and the invasion begins."""
    bots = bot_session(structs.replace(SCATTERED, seed=seed))
    world = bots.world
    boss = world.bodies.at[tavern_of(world).state.portals[0].dungeon.boss.body]
    boss.hp, world.bodies.at[0].x, world.bodies.at[0].y = ONE, boss.x, boss.y - 2 * boss.radius
    return session(world, bots.players)


def stored(world):
    return json.loads(json.dumps(SCHEMA.serialize(world), sort_keys=True))


@cache
def saved_text():
    session = eventful_run()
    for _ in range(200):
        session.tick()
    return json.dumps(stored(session.world))


@cache
def mashed_campaign():
    """Its saves at the exits, in the raid and in the invasion, and all that happened."""
    session, saves, happened = mashed(make_busy(new_run(CATALOG, BUSY)), 1), [], []
    for ticks in (40, 200, 260):
        happened += [event for _ in range(ticks) for event in session.tick()]
        check_world(session.world)
        saves.append(json.dumps(stored(session.world)))
    return saves, happened


@pytest.mark.slow
def test_random_buttons_choose_descend_and_meet_assaults_in_a_campaign():
    kinds = {type(event).__name__ for event in mashed_campaign()[1]}
    assert kinds >= {"Chose", "Descended", "SpecialFound", "RaidBegan", "StageBegan", "TownFired"}


@pytest.mark.slow
def test_the_sync_test_passes_on_several_floors_through_a_clear_and_an_invasion():
    session = eventful_run(session=SyncTestSession)
    door = tavern_of(session.world).state.portals[1].dungeon.doors[0]
    door.lock = ""
    health.place(
        session.world, session.world.bodies.at[1], doors.centre_of(session.world, door.tiles)
    )
    kinds = {type(event).__name__ for _ in range(9 * FPS) for event in session.tick()}
    assert kinds >= {"DungeonLeft", "LevelGained", "InvasionBegan", "DoorMoved", "CrowdDied"}


@pytest.mark.slow
def test_a_resumed_run_has_the_checksums_of_one_that_never_stopped():
    session = eventful_run(seed=2)
    for _ in range(6):
        resumed = SCHEMA.load(CATALOG, stored(session.world)).world
        assert resumed.checksum() == session.world.checksum()
        for _ in range(170):
            inputs = session.poll()
            assert step(resumed, inputs) == step(session.world, inputs)
        assert resumed.checksum() == session.world.checksum()
    assert tavern_of(resumed).state.phase != "wave"


def test_a_run_with_an_empty_seat_and_a_dead_hero_is_resumed():
    game = TavernHarness(guest(dungeon=1), guest(vacant=True), level=4).play(5).slay(0).play(5)
    assert SCHEMA.load(CATALOG, stored(game.world)).world.checksum() == game.world.checksum()


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("version", 2, "version that this game does not know"),
        ("setup.wave_minutes", 0, "wave_minutes is 0"),
        ("run.band.level", 31, "level is 31"),
        ("run.tavern", 0, "the tavern is 0"),
        ("run.portals", [], "portals"),
        ("run.portals.2.haunt", "attic", "unknown haunt 'attic'"),
        ("run.portals.1.dungeon", None, "a portal's dungeon"),
        ("run.portals.1.dungeon.seen", [0], "the rows of the fog is 1"),
        ("run.portals.1.dungeon.doors.0.tiles", [0, 1], "a place in a dungeon"),
        ("rows.minds.floor", 5, "ai_rows.floor"),
        ("rows.minds.goal", 10**6, "ai_rows.target"),
    ],
)
def test_a_damaged_save_is_refused_with_the_reason(path, value, reason):
    data = json.loads(saved_text())
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    reduce(getitem, parents, data)[last] = value
    with pytest.raises(ValueError, match=reason):
        SCHEMA.load(CATALOG, data)


@pytest.mark.slow
def test_a_spoiled_save_is_refused_or_plays_on():
    lots, outcomes = Random(1), Counter()
    saves = [json.loads(text) for text in (saved_text(), *mashed_campaign()[0])]
    parts = [["setup"], ["run"], ["run"], ["state"], ["rows", "bodies"], ["rows", "minds"]]
    parts += [["run", name] for name in ("band", "portals", "town", "assaults", "foes")]
    for _ in fuzz.cases(150):
        whole = lots.choice(saves)
        data = (
            whole
            | {key: dict(whole[key]) for key in ("rows", "run")}
            | {"content": lots.choice(("", CATALOG.digest))}
        )
        *parents, last = lots.choice(parts)
        holder = reduce(getitem, parents, data)
        holder[last] = msgpack.decode(fuzz.spoiled_msgpack(lots, msgpack.encode(holder[last])))
        try:
            world = SCHEMA.load(CATALOG, data).world
        except (ValueError, BadInputError):
            outcomes["refused"] += 1
            continue
        outcomes["taken"] += 1
        for _ in range(10):
            step(world, [lots.getrandbits(12) for _ in range(4)])
    assert min(outcomes["refused"], outcomes["taken"]) > outcomes.total() / 5


def seen(world):
    minds, tiles = world.ai_rows.array[["floor", "behaviour"]], world.tiles.array["block"]
    return minds.tolist(), hash(tiles.tobytes()), msgpack.encode(world.mode.state)


@pytest.mark.slow
def test_a_replay_verifies_and_plays_back_the_same_run(tmp_path):
    path = tmp_path / "tavern.replay"
    noted = record(path, 10 * FPS, SCATTERED, note=lambda world, _: (world.checksum(), seen(world)))
    assert verify(Replay(path), CATALOG) == []
    playback = Playback(Replay(path), CATALOG)
    for checksum, _ in noted:
        playback.advance()
        assert playback.world.checksum() == checksum
    for frame in (9 * FPS, 3 * FPS):
        playback.seek(frame)
        assert seen(playback.world) == noted[frame - 1][1]


def test_a_newcomer_arrives_at_the_tavern_with_their_role_and_the_partys_level():
    game = TavernHarness(guest(dungeon=1, role="tank"), guest(vacant=True), level=3).play(5)
    loadout = Loadout(workshop={"power": 2})
    arrival = iter(seats.arrival(CATALOG, TavernEntrant(role="tank", loadout=loadout)))
    check_world(game.press(lambda world: next(arrival, 0), 1).play(10).world)
    hero = game.run.party.heroes[1]
    assert (hero.role, hero.loadout, game.run.present) == ("tank", loadout, [0, 1])
    assert floors.is_home(game.world, 1) and game.body(1).hp == game.body(0).max_hp and hero.bag


@pytest.mark.parametrize("closes", [False, True])
def test_a_hero_who_steps_out_in_a_dungeon_comes_back_no_healthier_and_with_all_they_had(closes):
    game = TavernHarness(guest(), guest(dungeon=1, hp=50 * ONE))
    hero, place = game.run.party.heroes[1], game.at(1)
    items.stow(CATALOG, hero, items.new_item(CATALOG, list(CATALOG[ITEMS])[5]))
    owned = msgpack.encode([hero.worn, hero.bag])
    assert not game.press(lambda world: buttons.VACANT, 1).play(5).is_alive(1)
    check_world((game.clear() if closes else game).world)
    assert game.press("", 1).play(1).is_alive(1) and msgpack.encode([hero.worn, hero.bag]) == owned
    assert 2 * game.body(1).hp == game.body(1).max_hp
    assert floors.is_home(game.world, 1) if closes else game.at(1) == place


def paces_and_fights(world):
    return buttons.AUTO_LOCK | (buttons.LEFT, buttons.RIGHT)[world.state.tick // 13 % 2]


@pytest.mark.slow
def test_three_players_in_three_dungeons_stay_in_step_over_bad_lines_and_through_a_drop():
    party = Party(3, ticks=20 * FPS, mode="tavern", skip_countdown=True)
    members = [party.join(faults) for faults in (CLEAN, ROUGH, ROUGH)]
    for member in members:
        member.new_player = lambda match, seat: paces_and_fights
    party.play_to(20)
    world = party.hosted.session.world
    state = tavern_of(world).state
    # Only the host knows of this, so all must first take its state over the line.
    for player, portal in enumerate(state.portals[:3]):
        lifecycle.break_open(world, state, portal)
        seats.descend(world, player, portal.floor, portal.dungeon)
    prize = items.new_item(CATALOG, next(n for n, i in CATALOG[ITEMS].items() if i.kind == "ring"))
    items.stow(CATALOG, state.party.heroes[2], prize)
    party.play_to(4 * FPS)
    lost, resyncs = members[2], [member.match.session.resyncs for member in members]
    assert [floors.of(lost.match.sync_layer.confirmed, seat) for seat in range(3)] == [1, 2, 3]
    lost.line.down_since = party.now
    party.tick(8 * FPS)
    assert not party.hosted.session.is_held_by_person(2)
    lost.line.down_since = None
    party.until(lambda: party.hosted.session.is_held_by_person(2))
    assert len(party.finish()) == 1 and lost.match.own_seats == (2,)
    assert [member.match.session.resyncs for member in members[:2]] == resyncs[:2]
    hero = tavern_of(lost.match.sync_layer.confirmed).state.party.heroes[2]
    assert prize.id in [item.id for item in (*hero.bag, *hero.worn) if item]


def test_a_player_joins_online_while_the_first_has_an_offer_open_and_both_choose():
    party = Party(2, ticks=4 * FPS, mode="tavern", skip_countdown=True, level=2)
    party.host.options.waits_until_full = False

    def taps(ticks):
        def player(match, seat):
            return TavernMenuInput(seat).reading(lambda world: ticks.get(world.state.tick // 4, 0))

        return player

    party.join(CLEAN).new_player = taps({5: buttons.X, 45: buttons.B})
    party.play_to(FPS)
    late = party.join(
        ROUGH, player_prefs=PlayerPrefs("Late", ready=True, loadout={"role": "healer"})
    )
    late.new_player = taps({40: buttons.X, 52: buttons.B})
    party.until(lambda: late.match and late.match.sync_layer.confirmed.state.tick > FPS)
    first = tavern_of(late.match.sync_layer.confirmed).state.party.heroes[0]
    assert first.menu.offer == Offer("talent")
    assert len(party.finish()) == 1 and late.match.session.resyncs == 0
    state = tavern_of(late.match.sync_layer.confirmed).state
    assert (state.present, state.party.heroes[1].role) == ([0, 1], "healer")
    assert [len(talents.taken_by(hero)) for hero in state.party.heroes[:2]] == [1, 1]
