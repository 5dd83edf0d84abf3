"""The screens that list, pick, name and edit the named profiles."""
