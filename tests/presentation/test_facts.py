import pytest

from riftrune.modes.coop.view.skill_text import figure
from riftrune.presentation.text.languages import translator_for


@pytest.mark.parametrize(("number", "shown"), [(1.5, "1.5"), (20, "20"), (2**29, "537M")])
def test_a_figure_has_no_idle_digits_and_a_large_one_is_abbreviated(number, shown):
    assert figure(translator_for(), number) == shown
