"""All that the Mods screen says about one mod: its faults, its clashes and its content."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, Literal

from riftrune.content.labels import LONGEST_NAME, one_line
from riftrune.engine.text.names import readable
from riftrune.engine.text.translator import Translator
from riftrune.presentation.text.faults import describe_fault
from riftrune.presentation.text.notices import describe_mod_notice
from riftrune.profile.mods import InstalledMod, ModLibrary

if TYPE_CHECKING:
    from riftrune.content.mod_contents import ModContents
    from riftrune.sim.definitions.catalog import Catalog

Kind = Literal["about", "warning", "heading", "text"]

_MOST_WARNINGS: Final = 100
_LONGEST_FAULT: Final = 400


def name_of(tr: Translator, mod: InstalledMod) -> str:
    stem = mod.path.stem if mod.path.suffix.lower() in (".zip", ".toml") else mod.folder
    return tr.pick(mod.manifest.name) or readable(one_line(stem))[:LONGEST_NAME]


def paragraphs(
    tr: Translator, library: ModLibrary, mod: InstalledMod
) -> Iterator[tuple[str, Kind]]:
    """It imports the loader, and for a mod that is on, the readers of all its assets."""
    from riftrune.content.mod_contents import contents_of

    manifest = mod.manifest
    facts = {"release": manifest.release, "author": manifest.author}
    facts["requires"] = ", ".join(manifest.requires)
    credits = " · ".join(tr(f"mods.{key}", value=text) for key, text in facts.items() if text)
    yield from ((text, "about") for text in (credits, tr.pick(manifest.description)) if text)
    if mod.fault:
        yield tr("mods.skipped"), "warning"
        yield describe_fault(tr, mod.fault), "text"
    yield from (
        (tr("mods.misnamed", file=file), "warning") for file in mod.misnamed[:_MOST_WARNINGS]
    )
    if mod.fault or not mod.mod:
        return
    before = library.installed[: library.installed.index(mod)]
    contents = contents_of(mod.mod, [each.mod for each in before if each.mod and each.is_on])
    if mod.is_on and library.modded:
        warnings = list(_warnings(tr, library.modded, mod, contents))
        yield from ((text, "warning") for text in warnings[:_MOST_WARNINGS])
    for verb, ids in zip(("adds", "changes"), contents, strict=True):
        if ids:
            yield tr(f"mods.{verb}"), "heading"
        for section, names in ids.items():
            title = tr.get(f"mods.section.{section}") or readable(section)
            listed = (name if section == "language" else tr.name(section, name) for name in names)
            yield f"{title}: {one_line(', '.join(listed))}", "text"


def _warnings(
    tr: Translator, catalog: "Catalog", mod: InstalledMod, contents: "ModContents"
) -> Iterator[str]:
    from riftrune.content.mods import shortened
    from riftrune.presentation.asset_checks import asset_faults

    own = mod.path.name
    for fault in asset_faults(catalog):
        if fault.file.partition("/")[0] == own:
            yield describe_fault(tr, shortened(str(fault))[:_LONGEST_FAULT])
    folders = [each.folder for each in catalog.mods]
    later = folders[folders.index(own) + 1 :]
    for notice in catalog.mod_notices:
        has_lost = contents.has(notice.section, notice.other or notice.entry)
        if notice.folder == own or (has_lost and notice.folder in later):
            yield describe_mod_notice(tr, notice)
