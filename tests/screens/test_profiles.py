"""Named profiles: made and picked with a pad, felt in the match, and kept."""

from itertools import combinations, product
from math import dist

import pytest
from support import input_scripts, profiles_tour
from support.couch import couch_in
from support.online_tour import Friend
from support.profiles_tour import open_picker, pick, type_name

from riftrune.online.messages import PlayerPrefs
from riftrune.presentation.palette import PROFILE_COLORS
from riftrune.profile.career import record
from riftrune.profile.home import Home
from riftrune.profile.profile_file import COLOR_NAMES
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant
from riftrune.sim.buttons import DOWN, RIGHT, START, UP, A, B, R, X
from riftrune.sim.units import TILE


def with_profiles(couch, *names):
    return [couch.game.home.profiles.create(name) for name in names]


def join_two(couch):
    friend = couch.plug()
    couch.choose("main.arena")
    couch.tap(B)
    couch.tap(B, pad=friend)
    return friend


def seated(couch):
    profiles = couch.game.home.profiles
    return [profile and profile.name for profile in map(profiles.at, (0, 1))]


def test_a_guest_makes_a_profile_with_their_own_pad_and_finds_it_next_time(tmp_path):
    with couch_in(tmp_path) as couch:
        friend = join_two(couch)
        couch.tap(UP, B, B, A, DOWN, pad=friend)  # combo assist, still as a guest
        pick(couch, "New profile", friend)
        couch.tap(B, A)  # the other pad can neither type nor cancel
        type_name(couch, "Bea", friend)
    with couch_in(tmp_path) as couch:
        join_two(couch)
        assert (seated(couch), "Bea" in couch.texts()) == ([None, "Bea"], True)
        assert couch.game.home.profiles.at(1).data.options == {"combo_assist": True}


def test_two_seats_cannot_take_one_profile(couch):
    with_profiles(couch, "Ada")
    friend = join_two(couch)
    open_picker(couch, friend)
    pick(couch, "Ada")
    couch.tap(DOWN, B, pad=friend)
    assert (seated(couch), "already in another seat" in couch.texts()) == (["Ada", None], True)
    couch.tap(A)
    couch.tap(B, pad=friend)
    assert seated(couch) == [None, "Ada"]


@pytest.mark.slow
def test_buttons_and_options_follow_the_profile_to_another_seat(couch):
    with_profiles(couch, "Ada")
    couch.choose("main.profiles")
    couch.tap(B)
    couch.choose("player_options.title")
    couch.tap(B, A)
    couch.choose("remap.open", "remap.slot.b")
    couch.tap(X, A, A, A)
    friend = join_two(couch)
    pick(couch, "Ada", friend)
    couch.tap(B, pad=friend)
    assert couch.game.top.ready == set()
    couch.tap(X, pad=friend)
    couch.tap(B)
    couch.wait_for("MatchScreen")
    assert [couch.game.top.player_options(each).combo_assist for each in (0, 1)] == [False, True]


@pytest.mark.slow
def test_a_match_shows_the_names_and_goes_into_both_records(tmp_path):
    with couch_in(tmp_path) as couch:
        with_profiles(couch, "{name} [b]", "Ada")
        friend = join_two(couch)
        pick(couch, "Ada")
        pick(couch, "{name} [b]", friend)
        couch.tap(B)
        couch.tap(B, pad=friend)
        couch.wait_for("MatchScreen")
        world = couch.game.top.world
        couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
        assert "Ada" in couch.texts()
        assert "{name} [b]" in couch.texts()
        world.mode.state.standings[0].rounds_won = world.mode.setup.rounds_to_win - 1
        own, foe = world.bodies.at[:2]
        foe.x, foe.y, foe.hp = own.x + TILE, own.y, 1
        couch.tap(0, 0, 0, B, B, B, B)
        couch.wait_for("ScoreScreen")
        assert "ada wins" in couch.texts().lower()
    ada, other = Home(tmp_path).profiles
    totals = [
        (each.progress.count("matches"), each.progress.count("wins")) for each in (ada, other)
    ]
    assert totals == [(1, 1), (1, 0)]
    assert ada.progress.count("knockouts") == 1
    assert (record.head_to_head(ada, other), record.best_streak(ada)) == ((1, 0), 1)
    assert record.favorite(ada, "weapon", world.catalog.weapons) == "blade"


def test_online_the_others_see_the_profiles_name_and_colour(couch):
    (ada,) = with_profiles(couch, "Ada")
    ada.change(color="mint")
    couch.choose("main.online")
    couch.tap(R, B)
    prefs = PlayerPrefs("Bo", outfit=("color.orange",))
    couch.companions = [friend := Friend(couch.game.top.online.hosting, [prefs])]
    couch.tick(10)
    pick(couch, "Ada")
    couch.tick(10)
    seen = friend.guest.lobby.slots[0]
    assert (seen.name, seen.outfit) == ("Ada", ("color.mint",))
    looks = style_of(couch.game.services, couch.game.top.participants).looks
    assert [look.identity[:2] for look in looks] == [PROFILE_COLORS[c] for c in ("mint", "orange")]


def test_a_name_must_be_new_and_deleting_asks_first(couch):
    _, bea = with_profiles(couch, "ada", "Bea")
    couch.choose("main.profiles")
    couch.tap(DOWN, B, B)
    for refused in (" ", "ADA"):
        couch.game.top.edited(refused)
        couch.tap(START)
        assert couch.game.top.error
    couch.game.top.edited("Abe")
    couch.tap(START, DOWN, RIGHT)
    couch.choose("profiles.delete")
    couch.tick(30)
    couch.tap(B)
    stored = Home(couch.folder).profiles.get(bea.id)
    assert (stored.name, stored.data.color) == ("Abe", "cyan")
    list(profiles_tour.delete(couch))
    assert [each.name for each in Home(couch.folder).profiles] == ["ada"]


def test_fighters_differ_in_colour_whatever_their_profiles_want(couch):
    home, fighters = couch.game.home, [*map(Participant, range(3)), Participant(3, bot="normal")]
    first, *others = with_profiles(couch, "Ada", "Bea", "Cy")
    for seat, profile in enumerate((first, *others)):
        home.profiles.pick(seat, profile)
    for own, theirs in product(COLOR_NAMES[1:], COLOR_NAMES):
        first.change(color=own)
        for other in others:
            other.change(color=theirs)
        looks = style_of(couch.game.services, fighters).looks
        assert looks[0] == style_of(couch.game.services, fighters[:1]).looks[0]
        pairs = combinations((look.identity.primary for look in looks), 2)
        assert min(dist(a, b) for a, b in pairs) > 0.35
