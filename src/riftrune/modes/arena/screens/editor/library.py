"""The player's arenas: those in their mod and the drafts, and the way from a draft into the mod."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Final

from riftrune.content.labels import LONGEST_NAME
from riftrune.content.layout_rules import SPAWNS, violations
from riftrune.content.mods import shortened
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.locks import file_lock
from riftrune.engine.files.schema import Place, table
from riftrune.engine.text.names import readable
from riftrune.modes.arena.screens.editor import arena_mod, draft_files, mod_text
from riftrune.modes.arena.screens.editor.arena_mod import ArenaMod, TypedArena
from riftrune.modes.arena.screens.editor.draft import Draft, Table, from_table, to_table
from riftrune.modes.arena.screens.editor.draft_files import DraftFile, StoredDraft
from riftrune.profile.home import Home

_ONE_PICTURE: Final = frozenset({"grid", "legend", "spawns"})  # they make no sense apart


@dataclass
class OwnArena:
    id: str
    file: DraftFile
    draft: Draft | None = None  # its newest state; None if that cannot be read
    saved: Draft | None = None  # as the mod has it
    based_on: Table = field(default_factory=dict)
    typed_look: Table = field(default_factory=dict)  # may have keys that the editor leaves alone
    fault: str = ""

    @property
    def name(self) -> str:
        known = self.draft or self.saved
        return known.name if known else readable(self.id)


class ArenaLibrary:
    """A method that writes raises BadInputError if it cannot, and has then lost nothing."""

    def __init__(self, home: Home, language: str) -> None:
        self.home = home
        self._language = language
        self._mod = ArenaMod(home.mods)
        self.arenas: list[OwnArena] = []
        self.faults: list[str] = []  # of the mod's files that cannot be read
        self.refresh()

    def refresh(self) -> None:
        self.home.mods.refresh()
        typed, self.faults = self._mod.read()
        ids = dict.fromkeys((*typed, *draft_files.draft_ids(self.home.folder, self.home.report)))
        found = (self._load(arena, typed.get(arena)) for arena in ids)
        self.arenas = sorted(found, key=lambda arena: (arena.name.casefold(), arena.id))

    def new(self, draft: Draft, is_copy: bool = False) -> OwnArena:
        """It is not written yet. Its name gets a number if it is taken, or a copy's."""
        taken, arena = {each.name for each in self.arenas}, draft_files.new_id()
        stem = re.sub(r" \d{1,3}$", "", draft.name)[: LONGEST_NAME - 4].rstrip()
        numbered = (f"{stem} {number}" for number in count(2))
        name = next(one for one in numbered if one not in taken and one != draft.name)
        draft = draft._replace(name=name) if is_copy or draft.name in taken else draft
        return OwnArena(arena, self._file(arena), draft.with_layout(id=arena))

    def save_draft(self, arena: OwnArena, draft: Draft) -> None:
        arena.file.save(StoredDraft(to_table(draft), arena.based_on))

    def publish(self, arena: OwnArena, draft: Draft) -> OwnArena:
        """Write the draft into the mod, and return the arena that it has become.

        That is a new one if the same parts have been changed by hand meanwhile.
        """
        with self._writing():
            self.home.mods.refresh()
            typed, published = self._mod.read()[0].get(arena.id), arena
            if typed and (text := self._merged(arena, draft, typed)):
                file = typed.file
            else:
                if typed:
                    self.refresh()
                    published = self.new(draft, is_copy=True)
                file = self._mod.free_file(published.id)
                name = published.name if typed else draft.name
                text = mod_text.new_text(published.id, to_table(draft._replace(name=name)))
            self._mod.check(file, text)
            if not typed or text != typed.text:
                self._mod.write(file, text)
            self._mod.switch_on()
            arena.file.remove(keeps_copy=False)
        return published

    def delete(self, arena: OwnArena) -> None:
        """Its files are kept in the drafts' folder."""
        with self._writing():
            if typed := self._mod.read()[0].get(arena.id):
                text = mod_text.without_arena(typed.text, _shown(typed), arena.id)
                if arena.id in self.home.mods.catalog.arenas:  # another entry may need it
                    self._mod.check(typed.file, text)
                name = typed.file.rpartition("/")[2]
                draft_files.keep_deleted(self.home.folder, name, typed.text.encode())
                self._mod.write(typed.file, text)
            arena.file.remove(keeps_copy=True)

    def _merged(self, arena: OwnArena, draft: Draft, typed: TypedArena) -> str:
        """The file's text with the draft's changes. Empty if they would replace somebody's."""
        ours, base = to_table(draft), arena.based_on
        theirs = to_table(self._decode(arena.id, typed.values, _shown(typed)))
        differing = {key for key in ours if ours[key] != theirs[key]}
        by_hand = {key for key in differing if theirs[key] != base.get(key)}
        here = {key for key in differing if ours[key] != base.get(key)}
        if by_hand & here or (by_hand & _ONE_PICTURE and here & _ONE_PICTURE):
            return ""
        changes = {key: value for key, value in ours.items() if key in here}
        try:
            return mod_text.with_values(
                typed.text, _shown(typed), arena.id, changes, self._language
            )
        except BadInputError:
            return ""

    def _load(self, arena_id: str, typed: TypedArena | None) -> OwnArena:
        arena = OwnArena(arena_id, self._file(arena_id))
        try:
            if typed:
                arena.draft = arena.saved = self._decode(arena_id, typed.values, _shown(typed))
                look = table(typed.values, Place("")).get("look")
                arena.typed_look = table(look, Place("")) if isinstance(look, dict) else {}
                arena.based_on = to_table(arena.saved)
        except BadInputError as error:
            arena.fault = shortened(str(error))
        try:
            if stored := arena.file.load():
                arena.draft = self._decode(arena_id, stored.arena, arena.file.name)
                arena.based_on = stored.based_on
        except BadInputError as error:
            arena.draft, arena.fault = None, shortened(str(error))
        return arena

    def _decode(self, arena: str, values: object, file: str) -> Draft:
        """Raises BadInputError, also for a layout that cannot be shown and mended here."""
        catalog = self.home.mods.catalog
        draft = from_table(catalog, arena, values, file, self._language)
        for broken in violations(catalog, draft.layout):
            if broken.rule in ("size", "grid", "edge") or len(draft.layout.spawns) != SPAWNS:
                raise Place(file).at("arena", arena, *broken.key).error(broken.cause)
        return draft

    def _file(self, arena: str) -> DraftFile:
        return DraftFile(self.home.folder, arena, self.home.report)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            (folder := self.home.folder / draft_files.FOLDER).mkdir(parents=True, exist_ok=True)
            with file_lock(folder / "mod.lock"):
                yield
        except OSError as error:
            cause = error.strerror or "another copy of the game is using it"
            raise BadInputError(f"mods/{arena_mod.FOLDER}: cannot be written: {cause}") from None


def _shown(typed: TypedArena) -> str:
    return f"{arena_mod.FOLDER}/{typed.file}"
