"""All that is drawn over the field, in logical pixels."""
