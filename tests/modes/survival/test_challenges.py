"""Feats in a run meet challenges, which unlock things; idling beside others earns little."""

from itertools import cycle

import pytest
from msgspec.structs import replace
from support.duel import cast
from support.samples import HOME_NAMES, copy_of_home
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tough

from riftrune.cli.flags import check_depth
from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.content.sections import released_ids
from riftrune.devtools.balance.survival_career import play_career
from riftrune.engine.errors import BadInputError
from riftrune.modes.coop import challenges, saved_loadout
from riftrune.modes.coop.challenges import Attempt, ChallengeTracker
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES, MAX_DEPTH
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival import records
from riftrune.modes.survival.rewards import SurvivalRewards
from riftrune.modes.survival.rules import seats, summary
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.depths.definitions import depth_at
from riftrune.profile.career.goals import award
from riftrune.profile.home import Home
from riftrune.sim.buttons import VACANT
from riftrune.sim.units import FPS

MOD = """
[card.spare]
[card.old_style]
earned_by = { feat = "hops", at_least = 3 }
[card.echo]
earned_by = { feat = "hops", at_least = 2 }

[template.mine]
unlocks = { card = "crown" }
[challenge.in_one]
inherits = "mine"
feat = "casts"
element = "fire"
at_least = 10
[challenge.in_all]
inherits = "mine"
feat = "casts"
at_least = 10
over_all_runs = true
[challenge.picky]
inherits = "mine"
feat = "kills"
at_least = 10
character = "ram"
weapon = "claw"
depth = 2
at_most = { hops = 1 }
[challenge.sequel]
inherits = "mine"
feat = "revives"
at_least = 2
over_all_runs = true
after = "in_one"
[challenge.varied]
inherits = "mine"
feat = "kills"
at_least = 2
over_all_runs = true
different = "weapon"
"""


def with_mod(folder, text):
    (folder / "mod.toml").write_text(text, "utf-8")
    return load_catalog([BUILT_IN, folder / "mod.toml"])


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    return with_mod(tmp_path_factory.mktemp("mod"), MOD)


@pytest.fixture
def progress(tmp_path):
    return Home(tmp_path / "home").progress


def met_by(progress, catalog, run, feats, character="", weapon="blade", depth=0):
    tracker = ChallengeTracker(progress, catalog, run)
    return [one.id for one in tracker.credit(Attempt(feats, character, weapon, depth))]


def credit(progress, game, player=0, run="a"):
    rewards = SurvivalRewards(progress, run, "1", [player])
    rewards.credit(game.world)
    return rewards


def test_a_fresh_profile_has_a_rich_pool_and_every_card_has_a_challenge(progress):
    locked = challenges.locked(progress, CATALOG)
    characters = [
        one for one in CATALOG[CHARACTERS].values() if f"character.{one.id}" not in locked
    ]
    assert len(characters) == 3
    assert not any(f"skill.{one.skill}" in locked for one in CATALOG[CHARACTERS].values())
    assert sum(f"skill.{name}" in locked for name in CATALOG[SKILLS]) * 4 < len(CATALOG[SKILLS])
    open_boons = [one.spell for one in CATALOG[BOONS].values() if f"boon.{one.id}" not in locked]
    assert all(open_boons.count(spell) >= 2 for spell in CATALOG.spells)
    assert not challenges.owned_cards(progress, CATALOG)
    assert len(locked) == len(CATALOG[CHALLENGES])


def test_nothing_that_the_first_release_gave_for_free_is_ever_locked(progress):
    released = released_ids()
    free = {f"skill.{name}" for name in released["skill"]}
    free |= {f"ultimate.{name}" for name in released["ability"]}
    assert not free & challenges.locked(progress, CATALOG).keys()


@pytest.mark.parametrize("name", HOME_NAMES)
def test_a_home_of_the_first_release_keeps_its_cards_and_its_bests_count(name, tmp_path):
    home = Home(copy_of_home(name, tmp_path))
    progress, catalog = home.progress, home.mods.catalog
    cards = challenges.owned_cards(progress, catalog)
    assert cards == progress.marks("survival.cards")
    assert challenges.settle(progress, catalog) == []
    progress.reach("survival.best.bosses", 7)
    news = {one.reward for one in challenges.settle(progress, catalog)}
    assert "character.piper" in news
    assert cards < challenges.owned_cards(progress, catalog)
    assert records.deepest_open(progress) == 1


def test_a_challenge_of_all_runs_adds_them_up_and_counts_each_once(progress, modded):
    feats = {"casts": 4, "casts.element.fire": 4}
    assert [met_by(progress, modded, run, feats) for run in "aabbc"] == [[], [], [], [], ["in_all"]]
    assert challenges.standing_of(progress, modded[CHALLENGES]["in_one"]).have == 4
    assert "crown" in challenges.owned_cards(progress, modded)


def test_every_condition_of_a_challenge_must_hold(progress, modded):
    right = {"feats": {"kills": 10, "hops": 1}, "character": "ram", "weapon": "claw", "depth": 3}
    wrong = {"feats": {"kills": 10, "hops": 2}, "character": "skater", "weapon": "", "depth": 1}
    for key, value in wrong.items():
        assert "picky" not in met_by(progress, modded, "a", **right | {key: value})
    assert met_by(progress, modded, "a", **right) == ["picky"]


def test_a_challenge_after_another_counts_only_later_runs_even_if_that_run_is_resumed(
    progress, modded
):
    assert met_by(progress, modded, "a", {"revives": 9}) == []
    both = {"revives": 9, "casts.element.fire": 10}
    assert [met_by(progress, modded, "b", both) for _ in range(2)] == [["in_one"], []]
    assert [met_by(progress, modded, run, {"revives": 1}) for run in "cd"] == [[], ["sequel"]]


def test_different_counts_each_weapon_once(progress, modded):
    runs = ("claw", 5), ("claw", 5), ("staff", 0), ("blade", 1)
    met = [met_by(progress, modded, "a", {"kills": kills}, weapon=name) for name, kills in runs]
    assert met == [[], [], [], ["varied"]]


def test_a_mods_card_is_open_unless_it_is_earned_by_something(progress, modded):
    game, owned = SurvivalHarness(survivor("A:1 none:59 " * 3), catalog=modded), []
    for _ in range(3):
        credit(progress, game.play(FPS))
        owned.append(challenges.owned_cards(progress, modded))
    assert owned == [{"spare"}, {"spare", "echo"}, {"spare", "echo", "old_style"}]


def test_the_nearest_come_first_then_those_that_must_wait_then_the_met(progress, modded):
    met_by(progress, modded, "a", {"casts": 12, "casts.element.fire": 9})
    met_by(progress, modded, "b", {"kills": 9}, "ram", "claw", 2)
    order = [one.challenge.id for one in challenges.nearest_first(progress, modded, deepest=0)]
    assert (order[0], order[-1]) == ("in_one", "in_all")
    assert order.index("picky") > order.index("card_old_style")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("unlocks = {}", "expected one of character"),
        ('unlocks = { ultimate = "nova" }', "every profile begins with it"),
        ('unlocks = { card = "crown" }\nenemy = "frog"', "only with the feat kills"),
        ('unlocks = { card = "crown" }\nafter = "odd"', "could never open"),
    ],
)
def test_a_challenge_that_makes_no_sense_is_refused(tmp_path, keys, cause):
    with pytest.raises(BadInputError, match=rf"mod\.toml.*challenge\.odd.*{cause}"):
        with_mod(tmp_path, f'[challenge.odd]\nfeat = "hops"\nat_least = 1\n{keys}')


def test_a_locked_ultimate_does_not_go_along(progress):
    challenge = next(one for one in CATALOG[CHALLENGES].values() if one.unlocks.ultimate)
    saved_loadout.choose_ultimate(progress, challenge.unlocks.ultimate)
    assert saved_loadout.loadout_of(progress, CATALOG) == Loadout()
    progress.mark(challenges.CHALLENGES_KEY, challenge.id)
    assert saved_loadout.loadout_of(progress, CATALOG).ultimate == challenge.unlocks.ultimate


def test_a_late_joiner_brings_their_locks_and_gets_no_feats_from_before(progress):
    loadout = Loadout(locked=tuple(challenges.locked(progress, CATALOG))).within(CATALOG)
    game = SurvivalHarness(tough(), survivor(lambda _: VACANT, vacant=True), online=True)
    game.run.frames, game.run.wave = 1000 * FPS, 40
    inputs = iter(seats.arrival(CATALOG, replace(survivor()[1], loadout=loadout)))
    game.session.players[1] = lambda _: next(inputs, 0)
    assert game.play(30).run.survivors[1].loadout.locked == loadout.locked != ()
    credit(progress, game, player=1)
    assert not challenges.owned_cards(progress, CATALOG)


def test_locks_of_content_that_is_gone_are_dropped_and_a_peers_unknown_ones_refused():
    loadout = Loadout(locked=("skill.gone", "skill.aura"))
    assert loadout.within(CATALOG).locked == ("skill.aura",)
    with pytest.raises(ValueError, match=r"skill\.gone"):
        loadout.check(CATALOG)


def test_buttons_count_toward_feats():
    game = SurvivalHarness(survivor(f"{cast('fireball')} none:60 B:1 none:60 Y:40 none:30"))
    game.dummy(3)
    feats = summary.feats_of(game.play(4 * FPS).world, 0)
    counted = "casts.element.fire", "casts.spell.fireball", "swings", "ultimates", "unhurt"
    assert [feats[name] for name in counted] == [1, 1, 1, 1, 4]
    assert 0 < feats["damage.spell.fireball"] == feats["damage.element.fire"] < feats["damage"]
    game.swarm("spider", 5, 0)
    assert summary.feats_of(game.play(2 * FPS).world, 0)["unhurt"] == 4


def test_beside_others_a_fighter_and_a_healer_are_paid_in_full_and_an_idler_is_not(tmp_path):
    fighter = "left+B:20 right+B:20 " * 15
    healer = f"{cast('heal_field')} none:170 " * 3
    players = (
        tough(fighter),
        tough(healer, at=(0, 9)),
        tough("B:600", at=(2, 1), skills={"aura": 5}),
    )
    game = SurvivalHarness(*players, tough("left:20 right:20 " * 15, at=(0, -20)))
    game.dummy(1)
    game.play(10 * FPS).run.waves_cleared, game.run.wave = 30, 31
    assert game.dealt("aura", player=2) > 0
    homes = [Home(tmp_path / str(player)).progress for player in range(4)]
    shards = [credit(home, game, player).shards for player, home in enumerate(homes)]
    assert shards == [shards[0], shards[0], 0, 0] != [0] * 4
    cards = [bool(challenges.owned_cards(home, CATALOG)) for home in homes]
    assert cards == [True, True, False, False]


def test_a_win_opens_the_next_depth_and_deeper_runs_pay_more(progress):
    shards, characters = [], cycle(CATALOG[CHARACTERS])
    for depth, character in zip(range(MAX_DEPTH + 1), characters, strict=False):
        records.choose_depth(progress, MAX_DEPTH)
        assert records.deepest_open(progress) == depth
        assert records.chosen_depth(progress) == MAX_DEPTH * (depth == MAX_DEPTH)
        game = SurvivalHarness(("", replace(survivor()[1], character=character)), depth=depth)
        game.play(1).run.is_won, game.run.waves_cleared, game.run.wave = True, 70, 71
        shards.append(credit(progress, game, run=character).shards)
        assert records.records_of(progress, character)[depth] == (71, True)
        assert depth_at(CATALOG, depth).level == depth
    assert shards == sorted(set(shards))
    assert "achievement.rock_bottom" in award(progress, CATALOG)


@pytest.mark.parametrize("ultimate", ["worldbreaker", "singularity"])
def test_two_ultimates_drop_much_of_a_crowd_through_the_floor(ultimate):
    game = SurvivalHarness(tough("Y:40", ultimate=ultimate))
    game.play(25).swarm("slime", 60, 6, spread=3)
    game.world.bodies.array["hp"][game.enemies()] *= 20
    game.world.bodies.array["max_hp"][game.enemies()] *= 20
    assert game.play(5 * FPS).run.floor.fallen >= 25
    assert game.body().traits


def test_spellstorm_lets_a_great_spell_be_cast_again_and_again():
    def casts(ultimate):
        script = "Y:40 none:10 " + f"{cast('meteor')} none:50 " * 4
        return summary.feats_of(
            SurvivalHarness(tough(script, ultimate=ultimate)).play(420).world, 0
        )

    assert casts("spellstorm")["casts"] == 4 > casts("nova")["casts"]


@pytest.mark.slow
def test_a_career_plays_the_open_characters_in_turn_and_is_paid():
    runs = list(play_career(2, last_wave=1))
    assert [run.character for run in runs] == list(CATALOG[CHARACTERS])[:2]
    assert all(run.shards and run.feats["waves"] == 1 for run in runs)


@pytest.mark.parametrize(
    ("mode", "depth", "cause"), [("tavern", 0, "tavern has no depths"), ("survival", 6, "0 to 5")]
)
def test_the_command_line_refuses_a_depth_that_does_not_exist(mode, depth, cause):
    with pytest.raises(BadInputError, match=f"--depth: .*{cause}"):
        check_depth(mode, depth)
