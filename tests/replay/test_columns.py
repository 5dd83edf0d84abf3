"""A strip that is being written is held in narrow columns, and loses nothing by it."""

import tracemalloc

import numpy as np
import pytest

from riftrune.replay.track.columns import TableWriter, unpack_ints


@pytest.mark.parametrize("edge", [1 << bits for bits in (7, 8, 15, 16, 31, 32, 61)])
def test_values_at_the_edge_of_each_width_come_back(edge):
    for value in (edge - 1, edge, -edge, -edge - 1):
        writer = TableWriter("bodies", ["hp"], range(2), {})
        writer.sample(0, np.arange(2), np.array([[value], [0]], np.int64))
        assert unpack_ints(writer.finish().columns["hp"], 2).tolist() == [value, 0]


def test_a_crowds_block_takes_a_fraction_of_its_rows_size():
    names, rows = [f"column_{number}" for number in range(32)], np.arange(500)
    writer = TableWriter("bodies", names, range(500), {})
    tracemalloc.start()
    for frame in range(240):
        writer.sample(frame, rows, np.full((500, 32), frame, np.int64))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < writer.cells * 8 // 3
    changes = unpack_ints(writer.finish().columns["column_7"], 240 * 500)
    assert changes.tolist() == [0] * 500 + [1] * 239 * 500
