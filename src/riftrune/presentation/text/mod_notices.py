"""Puts into words how a conflict between mods, or between a mod and the game, was settled."""

from typing import TYPE_CHECKING

from riftrune.content.labels import one_line
from riftrune.engine.text.translator import Translator

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import ModNotice


def describe(tr: Translator, notice: "ModNotice") -> str:
    return tr(
        f"mods.notice.{notice.kind}",
        mod=one_line(notice.folder),
        entry=f"{notice.section}.{notice.entry}",
        spell=tr.name("spell", notice.entry),
        other=tr.name("spell", notice.other),
    )
