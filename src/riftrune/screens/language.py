"""The languages that the player wants: the one in the settings, and then the system's."""

import os

import pygame

from riftrune.engine.text.language_codes import language_code


def wanted_languages(setting: str) -> tuple[str, ...]:
    """The system's serve for "auto", and for a language whose mod is off."""
    overrides = (os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES"))
    preferred = (
        "_".join(filter(None, (locale["language"], locale["country"])))
        for locale in pygame.system.get_pref_locales()
    )
    names = (name.partition("@")[0] for name in (setting, *overrides, *preferred))
    return tuple(filter(None, map(language_code, names)))
