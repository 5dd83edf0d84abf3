"""The cells of the rules screen's two grids: the variants and the arenas."""

from collections.abc import Callable
from functools import partial

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.grid import Cell
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.rules.variants.conflicts import conflicts
from riftrune.modes.arena.rules.variants.definition import MOST_DRAWN, VARIANTS
from riftrune.modes.arena.screens.rule_choices import RuleChoices, conflict_text, toggled
from riftrune.modes.arena.screens.rule_rows import icon_at
from riftrune.presentation import palette
from riftrune.presentation.floor.thumbnail import paint_thumbnail
from riftrune.screens.roster import Roster
from riftrune.screens.screen import ProfileServices


def variant_cells(services: ProfileServices) -> list[Cell]:
    choices = RuleChoices(services)
    chosen, rules = choices.chosen.variants, choices.in_play

    def cell(name: str) -> Cell:
        tr, icon = services.tr, icon_at(services, f"variant.{name}")
        clashes = conflicts(services.catalog, rules.goal, [*rules.variants, name])

        def toggle() -> bool:
            if is_allowed := name in chosen or not clashes:
                choices.change(variants=toggled(chosen, name))
            return is_allowed

        def draw(painter: Painter, rect: Rect) -> None:
            icon(painter.canvas, *rect.centre, rect.height * 0.85)

        hint = conflict_text(tr, clashes[0]) if clashes else tr.name("about_variant", name)
        mark = (palette.HP_MEDIUM if clashes else palette.HP_FULL) if name in chosen else None
        return Cell(tr.name("variant", name), draw, toggle, hint, mark, bool(clashes))

    return [_drawn_cell(services), *map(cell, services.catalog[VARIANTS])]


def _drawn_cell(services: ProfileServices) -> Cell:
    tr, choices = services.tr, RuleChoices(services)
    count = choices.chosen.drawn_variants
    is_later = bool(count) and choices.chosen.plain_first_round

    def raise_count() -> bool:
        """None, then one from the second round on, then one and more in every round."""
        raised = count if is_later else (count + 1) % (MOST_DRAWN + 1)
        choices.change(drawn_variants=raised, plain_first_round=not count)
        return True

    def draw(painter: Painter, rect: Rect) -> None:
        x, y = rect.centre
        painter.canvas.text(x, y, f"? × {count}", 26, palette.NEUTRAL, "center", bold=True)

    mark = palette.HP_FULL if count else None
    key = "random_later" if is_later else "random"
    return Cell(tr(f"rules.{key}"), draw, raise_count, tr(f"rules.about.{key}"), mark)


def arena_cells(
    services: ProfileServices, roster: Roster, fighters: int, chosen: Callable[[], object]
) -> list[Cell]:
    """With a rotation, the arenas that it never draws are dimmed."""
    tr, catalog, choices = services.tr, services.catalog, RuleChoices(services)
    suited, is_rotating = catalog.arenas_for(fighters), choices.chosen.rotation

    def choose(name: str) -> bool:
        roster.arena = name
        chosen()
        return True

    def draw(name: str, painter: Painter, rect: Rect) -> None:
        paint_thumbnail(painter.canvas, catalog, catalog.arenas[name], rect)

    def cell(name: str) -> Cell:
        is_skipped = name in choices.skipped_arenas
        why_not = "rules.skipped" if is_skipped else "" if name in suited else "rules.unsuited"
        is_dimmed = is_rotating and bool(why_not)
        hint = tr.name("about_arena", name) + (f" {tr(why_not)}" if is_dimmed else "")
        mark = palette.HP_FULL if name == roster.arena else None
        label = tr.name("arena", name)
        return Cell(label, partial(draw, name), partial(choose, name), hint, mark, is_dimmed)

    return [cell(name) for name in catalog.arenas]
