from typing import get_args

import pytest

from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop.rules.challenge_definitions import Feat
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.presentation.text.languages import texts_of, translator_for
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.profile.career.goals import ACHIEVEMENTS, UNLOCKS


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_content_has_a_name_and_a_description(language):
    catalog = built_in_catalog()
    kinds = {"spell": catalog.spells, "weapon": catalog.weapons, "arena": catalog.arenas}
    keys = {
        f"{prefix}.{id}"
        for kind, ids in kinds.items()
        for id in ids
        for prefix in (kind, f"about_{kind}")
    }
    keys |= {f"achievement.{name}" for name in ACHIEVEMENTS}
    keys |= {f"unlock.{unlock.id}" for unlock in UNLOCKS}
    keys |= {
        f"goal.{goal.measure}" for goal in (*ACHIEVEMENTS.values(), *(u.goal for u in UNLOCKS))
    }
    assert keys <= set(texts_of(language))


def test_braces_in_a_value_stay_text():
    assert translator_for()("score.wins", name="{name.__class__}") == "{name.__class__} wins"


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_the_camp_offers_has_its_words(language):
    catalog = built_in_catalog()
    keys = {f"upgrade.{name}" for name in catalog[UPGRADES]}
    keys |= {f"{kind}.{name}" for name in catalog[CARDS] for kind in ("card", "about_card")}
    keys |= {f"feat.{kind}.{feat}" for feat in get_args(Feat) for kind in ("name", "goal")}
    assert keys <= set(texts_of(language))
