"""Chooses the language: the one in the settings, or for "auto" the system's."""

import os

import pygame

from riftrune.presentation.text.languages import LANGUAGES


def language_for(setting: str) -> str:
    if setting != "auto":
        return setting
    overrides = (os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES"))
    preferred = (locale["language"] for locale in pygame.system.get_pref_locales())
    codes = (name[:2].lower() for name in (*overrides, *preferred))
    return next((code for code in codes if code in LANGUAGES), "en")
