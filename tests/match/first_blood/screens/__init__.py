"""The screens of the mode."""
