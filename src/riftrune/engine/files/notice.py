"""What went wrong with a file, as a value for the UI to translate and show."""

from typing import Literal, NamedTuple

NoticeKind = Literal[
    "bad_value",  # one entry is ignored; the detail names its key and the cause
    "restored",  # the file is damaged, and its last good copy was loaded
    "reset",  # the file is damaged and has no good copy
    "kept_aside",  # the detail is the name under which the faulty file now lies
    "newer_version",  # the file is left untouched, so changes last only until the game ends
    "run_damaged",  # a saved run is refused; the detail is the reason
    "run_newer",
    "run_unavailable",  # a saved run is whole, but needs content that this game lacks
    "run_migrated",  # the detail lists what was replaced or refunded, as in "skill.shield"
    "run_forked",  # another copy of the game saved the run too; the file is this copy's new one
    "unreadable",
    "not_saved",
]


class Notice(NamedTuple):
    kind: NoticeKind
    file: str
    detail: str
