"""The screens that belong to no mode, and the base class of all screens."""
