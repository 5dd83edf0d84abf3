"""The arena that is open in the editor: its undo history, its broken rules and its autosave."""

from collections import deque
from typing import Final

from riftrune.content.layout_rules import Violation, violations
from riftrune.engine.errors import BadInputError
from riftrune.modes.arena.screens.editor.draft import Draft
from riftrune.modes.arena.screens.editor.library import ArenaLibrary, OwnArena
from riftrune.sim.units import FPS

MOST_UNDONE: Final = 500
AUTOSAVE_TICKS: Final = FPS // 2  # after the first change that is not written yet
RETRY_TICKS: Final = 2 * FPS


class Document:
    def __init__(self, library: ArenaLibrary, arena: OwnArena) -> None:
        assert arena.draft
        self.library, self.arena = library, arena
        self.catalog = library.home.mods.catalog
        self.draft = arena.draft
        self.violations: list[Violation] = violations(self.catalog, self.draft.layout)
        self.fault = ""  # why the last autosave failed
        self._written = self._committed = self.draft
        self._undone: list[Draft] = []
        self._done: deque[Draft] = deque(maxlen=MOST_UNDONE)
        self._ticks_to_save = AUTOSAVE_TICKS

    @property
    def may_publish(self) -> bool:
        """A layout that was typed by hand may stay as it is, even if it breaks a rule of design."""
        saved = self.arena.saved
        return not self.violations or (saved is not None and saved.layout == self.draft.layout)

    def show(self, draft: Draft) -> None:
        """A state on the way to the next `commit`."""
        if draft.layout != self.draft.layout:
            self.violations = violations(self.catalog, draft.layout)
        self.draft = draft

    def commit(self, draft: Draft | None = None) -> bool:
        """Make what is shown one step of the history. False if nothing has changed."""
        self.show(draft or self.draft)
        if self.draft == self._committed:
            return False
        self._done.append(self._committed)
        self._committed, self._undone = self.draft, []
        return True

    def cancel(self) -> None:
        self.show(self._committed)

    def undo(self) -> bool:
        return self._step(self._done, self._undone)

    def redo(self) -> bool:
        return self._step(self._undone, self._done)

    def tick(self) -> None:
        if self.draft != self._written:
            self._ticks_to_save -= 1
            if self._ticks_to_save <= 0:
                self.save()

    def save(self, even_unchanged: bool = False) -> bool:
        """Write the draft if it has changed. False if that failed."""
        try:
            if even_unchanged or self.draft != self._written:
                self.library.save_draft(self.arena, self.draft)
        except BadInputError as error:
            self.fault, self._ticks_to_save = str(error), RETRY_TICKS
            return False
        self._written, self.fault, self._ticks_to_save = self.draft, "", AUTOSAVE_TICKS
        return True

    def publish(self) -> OwnArena:
        """Raises BadInputError."""
        published = self.library.publish(self.arena, self.draft)
        self._written, self.fault = self.draft, ""
        return published

    def _step(self, source: deque[Draft] | list[Draft], target: deque[Draft] | list[Draft]) -> bool:
        if not source:
            return False
        target.append(self._committed)
        self._committed = source.pop()
        self.cancel()
        return True
