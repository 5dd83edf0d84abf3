"""The ladder from the main menu, through the pad. Its fights are cut short."""

import pytest
from support.couch import couch_in
from support.ladder_tour import decide_fight, skip_countdown, win_fight

from riftrune.modes.arena.ladder.climbs import Climb, Climbs, best_of
from riftrune.modes.arena.ladder.fights import NODE_RUNGS
from riftrune.profile.progress import Progress
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, START, UP, A, B, R


def open_ladder(couch):
    couch.choose("main.ladder")
    return couch.game.top.session


@pytest.mark.slow
def test_the_whole_ladder_ends_with_a_record_and_a_new_climb(couch):
    session = open_ladder(couch)
    couch.tap(DOWN, RIGHT, UP)
    weapon, ladder = session.weapon, session.ladder
    for rival in ladder:
        assert couch.screen == "LadderScreen"
        if rival.rung == NODE_RUNGS[0]:
            couch.tap(DOWN, DOWN, RIGHT)
        couch.tap(START)
        fight = couch.game.top
        assert (fight.rival, fight.world.state.fighters[0].weapon) == (rival, weapon)
        decide_fight(couch, wins=True)
    nodes = fight.world.catalog.weapons[weapon].nodes
    built = fight.world.state.fighters[0].node_choices[weapon]
    assert built == (nodes[0].choices[1], *(node.choices[0] for node in nodes[1:]))
    assert couch.screen == "EndingScreen"
    assert "New record" in couch.texts()
    couch.tick(INPUT_LOCKOUT_TICKS)
    couch.tap(B)
    assert (couch.screen, session.step, session.climb.has_begun) == ("LadderScreen", 0, False)
    assert best_of(session.climbs.finished(weapon)).losses == 0


@pytest.mark.slow
def test_a_loss_gives_the_hint_and_one_press_retries_and_the_climb_survives_quitting(tmp_path):
    with couch_in(tmp_path) as couch:
        session = open_ladder(couch)
        win_fight(couch)
        rival = session.ladder[1]
        hint = couch.game.services.tr.name("about_habit", rival.id)[:20]
        assert hint not in couch.texts()
        couch.tap(B)
        decide_fight(couch, wins=False)
        assert (couch.screen, hint in couch.texts()) == ("DefeatScreen", True)
        couch.tap(B)
        assert (couch.screen, couch.game.top.rival) == ("FightScreen", rival)
        skip_countdown(couch)
    with couch_in(tmp_path) as couch:
        session = open_ladder(couch)
        assert (session.step, session.climb.losses) == (1, 2), "quitting in a fight loses it"
        assert hint in couch.texts()
        home = couch.game.home
        home.profiles.pick(0, home.profiles.create("Ada"))
        assert not session.climb.has_begun


@pytest.mark.slow
def test_practice_leaves_the_climb_alone_and_is_an_ordinary_replay(couch):
    session = open_ladder(couch)
    couch.tap(R, B)
    catalog, name = couch.game.top.world.catalog, couch.game.top.style.looks[1].name
    couch.tick(240)
    couch.tap(START)
    couch.choose("ladder.give_up")
    assert (couch.screen, session.climb.has_begun) == ("LadderScreen", False)
    (path,) = couch.folder.glob("replays/*.replay")
    assert (Replay(path).names[1], verify(Replay(path), catalog)) == (name, [])
    couch.tap(A)
    assert couch.screen == "MainMenu"


def test_time_and_losses_are_separate_records_and_a_change_of_weapon_counts_for_none(tmp_path):
    climbs = Climbs(Progress(tmp_path, print), "adept")
    climbs.finish(Climb().after_loss(100).after_win(1, 100, "blade"))
    climbs.finish(Climb().after_win(1, 300, "blade"))
    climbs.finish(Climb().after_win(1, 20, "claw").after_win(2, 20, "blade"))
    assert best_of(climbs.finished("blade")) == (200, 0)
    assert (best_of(climbs.finished("claw")), best_of(climbs.finished())) == (None, (40, 0))


@pytest.mark.parametrize("text", ["{", "[]", '{"beaten":-1}', '{"frames":"x"}', "\ud800"])
def test_a_damaged_climb_is_a_new_one(tmp_path, text):
    progress = Progress(tmp_path, print)
    progress.choose("ladder.adept", text)
    assert Climbs(progress, "adept").current is None
