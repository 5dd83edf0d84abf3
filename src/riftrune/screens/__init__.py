"""The screens that belong to no mode, and the base class and services of all screens."""
