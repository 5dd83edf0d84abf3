"""The rules chosen at this machine, and the setup of a match that follows from them."""

import secrets
from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from riftrune.engine.text.translator import Translator
from riftrune.match.setup import Setup
from riftrune.modes.arena.preset_file import FORMAT, Presets, SavedPreset
from riftrune.modes.arena.presets import PRESETS, RuleSet, playable, setup_of
from riftrune.modes.arena.rules.state import RESPAWN_LIVES, ArenaSetup
from riftrune.modes.arena.rules.variants.conflicts import Conflict
from riftrune.screens.roster import Participant, Roster
from riftrune.screens.screen import ProfileServices

SWITCHES: Final = ("rotation", "chests", "ghosts", "comeback")
_NO_PRESETS: Final = Presets()


class NamedRules(NamedTuple):
    name: str
    about: str
    rules: RuleSet
    is_saved: bool = False  # by the player, who may delete it


class RuleChoices:
    def __init__(self, services: ProfileServices) -> None:
        self._services = services
        self._file = services.home.stored(FORMAT, _NO_PRESETS)

    @property
    def chosen(self) -> RuleSet:
        return self._file.now.current or next(iter(self._services.catalog[PRESETS].values())).rules

    @property
    def in_play(self) -> RuleSet:
        return playable(self._services.catalog, self.chosen)[0]

    @property
    def notice(self) -> str:
        """Why a chosen variant is left out, or ""."""
        tr, (_, found) = self._services.tr, playable(self._services.catalog, self.chosen)
        if not found:
            return ""
        name, clash = next(iter(found.items()))
        return f"{conflict_text(tr, clash)} {tr('rules.left_out', name=tr.name('variant', name))}"

    @property
    def skipped_arenas(self) -> tuple[str, ...]:
        return self._file.now.skipped_arenas

    def choose(self, rules: RuleSet) -> None:
        self._file.apply(lambda old: replace(old, current=rules))

    def change(self, **changes: object) -> None:
        self.choose(replace(self.chosen, **changes))

    def toggle_skipped(self, arena: str) -> None:
        skipped = toggled(self.skipped_arenas, arena)
        self._file.apply(lambda old: replace(old, skipped_arenas=skipped))

    def save_as(self, name: str) -> None:
        preset = SavedPreset(name, self.chosen)
        self._file.apply(lambda old: old.with_saved(preset))

    def delete(self, name: str) -> None:
        self._file.apply(lambda old: old.without(name))

    def presets(self) -> list[NamedRules]:
        tr, saved = self._services.tr, self._file.now.saved
        built_in = (
            NamedRules(tr.name("preset", one.id), tr.name("about_preset", one.id), one.rules)
            for one in self._services.catalog[PRESETS].values()
        )
        own = (NamedRules(one.name, self.summary(one.rules), one.rules, True) for one in saved)
        return [*built_in, *own]

    def preset_of(self, rules: RuleSet) -> NamedRules | None:
        return preset_among(self.presets(), rules)

    def summary(self, rules: RuleSet) -> str:
        tr, known = self._services.tr, playable(self._services.catalog, rules)[0]
        parts = [tr.name("arena_goal", known.goal), *variant_names(tr, known)]
        parts += [tr(f"rules.{name}") for name in SWITCHES if getattr(known, name)]
        return " · ".join(parts)


def preset_among(presets: Sequence[NamedRules], rules: RuleSet) -> NamedRules | None:
    """The player's own name for the rules comes before a built-in one."""
    return next((one for one in reversed(presets) if one.rules.matches(rules)), None)


def toggled(ids: Sequence[str], name: str) -> tuple[str, ...]:
    return tuple(one for one in ids if one != name) if name in ids else (*ids, name)


def conflict_text(tr: Translator, clash: Conflict) -> str:
    return tr(clash.reason, first=tr.name(*clash.first), second=tr.name(*clash.second))


def variant_names(tr: Translator, rules: RuleSet) -> list[str]:
    key = "rules.drawn_later" if rules.plain_first_round else "rules.drawn"
    drawn = [tr(key, number=rules.drawn_variants)] if rules.drawn_variants else []
    return [*(tr.name("variant", name) for name in rules.variants), *drawn]


def arena_rules(
    services: ProfileServices,
    roster: Roster,
    fighters: Sequence[Participant],
    rules: RuleSet | None = None,
) -> ArenaSetup:
    """The setup without its entrants. Without `rules`, it has those chosen in the lobby."""
    settings, rules = services.settings, rules or RuleChoices(services).in_play
    handicaps = tuple(roster.handicaps[each.seat] for each in fighters)
    return replace(
        setup_of(rules, _rotation(services, roster, len(fighters))),
        arena=roster.arena,
        best_of=settings.best_of,
        lives=RESPAWN_LIVES if settings.respawn else 1,
        timer_minutes=settings.timer_minutes,
        instant_replay=settings.instant_replay,
        handicaps=handicaps if any(handicaps) else (),
    )


def draw_next_arena(services: ProfileServices, roster: Roster, begun: Setup) -> None:
    """With a rotation, the match after `begun` opens on another arena."""
    if isinstance(begun, ArenaSetup) and begun.rotation:
        played = [begun.arena_in(number + 1) for number in range(begun.best_of)]
        roster.recent_arenas = [*(a for a in roster.recent_arenas if a not in played), *played]
        roster.arena = secrets.choice(_rotation(services, roster, len(begun.entrants)))


def _rotation(services: ProfileServices, roster: Roster, fighters: int) -> tuple[str, ...]:
    """The arenas that suit, less the half of them that was played last."""
    skipped = RuleChoices(services).skipped_arenas
    suited = [name for name in services.catalog.arenas_for(fighters) if name not in skipped]
    spare = min(len(suited) // 2, max(0, len(suited) - services.settings.best_of))
    recent = [name for name in reversed(roster.recent_arenas) if name in suited][:spare]
    return tuple(name for name in suited if name not in recent) or (roster.arena,)
