"""When notices show, and whose buttons prompts name."""

from riftrune.sim.buttons import DOWN, START


def test_an_unlock_waits_for_the_score_screen(couch):
    world = couch.start_match()
    couch.game.services.toasts.waiting.clear()
    couch.game.top.announce_unlock("Achievement", "First Blood")
    couch.tick(30)
    assert "First Blood" not in couch.texts()
    assert "achievement" not in couch.game.speaker.sounds
    world.mode.state.standings[0].rounds_won = world.mode.setup.rounds_to_win - 1
    world.dying.append(1)
    couch.tick(30)
    assert "First Blood" not in couch.texts()
    couch.wait_for("ScoreScreen")
    couch.tick(30)
    assert "First Blood" in couch.texts()
    assert "achievement" in couch.game.speaker.sounds


def test_an_unlock_shows_in_a_pause_and_leaves_as_the_fight_goes_on(couch):
    couch.start_match()
    couch.game.services.toasts.waiting.clear()
    couch.game.top.announce_unlock("Achievement", "First Blood")
    for is_shown in (True, False, True):
        couch.tap(START)
        couch.tick(15)
        assert ("First Blood" in couch.texts()) == is_shown


def test_prompts_name_a_pad_until_a_key_is_pressed(couch):
    assert "Enter" not in couch.texts()
    couch.key("DOWN")
    assert "Enter" in couch.texts()
    couch.tap(DOWN)
    assert "Enter" not in couch.texts()
