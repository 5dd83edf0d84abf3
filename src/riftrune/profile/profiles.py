"""The named profiles in `profiles/`, and which one each seat has picked.

A profile's folder is named by its id, so its name is only ever text.
"""

import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final, Literal

from msgspec import structs

from riftrune.engine.files.safe_file import FileNotice, OnNotice, SafeFile
from riftrune.engine.input.seating import MAX_SEATS
from riftrune.profile.profile_file import FORMAT, ProfileData, clean_name
from riftrune.profile.progress import Progress

FOLDER: Final = "profiles"
FIRST_ID: Final = "first"  # made from the files of release 0.1.0
MAX_PROFILES: Final = 64
_UNREAD: Final = ProfileData()

NameFault = Literal["empty", "taken"]


class Profile:
    """`progress` is this player's own: their record, outfit, and whatever a mode adds."""

    def __init__(
        self, home: Path, profile_id: str, report: OnNotice, online_name: Callable[[], str]
    ) -> None:
        self.id = profile_id
        self._online_name = online_name
        folder = f"{FOLDER}/{profile_id}"

        def report_file(notice: FileNotice) -> None:
            """Without a good copy there are no defaults to go on with, as other files have."""
            is_lost = notice.kind == "reset"
            report(notice._replace(kind="profile_damaged") if is_lost else notice)

        file_format = replace(FORMAT, name=f"{folder}/{FORMAT.name}")
        self._file = SafeFile(home, file_format, _UNREAD, report_file)
        self.data = self._saved = self._file.load()
        self.progress = Progress(home, report, subfolder=folder)

    @property
    def name(self) -> str:
        """The first profile goes by the online name until it gets one, and so may have none."""
        return self.data.name or clean_name(self._online_name() if self.id == FIRST_ID else self.id)

    def change(self, **changes: object) -> None:
        self.data = structs.replace(self.data, **changes)

    def save(self) -> bool:
        before, after = self._saved, self.data
        if before != after and self._file.update(lambda old: old.with_changes(before, after)):
            self._saved = after
        return self.progress.save() and self._saved == after


class Profiles:
    """Iterates in the order of the names. A seat without a profile is a guest's."""

    def __init__(
        self, home: Path, report: OnNotice, picks: Progress, online_name: Callable[[], str]
    ) -> None:
        self._home = home
        self._report = report
        self._picks = picks
        self._online_name = online_name
        folders: list[Path] = []
        with suppress(OSError):
            folders = sorted(path for path in (home / FOLDER).iterdir() if path.is_dir())
        # A name that is no valid text could not be stored as a pick.
        ids = [folder.name for folder in folders if folder.name.isprintable()]
        if len(ids) > MAX_PROFILES:
            report(FileNotice("too_many", FOLDER, str(MAX_PROFILES)))
            picked = set(map(self._picked_id, range(MAX_SEATS)))
            ids = sorted(ids, key=lambda each: each not in picked)[:MAX_PROFILES]
        found = map(self._open, ids)
        self._by_id = {each.id: each for each in found if each.data is not _UNREAD}

    def __iter__(self) -> Iterator[Profile]:
        return iter(sorted(self._by_id.values(), key=lambda each: each.name.casefold()))

    @property
    def is_full(self) -> bool:
        return len(self._by_id) >= MAX_PROFILES

    def get(self, profile_id: str) -> Profile | None:
        return self._by_id.get(profile_id)

    def at(self, seat: int) -> Profile | None:
        """The seat's last pick. Two copies of the game may have left one in two seats."""
        picked = self._picked_id(seat)
        is_held = any(self._picked_id(earlier) == picked for earlier in range(seat))
        return None if is_held else self.get(picked)

    def seat_of(self, profile: Profile) -> int | None:
        return next((seat for seat in range(MAX_SEATS) if self.at(seat) is profile), None)

    def pick(self, seat: int, profile: Profile | None) -> None:
        """Any other seat that had the profile loses it."""
        for other in range(MAX_SEATS):
            if profile and self._picked_id(other) == profile.id:
                self._picks.choose(_pick_key(other), "")
        self._picks.choose(_pick_key(seat), profile.id if profile else "")

    def name_fault(self, typed: str, renamed: Profile | None = None) -> NameFault | None:
        name = clean_name(typed).casefold()
        if not name:
            return "empty"
        is_taken = any(each is not renamed and each.name.casefold() == name for each in self)
        return "taken" if is_taken else None

    def create(self, name: str) -> Profile:
        profile = self._open(secrets.token_hex(6))
        profile.change(name=clean_name(name))
        self._by_id[profile.id] = profile
        return profile

    def delete(self, profile: Profile) -> None:
        folder = f"{FOLDER}/{profile.id}"
        try:
            with suppress(FileNotFoundError):  # it may never have been saved
                shutil.rmtree(self._home / folder)
        except OSError as error:
            self._report(FileNotice("not_deleted", folder, error.strerror or str(error)))
        else:
            del self._by_id[profile.id]

    def save(self) -> bool:
        results = [profile.save() for profile in self._by_id.values()]
        return all(results)

    def _open(self, profile_id: str) -> Profile:
        return Profile(self._home, profile_id, self._report, self._online_name)

    def _picked_id(self, seat: int) -> str:
        return self._picks.choice(_pick_key(seat), "" if seat else FIRST_ID)


def _pick_key(seat: int) -> str:
    return f"profile.{seat + 1}"
