"""The screens of the training lab."""
