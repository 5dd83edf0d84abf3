"""Names a run's seed for the screens."""

from riftrune.engine.text.translator import Translator
from riftrune.profile.career import seeds


def seed_name(tr: Translator, seed: str) -> str:
    return tr("camp.of_day" if seeds.is_daily(seed) else "camp.of_seed", seed=seed)
