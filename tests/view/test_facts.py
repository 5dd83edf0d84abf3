import pytest

from riftrune.text.words import Words
from riftrune.view.hud.survival.facts import figure


@pytest.mark.parametrize(("number", "shown"), [(1.5, "1.5"), (20, "20"), (2**29, "537M")])
def test_a_figure_has_no_idle_digits_and_a_large_one_is_abbreviated(number, shown):
    assert figure(Words(), number) == shown
