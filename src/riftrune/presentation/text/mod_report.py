"""All that the Mods screen says about one mod: its faults, its clashes and its content."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from riftrune.content.labels import LONGEST_NAME, one_line
from riftrune.content.translation_files import po_files
from riftrune.engine.text.names import readable
from riftrune.engine.text.translator import Translator
from riftrune.presentation.text.faults import describe_fault
from riftrune.presentation.text.languages import OWN_NAME
from riftrune.presentation.text.mod_translations import read_translation
from riftrune.presentation.text.notices import describe_mod_notice
from riftrune.presentation.text.shipped import shipped_texts
from riftrune.profile.mods import InstalledMod, ModLibrary

if TYPE_CHECKING:
    from riftrune.content.mod_contents import Ids, ModContents
    from riftrune.sim.definitions.catalog import Catalog, Mod

Kind = Literal["about", "warning", "heading", "text", "section"]

_MOST_WARNINGS: Final = 100
_LONGEST_FAULT: Final = 400
# Sections that other entries are built from. A player meets none of them by name.
_PARTS: Final = ("template", "look", "icon", "sound", "drawing", "attack", "prowess", "symbol")


class Thing(NamedTuple):
    name: str
    address: str  # as in "spell.fireball"


class Paragraph(NamedTuple):
    text: str
    kind: Kind
    things: tuple[Thing, ...] = ()  # they follow the text


def has_faults(library: ModLibrary, mod: InstalledMod) -> bool:
    """Whether it is skipped, or is on with a file or an asset that cannot be used."""
    if not mod.is_on:
        return False
    catalog = library.modded
    return bool(mod.fault or mod.misnamed or (catalog and mod.path.name in _faults_by_mod(catalog)))


def name_of(tr: Translator, mod: InstalledMod) -> str:
    stem = mod.path.stem if mod.path.suffix.lower() in (".zip", ".toml") else mod.folder
    return tr.pick(mod.manifest.name) or readable(one_line(stem))[:LONGEST_NAME]


def paragraphs(tr: Translator, library: ModLibrary, mod: InstalledMod) -> Iterator[Paragraph]:
    """It imports the loader, and for a mod that is on, the readers of all its assets."""
    from riftrune.content.mod_contents import contents_of

    manifest = mod.manifest
    facts = {"release": manifest.release, "author": manifest.author}
    facts["requires"] = ", ".join(manifest.requires)
    credits = " · ".join(tr(f"mods.{key}", value=text) for key, text in facts.items() if text)
    about = credits, tr.pick(manifest.description)
    yield from (Paragraph(text, "about") for text in about if text)
    if mod.fault:
        yield Paragraph(tr("mods.skipped"), "warning")
        yield Paragraph(describe_fault(tr, mod.fault), "text")
    yield from (
        Paragraph(tr("mods.misnamed", file=file), "warning")
        for file in mod.misnamed[:_MOST_WARNINGS]
    )
    if mod.fault or not mod.mod:
        return
    before = library.installed[: library.installed.index(mod)]
    contents = contents_of(mod.mod, [each.mod for each in before if each.mod and each.is_on])
    if mod.is_on and library.modded:
        warnings = list(_warnings(tr, library.modded, mod, contents))
        yield from (Paragraph(text, "warning") for text in warnings[:_MOST_WARNINGS])
    for verb, ids in zip(("adds", "changes"), contents, strict=True):
        if ids:
            yield Paragraph(tr(f"mods.{verb}"), "heading")
            yield from _listed(tr, mod.mod, ids)


def _listed(tr: Translator, mod: "Mod", ids: "Ids") -> Iterator[Paragraph]:
    """The things of each section by name, and then one line that counts their parts."""
    parts = 0
    # An ability with the id of a skill or an item is what that one does.
    owners = {*ids.get("skill", ()), *ids.get("item", ())}
    for section, names in ids.items():
        title = tr.get(f"mods.section.{section}") or readable(section)
        if section in _PARTS or (section == "ability" and owners.issuperset(names)):
            parts += len(names)
            continue
        own = _language_names(mod) if section == "language" else {}
        things = (
            Thing(one_line(own.get(name) or tr.name(section, name)), f"{section}.{name}")
            for name in names
        )
        yield Paragraph(f"{title}:", "section", tuple(things))
    if parts:
        yield Paragraph(tr("mods.parts", value=parts), "about")


def _language_names(mod: "Mod") -> dict[str, str]:
    """What the language of each .po file calls itself, by its code."""
    names = {file.language: file.language for file in po_files(mod)}
    for file in po_files(mod):
        for texts in (shipped_texts(file.language), read_translation(file).texts):
            if forms := texts.get(OWN_NAME):
                names[file.language] = forms[0][:LONGEST_NAME]
    return names


@lru_cache(maxsize=1)
def _faults_by_mod(catalog: "Catalog") -> dict[str, list[str]]:
    from riftrune.presentation.asset_checks import asset_faults

    faults: dict[str, list[str]] = {}
    for fault in asset_faults(catalog):
        faults.setdefault(fault.file.partition("/")[0], []).append(str(fault))
    return faults


def _warnings(
    tr: Translator, catalog: "Catalog", mod: InstalledMod, contents: "ModContents"
) -> Iterator[str]:
    from riftrune.content.mods import shortened

    own = mod.path.name
    for fault in _faults_by_mod(catalog).get(own, ()):
        yield describe_fault(tr, shortened(fault)[:_LONGEST_FAULT])
    folders = [each.folder for each in catalog.mods]
    later = folders[folders.index(own) + 1 :]
    for notice in catalog.mod_notices:
        has_lost = contents.has(notice.section, notice.other or notice.entry)
        if notice.folder == own or (has_lost and notice.folder in later):
            yield describe_mod_notice(tr, notice)
