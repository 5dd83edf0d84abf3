"""The Arena's options, as the couch's lobby and a host's both offer them."""

from collections.abc import Sequence
from typing import Final, get_args

from riftrune.app.game import Game
from riftrune.bots.levels import BotLevel
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.rows import Row, cycle
from riftrune.modes.versus.rules.setup import RESPAWN_LIVES, ArenaSetup
from riftrune.presentation.palette import Identity
from riftrune.screens.roster import SEATS, TEAMINGS, Roster
from riftrune.screens.settings.setting_rows import setting_row, shown_value
from riftrune.screens.widgets.minimap import draw_minimap

_BOT_CHOICES: Final[tuple[BotLevel | None, ...]] = (None, *get_args(BotLevel))


def arena_rules(game: Game, roster: Roster) -> ArenaSetup:
    settings = game.settings
    return ArenaSetup(
        entrants=(),
        arena=roster.arena,
        best_of=settings.best_of,
        lives=RESPAWN_LIVES if settings.respawn else 1,
        timer_minutes=settings.timer_minutes,
    )


def arena_rows(game: Game, roster: Roster, people: int) -> list[Row]:
    words = game.words

    def turn_arena(step: int) -> None:
        roster.arena = cycle(list(game.catalog.arenas), roster.arena, step)

    def turn_teams(step: int) -> None:
        roster.teaming = cycle(TEAMINGS, roster.teaming, step)

    arena, about = words.name("arena", roster.arena), words.name("about", roster.arena)
    teaming = words(f"lobby.teaming.{roster.teaming}")
    return [
        Row(words("lobby.arena"), None, arena, turn_arena, hint=about),
        *bot_rows(game, roster, people),
        Row(words("lobby.teams"), None, teaming, turn_teams, hint=words("lobby.teams_hint")),
        *(setting_row(game, name) for name in ("best_of", "respawn", "timer_minutes")),
    ]


def arena_facts(game: Game, rules: ArenaSetup) -> list[Row]:
    """What a host has chosen, for its guests to read."""
    words = game.words
    chosen = {
        "best_of": rules.best_of,
        "respawn": rules.lives > 1,
        "timer_minutes": rules.timer_minutes,
    }
    arena, about = words.name("arena", rules.arena), words.name("about", rules.arena)
    return [
        Row(words("lobby.arena"), value=arena, hint=about),
        *(
            Row(
                words(f"setting.{name}.label"),
                value=shown_value(words, name, value),
                hint=words(f"setting.{name}.hint"),
            )
            for name, value in chosen.items()
        ),
    ]


def draw_arena(
    game: Game, pen: Painter, rect: Rect, rules: ArenaSetup, fighters: Sequence[Identity]
) -> None:
    draw_minimap(pen.canvas, rect, game.catalog, rules.arena, fighters)


def bot_rows(game: Game, roster: Roster, people: int) -> list[Row]:
    return [_bot_row(game, roster, people, number) for number in range(SEATS - 1)]


def _bot_row(game: Game, roster: Roster, people: int, number: int) -> Row:
    words, bots = game.words, roster.bots(people)

    def adjust(step: int) -> None:
        bots[number] = cycle(_BOT_CHOICES, bots[number], step)
        roster.chosen_bots = bots

    level = bots[number]
    has_no_seat = people + sum(map(bool, bots[:number])) >= SEATS
    return Row(
        words("lobby.bot", number=number + 1),
        value=words.name("level", level) if level else words("value.off"),
        adjust=adjust,
        hint=words(f"lobby.about_bot.{'no_seat' if has_no_seat else level or 'off'}"),
        dimmed=has_no_seat,
    )
