"""What a player with a pad is offered when the host of their run is lost."""

import pytest
from support import input_scripts
from support.online_tour import spell_out
from support.run_on_sockets import RunOnSockets, knows_successor

from riftrune.online.takeover import due_takeover
from riftrune.sim.buttons import START, B

pytestmark = pytest.mark.slow


def join_run(couch, run):
    """From the main menu into the run of a `RunOnSockets`, until a successor is named."""
    couch.companions = [run.tick]
    couch.choose("main.online", "online.address.label")
    spell_out(couch, str(run.address))
    couch.play(input_scripts.wait_for(lambda: couch.screen == "OnlineLobby"))
    online, guest = couch.game.top.online, couch.game.top.guest
    couch.play(input_scripts.wait_for(lambda: guest.lobby))
    couch.tap(START)
    couch.wait_for("RunScreen")
    couch.play(input_scripts.wait_for(lambda: knows_successor(guest) and online.run_copy.can_go_on))
    return guest


@pytest.mark.parametrize("is_successor", [True, False])
def test_one_press_goes_on_with_the_same_hero(couch, is_successor):
    couch.game.home.contacts.change(takes_over=is_successor)
    with RunOnSockets(couch.folder / "others", ["Bo"]) as run:
        (bo,) = run.guests
        run.play(1)
        bo.home.contacts.change(takes_over=not is_successor)
        bo.join(run.address)
        run.play(1)
        seats = join_run(couch, run).match.own_seats
        couch.tick(20)
        run.kill_host()
        couch.wait_for("QuestionScreen")
        couch.tick(30)
        assert ("Host the run" if is_successor else "Join P2 Bo") in couch.texts()
        couch.tap(B)
        couch.tick(100)
        assert couch.screen == "OnlineLobby"
        assert due_takeover(bo.home, bo.online)
        bo.go_on()
        couch.wait_for("RunScreen")
        couch.play(
            input_scripts.wait_for(lambda: couch.game.top.world.mode.state.present == [1, 2])
        )
        assert (couch.game.top.driver.match.own_seats, bo.seats) == (seats, (1,))
        assert couch.game.top.driver.is_in_charge == is_successor
        couch.companions = []
        couch.game.router.go_home()


def test_the_offer_closes_if_the_host_answers_and_returns_when_the_game_gives_up(couch):
    with RunOnSockets(couch.folder / "others", []) as run:
        guest = join_run(couch, run)
        couch.companions = []
        couch.wait_for("QuestionScreen")
        couch.companions = [run.tick]
        couch.wait_for("RunScreen")
        assert guest.is_connected
        guest.reconnect_ticks = 400
        run.kill_host()
        couch.play(input_scripts.wait_for(lambda: guest.ending))
        couch.tick(30)
        couch.tap(B)
        couch.wait_for("RunScreen")
        assert couch.game.top.driver.is_in_charge
        couch.game.router.go_home()
