"""The menu pages that fill a bracket with profiles, typed names and bots."""

from collections.abc import Callable
from functools import partial
from itertools import count
from random import SystemRandom
from typing import get_args

from riftrune.bots.levels import BotLevel
from riftrune.engine.widgets.menu import Row
from riftrune.modes.arena.bracket import MOST_ENTRIES, Entry, new_bracket
from riftrune.modes.arena.screens.bracket.store import BracketStore
from riftrune.profile.profile_file import clean_name
from riftrune.profile.profiles import Profile
from riftrune.screens.profiles.naming import NameScreen, title_of
from riftrune.screens.screen import ProfileServices


class NamePages:
    def __init__(self, services: ProfileServices, store: BracketStore) -> None:
        self._services, self._store = services, store

    @property
    def is_full(self) -> bool:
        return len(self._store.now.entries) >= MOST_ENTRIES

    def adding_row(self, label: str, add: Callable[[], object], hint: str = "") -> Row:
        if self.is_full:
            return Row(label, hint=self._services.tr("bracket.full"), dimmed=True)
        return Row(label, add, hint=hint)

    def profile_rows(self) -> list[Row]:
        return [self._profile_row(profile) for profile in self._services.home.profiles]

    def bot_rows(self) -> list[Row]:
        tr = self._services.tr
        return [
            self.adding_row(
                tr.name("level", level),
                partial(self._add_bot, level),
                tr(f"lobby.about_bot.{level}"),
            )
            for level in get_args(BotLevel)
        ]

    def removal_rows(self) -> list[Row]:
        entries = self._store.now.entries
        return [Row(entry.name, partial(self._remove, entry)) for entry in entries]

    def ask_for_name(self) -> None:
        def fault(typed: str) -> str:
            name, tr = clean_name(typed), self._services.tr
            if not name:
                return tr("profiles.name_empty")
            return tr("bracket.name_taken") if self._store.now.has_name(name) else ""

        self._services.router.push(NameScreen(self._services, self._add_typed, validate=fault))

    def shuffle(self) -> None:
        entries = list(self._store.now.entries)
        while len(set(entries)) > 1 and tuple(entries) == self._store.now.entries:
            SystemRandom().shuffle(entries)
        self._store.put(new_bracket(entries))

    def _profile_row(self, profile: Profile) -> Row:
        name = title_of(self._services.tr, profile)
        for entry in self._store.now.entries:
            if entry.profile == profile.id:
                return Row(f"✓ {name}", partial(self._remove, entry))
        return self.adding_row(name, partial(self._add, name, profile.id))

    def _add_typed(self, typed: str) -> None:
        """The name of a profile brings that profile."""
        name = clean_name(typed)
        entered = {entry.profile for entry in self._store.now.entries}
        free = (each for each in self._services.home.profiles if each.id not in entered)
        profile = next((each for each in free if each.name.casefold() == name.casefold()), None)
        self._add(name, profile.id if profile else "")

    def _add_bot(self, level: BotLevel) -> None:
        tr = self._services.tr
        self._add(tr("lobby.bot_name", level=tr.name("level", level)), bot=level)

    def _add(self, wanted: str, profile: str = "", bot: BotLevel | None = None) -> None:
        bracket, wanted = self._store.now, wanted[:32]
        names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
        name = next(name for name in names if not bracket.has_name(name))
        self._store.put(new_bracket([*bracket.entries, Entry(name, profile, bot)]))

    def _remove(self, entry: Entry) -> None:
        self._store.put(new_bracket([one for one in self._store.now.entries if one != entry]))
