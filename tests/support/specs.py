"""Replaces parts of a mode's spec for the length of a test."""

from dataclasses import replace

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.registry import MODES


def patch_spec(monkeypatch, mode, **changes):
    monkeypatch.setattr(f"{MODES[mode]}.spec.SPEC", replace(MODE_SPECS[mode], **changes))


def patch_save_format(monkeypatch, mode, **changes):
    patch_spec(monkeypatch, mode, saves=replace(MODE_SPECS[mode].saves, **changes))
