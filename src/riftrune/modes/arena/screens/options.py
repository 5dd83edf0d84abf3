"""The Arena's options in the local and the online lobby, and the picture beside them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from riftrune.engine.render.colors import BLACK
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.presets import rule_set_of
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.screens import rule_rows, tally
from riftrune.modes.arena.screens.rule_choices import (
    RuleChoices,
    arena_rules,
    draw_next_arena,
    variant_names,
)
from riftrune.modes.arena.screens.rules import RulesScreen
from riftrune.presentation.floor.thumbnail import paint_thumbnail, thumbnail_point
from riftrune.presentation.palette import PlayerColors
from riftrune.screens.lobby import bot_rows
from riftrune.screens.roster import TEAMINGS, Participant, Roster
from riftrune.screens.screen import LobbyServices
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.screens.settings.screen import setting_text_row

_ICON_PX: Final = 26


def _host_rows(
    services: LobbyServices, roster: Roster, fighters: Sequence[Participant]
) -> list[Row]:
    tr, choices = services.tr, RuleChoices(services)

    def open_tab(tab: str) -> None:
        services.router.push(RulesScreen(services, roster, fighters, tab))

    def cycle_arena(step: int) -> None:
        roster.arena = cycle(list(services.catalog.arenas), roster.arena, step)

    def cycle_teams(step: int) -> None:
        roster.teaming = cycle(TEAMINGS, roster.teaming, step)

    rules, teaming = choices.in_play, tr(f"lobby.teaming.{roster.teaming}")
    arena = _arena_row(services, roster.arena, rules.rotation)
    goal, notice = rule_rows.goal_row(services), choices.notice
    return [
        replace(rule_rows.preset_row(services), activate=partial(open_tab, "presets")),
        replace(goal, hint=notice or goal.hint),
        replace(arena, activate=partial(open_tab, "arenas"), adjust=cycle_arena),
        Row(tr("rules.more"), partial(open_tab, "variants"), hint=notice or choices.summary(rules)),
        *bot_rows(services, roster, fighters),
        Row(tr("lobby.teams"), None, teaming, cycle_teams, hint=tr("lobby.teams_hint")),
    ]


def _guest_rows(services: LobbyServices, setup: ArenaSetup) -> list[Row]:
    """What a host has chosen, for its guests to read."""
    tr, rules = services.tr, rule_set_of(setup)
    uses_lives = services.catalog[GOALS][setup.goal].uses_lives
    chosen = {
        "best_of": setup.best_of,
        "respawn": setup.lives > 1 or not uses_lives,
        "timer_minutes": setup.timer_minutes,
    }
    names, off = variant_names(tr, rules), tr("value.off")
    variants = str(len(rules.variants) + rules.drawn_variants) if names[1:] else "".join(names)
    about = tr.name("about_variant", rules.variants[0]) if rules.variants[:1] else ""
    about = " · ".join(names) if names[1:] else about
    handicaps = " / ".join(f"{steps:+}" if steps else "0" for steps in setup.handicaps)
    return [
        rule_rows.preset_text_row(services, rules),
        rule_rows.goal_text_row(services, setup.goal),
        _arena_row(services, setup.arena, rules.rotation),
        Row(tr("rules.tab.variants"), value=variants or off, hint=about),
        *(setting_text_row(tr, name, value) for name, value in chosen.items()),
        Row(tr("rules.tab.handicaps"), value=handicaps or off, hint=tr("rules.about.handicap")),
    ]


def _arena_row(services: LobbyServices, arena: str, is_rotating: bool) -> Row:
    tr = services.tr
    label = tr("rules.first_arena" if is_rotating else "lobby.arena")
    return Row(label, value=tr.name("arena", arena), hint=tr.name("about_arena", arena))


def _draw_preview(
    services: LobbyServices,
    painter: Painter,
    rect: Rect,
    rules: ArenaSetup,
    fighters: Sequence[PlayerColors],
) -> None:
    """The arena with its spawns, and under it the icons of the variants."""
    canvas, layout = painter.canvas, services.catalog.arenas[rules.arena]
    count = len(rules.variants) + rules.drawn_variants
    area = rect._replace(height=rect.height - (_ICON_PX + 6 if count else 0))
    paint_thumbnail(canvas, services.catalog, layout, area)
    for spawn, identity in zip(layout.spawns, fighters, strict=False):
        at = thumbnail_point(layout, area, spawn)
        canvas.emblem(*at, 5, identity.shape, BLACK, identity.primary, 2, 5)
    size, y = min(_ICON_PX, rect.width / max(1, count)), rect.top + rect.height - _ICON_PX / 2
    for place in range(count):
        x = rect.left + rect.width / 2 + (place - (count - 1) / 2) * size
        if place < len(rules.variants):
            rule_rows.icon_at(services, f"variant.{rules.variants[place]}")(canvas, x, y, size - 3)
        else:
            canvas.text(x, y, "?", size * 0.75, align="center", bold=True)


LOBBY: Final = LobbyOptions(
    arena_rules,
    _draw_preview,
    _host_rows,
    _guest_rows,
    notice=lambda services: RuleChoices(services).notice,
    match_began=draw_next_arena,
    draw_on_card=tally.draw_on_card,
)
