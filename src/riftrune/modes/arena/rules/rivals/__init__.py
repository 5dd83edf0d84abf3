"""Named opponents: their habits, and the phases of a boss."""
