"""Figures and names that the screens of both modes show."""

from riftrune.engine.text.translator import Translator
from riftrune.profile.career import seeds


def clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def seed_name(words: Translator, seed: str) -> str:
    return words("camp.of_day" if seeds.is_daily(seed) else "camp.of_seed", seed=seed)
