"""Writes a crash report, without secrets and without this machine's paths.

Each step may fail by itself, and none relies on the one before it.
"""

import sys
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import riftrune
from riftrune.engine.files.guards import read_within
from riftrune.engine.files.toml_reading import MAX_BYTES, decode_text
from riftrune.engine.system import paths, product
from riftrune.engine.text.translator import Translator
from riftrune.presentation.text.languages import translator_for
from riftrune.profile import crash_reports
from riftrune.profile.crash_reports import LONGEST_TEXT, MOST_CALLS, Fault, Report, StackFrame

if TYPE_CHECKING:
    from riftrune.sim.world import World

_FILES: Final = ("settings.toml", "progress.json")  # never the key, nor the hosts visited
_REPLAYS_TRIED: Final = 3  # other copies of the game may be recording too
_PACKAGE: Final = Path(riftrune.__file__).parent
# Passwords and keys pass through these, so a message from there might quote one.
_SECRET_HANDLERS: Final = (
    "riftrune/engine/transport/",
    "riftrune/online/",
    "riftrune/cli/invites",
    "riftrune/cli/online",
    "riftrune/screens/online/",
    "riftrune/screens/text_entry",
    "riftrune/profile/identity_file",
    "riftrune/profile/online_preferences",
)
_RULES: Final = ("riftrune/sim/", "/rules/", "/bots/")


class Crash:
    """Make it at once, before closing anything changes the world. Call `report` last."""

    def __init__(
        self, error: Exception, shown: "World | None" = None, people: Sequence[int] = ()
    ) -> None:
        """`shown` is the match on the screen, for an error that names no world itself."""
        self.fault = fault_of(error)
        self._known: dict[str, Any] = {}
        with suppress(Exception):
            from riftrune.app.crashes import match_history
            from riftrune.match.mode_specs import RULES_VERSION

            self._known["rules"] = RULES_VERSION
            if world := match_history.world_at_fault(error) or shown:
                self._known["match"] = match_history.history_of(world, people)

    def report(self, **menus: Any) -> str:
        """Returns what to tell the player, in their language."""
        print(traceback_of(self.fault), file=sys.stderr)
        home, files = paths.home_dir(), {}
        for name in _FILES:
            with suppress(Exception):
                files[name] = decode_text(read_within(home / name, MAX_BYTES), name)
        with suppress(Exception):
            self._known["replay"] = _replay_of(home, self._known["match"].setup["seed"])
        known: dict[str, Any] = self._known | menus | {"files": files}
        report = Report(
            release=product.release(), system=crash_reports.system(), error=self.fault, **known
        )
        tr = player_translator()
        with suppress(OSError):
            return tr("crash.reported", file=crash_reports.write(home, report))
        with suppress(OSError):
            spare = Path(tempfile.mkdtemp(prefix="riftrune-"))
            return tr("crash.reported", file=crash_reports.write(spare, report))
        return tr("crash.not_reported", folder=home)


def player_translator() -> Translator:
    with suppress(Exception):
        from riftrune.profile.home import Home
        from riftrune.screens.language import wanted_languages

        return translator_for(wanted_languages(Home().settings.language))
    return translator_for()


def _replay_of(home: Path, seed: int) -> str:
    from riftrune.replay.files.library import stored_replays
    from riftrune.replay.files.reader import Replay

    for stored in stored_replays(home)[:_REPLAYS_TRIED]:
        with suppress(Exception):
            is_ours = Replay(stored.path, quick_scan=True).schema.setup["seed"] == seed
            if is_ours and crash_reports.REPLAY_NAME.match(stored.path.name):
                return stored.path.name
    return ""


def fault_of(error: BaseException) -> Fault:
    """The exception as a report may show it: without secrets or this machine's paths."""
    calls = [
        StackFrame(_file_name(frame.f_code.co_filename), line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    whole = Fault(type(error).__name__, "", calls)
    is_safe_to_show = whole.passes(*_RULES) or not whole.passes(*_SECRET_HANDLERS)
    message = _without_user_name(str(error))[:LONGEST_TEXT] if is_safe_to_show else ""
    return Fault(whole.type, message.encode(errors="replace").decode(), calls[-MOST_CALLS:])


def traceback_of(fault: Fault) -> str:
    calls = (f'  File "{call.file}", line {call.line}, in {call.function}' for call in fault.calls)
    return "\n".join(("Traceback (most recent call last):", *calls, str(fault)))


def _file_name(name: str) -> str:
    path = Path(name)
    if path.is_relative_to(_PACKAGE):
        return path.relative_to(_PACKAGE.parent).as_posix()
    # A standalone build knows its sources only by relative names.
    return path.as_posix() if path.parts[:1] == ("riftrune",) else path.name


def _without_user_name(text: str) -> str:
    home = Path("~").expanduser()
    return text.replace(str(home), "~") if home.name else text
