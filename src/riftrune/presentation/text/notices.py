"""The sentences that tell the player about a problem with a file or a conflict between mods."""

from typing import TYPE_CHECKING

from riftrune.content.labels import one_line
from riftrune.engine.text.translator import Translator
from riftrune.presentation.text.faults import describe_fault

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import ModNotice


def describe_file_notice(tr: Translator, kind: str, file: str, detail: str) -> str:
    if kind == "run_migrated":
        ids = (one.replace("ultimate.", "ability.").partition(".") for one in detail.split())
        detail = ", ".join(tr.name(section, name) for section, _, name in ids)
    return tr(f"notice.{kind}", file=file, detail=describe_fault(tr, detail))


def describe_mod_notice(tr: Translator, notice: "ModNotice") -> str:
    return tr(
        f"mods.notice.{notice.kind}",
        mod=one_line(notice.folder),
        entry=f"{notice.section}.{notice.entry}",
        spell=tr.name("spell", notice.entry),
        other=tr.name("spell", notice.other),
    )
