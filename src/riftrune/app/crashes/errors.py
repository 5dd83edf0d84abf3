"""An exception as it may be shown to others: without secrets, and without this machine's paths."""

import traceback
from pathlib import Path
from typing import Final

import riftrune
from riftrune.profile.crash_reports import LONGEST_TEXT, MOST_CALLS, Call, Fault

_PACKAGE: Final = Path(riftrune.__file__).parent
# Passwords and seat tokens pass through these, so a message from there might quote one.
_SECRET_HANDLERS: Final = (
    "riftrune/engine/transport/",
    "riftrune/online/",
    "riftrune/cli/online",
    "riftrune/screens/online/",
    "riftrune/screens/text_entry",
    "riftrune/profile/online_preferences",
)
_RULES: Final = ("riftrune/sim/", "/rules/", "/bots/")


def fault_of(error: BaseException) -> Fault:
    calls = [
        Call(_file_name(frame.f_code.co_filename), line or 0, frame.f_code.co_name)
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
