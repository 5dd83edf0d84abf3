"""The settings, button remapping and pad set-up."""
