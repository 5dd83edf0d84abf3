"""Ends the work on an arena, and tells the player where it has gone."""

from riftrune.content.mods import shortened
from riftrune.engine.errors import BadInputError
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.presentation import palette
from riftrune.presentation.text.faults import describe_fault
from riftrune.screens.screen import ModeServices


def put_away(services: ModeServices, document: Document) -> str:
    """Into the mod if it keeps the rules, or else into a draft.

    Returns its id, or nothing if it could not be written at all.
    """
    tr, name, arena = services.tr, document.draft.name, document.arena
    is_kept = document.save()
    if not document.may_publish:
        return arena.id if is_kept else ""
    is_news = document.draft != arena.saved
    try:
        published = document.publish()
    except BadInputError as error:
        if is_kept := is_kept and document.save(even_unchanged=is_news):
            services.warn("editor.not_published", detail=describe_fault(tr, shortened(str(error))))
        return arena.id if is_kept else ""
    if published is not arena:
        services.warn("editor.both_kept", name=published.name)
    elif is_news:
        services.toasts.show(tr("editor.published"), name, palette.HP_FULL)
    if is_news:
        services.roster.arena = published.id
    return published.id
