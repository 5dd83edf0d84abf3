"""Which plural form a count takes in a language, by Babel's rules."""

import gettext
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from riftrune.engine.text.language_codes import with_parent

Forms = tuple[str, ...]  # of one text: just one, or one for each plural form


class PluralRule(NamedTuple):
    forms: int
    form_of: Callable[[int], int]

    @property
    def fewest(self) -> int:
        """Leaves out a form that only millions have, as in French. The last given form serves."""
        return len(set(map(self.form_of, range(200))))


@lru_cache(maxsize=64)
def plural_rule(language: str) -> PluralRule:
    """English's rule serves a language that Babel does not know."""
    forms, rule = rule_of(language)
    return PluralRule(forms, gettext.c2py(rule))


def rule_of(language: str) -> tuple[int, str]:
    """The number of forms, and the expression that picks one."""
    # The package comes first. Two threads that begin with different modules of it can deadlock.
    from babel.messages import plurals

    rules = {code.lower(): rule for code, rule in plurals.PLURALS.items()}
    known = (rules[code] for code in with_parent(language) if code in rules)
    return next(known, plurals.DEFAULT_PLURAL)
