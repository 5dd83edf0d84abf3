"""The screens of the solo ladder."""
