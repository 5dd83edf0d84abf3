import numpy as np
import pytest

from riftrune.sim.kernels import areas
from riftrune.sim.kernels.jit import Kernel
from riftrune.sim.rows import new_ints
from riftrune.sim.units import ONE, TILE

FOUR_TILES = 2 * TILE, 2 * TILE, TILE, ONE, 0, 0, -ONE


@pytest.fixture(params=[True, False], ids=["checked", "as_in_the_game"])
def tiles_in(request, monkeypatch):
    monkeypatch.setattr(Kernel, "checks_types", request.param)
    return Kernel(areas.tiles_in.function)


def test_a_kernel_gives_its_result_and_stays_within_its_arrays(tiles_in):
    found = new_ints(4)
    assert tiles_in(4, 4, FOUR_TILES, 0, found) == 4
    assert found.tolist() == [5, 6, 9, 10]
    with pytest.raises(IndexError):
        tiles_in(4, 4, FOUR_TILES, 0, new_ints(3))


@pytest.mark.parametrize("wrong", [np.zeros(4), new_ints(8)[::2]], ids=["floats", "strided"])
def test_under_test_an_array_of_the_wrong_kind_is_refused(wrong):
    with pytest.raises(TypeError):
        areas.tiles_in(4, 4, FOUR_TILES, 0, wrong)
