"""The validation's ranges are keyed by names in strings, which a rename must not leave behind."""

from support.survival_harness import SurvivalHarness, tough

from riftrune.sim.validation import world_checks


def test_each_range_of_a_column_names_a_column():
    world = SurvivalHarness(tough()).world
    columns = {name for table in world.tables.values() for name in table.array.dtype.names}
    assert {
        name for ranges in world_checks._row_ranges(world).values() for name in ranges
    } <= columns


def test_each_range_of_a_field_names_a_field():
    ranges = world_checks._struct_fields(SurvivalHarness(tough()).world)
    fields = {name for struct in ranges for name in struct.__struct_fields__}
    assert {name for by_field in ranges.values() for name in by_field} <= fields
