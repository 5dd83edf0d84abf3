from random import Random

import pytest

from riftrune.ui.pacing import MOST_TICKS_AT_ONCE, Pacer


@pytest.mark.parametrize("hertz", [30, 50, 59.94, 62.5, 144, 240])
def test_any_display_gives_sixty_ticks_a_second(hertz):
    pacer, lots = Pacer(0), Random(1)
    times = [(frame + lots.uniform(-0.3, 0.3)) / hertz for frame in range(1, int(60 * hertz))]
    assert sum(map(pacer.ticks_due, [*times, 60.001])) == 3600


def test_a_fast_display_gets_the_moments_between_ticks():
    pacer = Pacer(0)
    assert (pacer.ticks_due(1 / 240), pacer.between) == (0, pytest.approx(0.25))


def test_a_stall_is_not_made_up_for():
    pacer = Pacer(0)
    assert (pacer.ticks_due(10), pacer.ticks_due(10)) == (MOST_TICKS_AT_ONCE, 0)
