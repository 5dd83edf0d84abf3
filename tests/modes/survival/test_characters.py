"""What sets each character apart, and how one travels in saves and to a late joiner."""

import json

import pytest
from support.duel import cast, frames_of
from support.elements import modded, reactions
from support.survival_harness import CATALOG, SurvivalHarness, playing, survivor, tough

from riftrune.engine.errors import BadInputError
from riftrune.modes.coop.rules import joining
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.rules import levels, seats
from riftrune.modes.survival.rules.builds import drafting
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.sim import buttons, events, spatial, terrain
from riftrune.sim.commands import input_with
from riftrune.sim.elements import surfaces
from riftrune.sim.units import ONE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

FIREBALL, PERFECT_FIREBALL = cast("fireball"), cast("fireball", 3)


def game_of(character, script="", *others, **rules):
    return SurvivalHarness(playing(character, survivor(script)), *others, **rules)


def dig(game, columns, rows=range(-8, 8)):
    for x in columns:
        for y in rows:
            tile = spatial.tile_at(game.world, *game.point(x + 0.5, y + 0.5))
            terrain.set_ground(game.world, tile, "hole", 0)
    return game


def fallen(game):
    return sum(event.count for event in game.all(events.CrowdFell))


def stored(world):
    return json.loads(json.dumps(SCHEMA.serialize(world)))


def test_every_character_has_a_test_and_a_first_skill_of_its_own():
    tests = [name for name in globals() if name.startswith("test_the_")]
    for name in CATALOG[CHARACTERS]:
        assert any(test.startswith(f"test_the_{name}_") for test in tests), name
    skills = [character.skill for character in CATALOG[CHARACTERS].values()]
    assert len(set(skills)) == len(skills)


def test_the_swordmage_throws_waves_only_for_a_while_after_a_spell():
    game = game_of("swordmage", "B:40")
    game.dummy(5)
    unlit = game.play(60).stat("weapon_damage", ONE)
    assert "rune_wave" not in game.used() and unlit < ONE
    game.press(f"{FIREBALL} none:25 B:900").play(120)
    assert game.dealt("rune_wave") > 0 and game.stat("weapon_damage", ONE) > ONE
    waves = game.play(160).used().count("rune_wave")
    assert game.play(60).used().count("rune_wave") == waves


@pytest.mark.parametrize("character", ["ram", ""])
def test_the_ram_hops_a_crowd_into_a_chasm(character):
    game = dig(game_of(character, "A:1"), range(7, 12))
    game.swarm("frog", 12, 4.5)
    assert (fallen(game.play(45)) >= 6) == bool(character)


def test_the_skater_crosses_a_chasm_on_ice_that_chills_those_who_follow():
    game = dig(game_of("skater", "right:75"), range(2, 7))
    follower = game.dummy(-0.5, 0.9)
    game.play(75)
    assert game.at()[0] > 8 and not game.all(events.WentOverEdge) and not game.all(events.Fall)
    assert {"chill", "freeze"} & set(game.statuses(follower))
    assert game.stat("fire_damage", 2 * ONE) == ONE


def test_the_piper_drags_a_crowd_into_a_chasm_for_as_long_as_the_magic_lasts():
    game = dig(game_of("piper", "R:900"), range(3, 7), range(-20, 20))
    game.swarm("spider", 20, 9)
    assert fallen(game.play(120)) >= 15
    tunes = game.play_until(lambda: game.fighter().magic_locked).play(2).used().count("pipe_tune")
    assert game.play(60).used().count("pipe_tune") == tunes


def test_the_sentinel_is_strong_and_shields_a_friend_with_spells_only_while_standing():
    game = game_of("sentinel", "up:9 down:9 " * 2, survivor(at=(1, 0))).play(36)
    assert game.stat("damage", ONE) < ONE and game.body(1).shield == 0
    assert game.play(35).stat("damage", ONE) > ONE and game.body(1).shield == 0
    assert game.press(cast("light_beam")).play(40).body(1).shield > 0
    assert game.press("left:90").play(90).stat("damage", ONE) < ONE


def test_the_jester_sets_off_reactions_without_ever_charging():
    game = game_of("jester", f"none:15 {FIREBALL} none:110 {FIREBALL}")
    game.dummy(7)
    game.play(240)
    assert [event.charge for event in game.all(events.Cast)] == ["ice", "fire"]
    assert "melt" in reactions(game) and game.fighter().charge == "lightning"


@pytest.mark.parametrize("character", ["jester", "ram"])
def test_the_jester_leaves_flames_that_burn_no_friend(character):
    game = game_of(character, "", survivor(at=(4, 0))).play(1)
    surfaces.lay(game.world, [spatial.tile_at(game.world, *game.point(4, 0))], "flames", 0)
    assert (game.play(60).lost(1) == 0) == (character == "jester")


def test_the_riftborn_is_strong_beside_a_hole_or_a_boss_and_frail_elsewhere():
    game = dig(game_of("riftborn"), [6], [0]).play(5)
    assert (game.stat("damage", ONE), game.stat("damage_taken", ONE) > ONE) == (ONE, True)
    game.press("right:28").play(30)
    assert game.stat("damage", ONE) > ONE >= game.stat("damage_taken", ONE)
    assert game.press("left:30").play(160).stat("damage", ONE) == ONE
    lair = SurvivalHarness(playing("riftborn", tough()), wave=10)
    lair.play_until(lambda: lair.stat("damage", ONE) > ONE)
    assert lair.gap(lair.run.fight.bosses[0].body) < 6


def test_the_hermit_only_shoves_casts_twice_as_often_and_is_offered_no_weapon_skill():
    game = game_of("hermit", f"B:30 none:5 X:1 none:5 {FIREBALL} none:50 {FIREBALL}")
    frog = game.put("frog", 2.8, hp=1000)
    assert game.play(25).gap(frog) > 4
    assert (game.play(130).all(events.Swing), game.spells) == ([], ["fireball"] * 2)

    def offered(one):
        return {card.key for card, _ in drafting.deck_of(CATALOG, one.run.survivors[0])}

    assert offered(game_of("ram")) - offered(game) >= {"skill.sword", "skill.fireball"}
    assert "skill.boomerang" in offered(game)


def test_the_bloodmage_pays_health_for_spells_and_wins_it_back_from_a_crowd():
    game = game_of("bloodmage", FIREBALL).play(100)
    assert (round(game.lost()), game.magic()) == (5, 480)
    game.body().hp = 40 * ONE
    for y in range(-2, 3):
        for x in (6, 7):
            game.dummy(x, y / 2)
    assert game.press(FIREBALL).play(120).hp() > 40
    assert game.stat("spell_damage", ONE) > game_of("bloodmage").stat("spell_damage", ONE)


def test_magic_never_takes_the_last_of_a_bloodmages_health():
    game = game_of("bloodmage", FIREBALL)
    game.body().hp = 8 * ONE
    game.play(frames_of(FIREBALL) + 3)
    assert (game.spells, game.hp()) == (["fireball"], 8) and game.magic() < 480


def test_the_maestro_casts_perfectly_or_not_at_all():
    game = game_of("maestro", FIREBALL).play(40)
    assert (game.spells, game.magic()) == ([], 480)
    assert [event.reason for event in game.all(events.Fizzle)] == ["slow"]
    near = game.dummy(0, 2)
    game.press(PERFECT_FIREBALL).play(25)
    assert game.spells == ["fireball"] and "stun" in game.statuses(near)


@pytest.mark.parametrize(
    ("character", "frames", "perfects"),
    [("maestro", 3, [True]), ("maestro", 12, []), ("ram", 3, [False])],
)
def test_with_combo_assist_a_prompt_cast_is_perfect_for_the_maestro(character, frames, perfects):
    arrow = buttons.R | buttons.RIGHT
    presses = iter([*[buttons.R] * 12, *[arrow] * frames, arrow | buttons.B])
    game = game_of(character, lambda world: next(presses, 0) | buttons.COMBO_ASSIST).play(50)
    assert [event.perfect for event in game.all(events.Cast)] == perfects


def test_even_a_normal_bot_casts_as_the_maestro():
    game = SurvivalHarness(playing("maestro", tough()))
    game.swarm("frog", 30, 7)
    game.session.players[0] = SurvivalBot(0, "normal", 1)
    assert game.play_until(lambda: game.spells).all(events.Cast)[0].perfect


def test_a_rules_ability_grows_with_the_level_and_its_modifiers_do_not():
    game = game_of("ram").play(1)
    every, health = CATALOG[CHARACTERS]["ram"].levels_per_rank, game.hp()
    levels.gain(game.world, game.run, sum(map(levels.cost_of, range(1, 1 + every))))
    ranks = {slot.ability: slot.rank for slot in game.fighter().ability_slots}
    assert (ranks["ram_charge"], game.hp()) == (2, health)


def test_a_late_joiner_brings_their_character_and_an_unknown_number_is_the_plain_fighter():
    game = SurvivalHarness(tough(), survivor(vacant=True), survivor(vacant=True), online=True)
    known = iter(seats.arrival(CATALOG, playing("skater")[1]))
    unknown = iter(
        [*seats.arrival(CATALOG, survivor()[1])[:-1], input_with(0, joining.Join(0, 99))]
    )
    game.press(lambda _: next(known, 0), 1).press(lambda _: next(unknown, 0), 2).play(10)
    assert [(one.character, [*one.skills]) for one in game.run.survivors[1:]] == [
        ("skater", ["boomerang"]),
        ("", ["fireball"]),
    ]


def test_a_saved_run_goes_on_with_its_rules_mid_count():
    game = game_of("jester", f"none:15 {FIREBALL}", playing("sentinel", survivor(at=(2, 0))))
    resumed = SCHEMA.load(CATALOG, stored(game.play(20).world)).world
    for _ in range(60):
        inputs = game.session.poll()
        assert step(resumed, inputs) == step(game.world, inputs)
    game.run.survivors[1].rule_counts[0] = -1
    with pytest.raises(ValueError, match="a rule's count"):
        check_world(game.world)


def test_a_mod_combines_rules_and_a_run_without_that_mod_resumes_and_says_so(tmp_path):
    catalog = modded(
        tmp_path,
        """
        pacing.survival.first_skills = ["fireball", "vigor"]
        [character.monk]
        skill = "aura"
        health_for_magic_percent = 80
        rules = [{ when = "standing", ability = "ramparts" }, { when = "cast", status = "rage" }]
        """,
    )
    game = game_of("monk", FIREBALL, catalog=catalog).play(30)
    assert "ramparts" in game.used() and "rage" in game.statuses() and game.lost() > 0
    assert [*game.run.survivors[0].skills] == ["aura", "vigor"]
    world, missing = SCHEMA.load(CATALOG, stored(game.world))
    assert (missing, world.mode.state.survivors[0].character) == (["character.monk"], "")
    assert events.AbilityUsed(0, "ramparts") not in [
        e for _ in range(120) for e in step(world, [0])
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('skill = "comet"', "is an evolution"),
        ('skill = "aura"\nrules = [{ when = "cast" }]', "a rule needs"),
        ('skill = "aura"\nrules = [{ when = "cast", ability = "echo" }]', "trigger = 'item'"),
    ],
)
def test_a_faulty_character_is_refused_with_its_cause(tmp_path, keys, cause):
    with pytest.raises(BadInputError, match=f"character.monk.*{cause}"):
        modded(tmp_path, f"[character.monk]\n{keys}")
