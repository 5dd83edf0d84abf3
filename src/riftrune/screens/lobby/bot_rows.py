"""The lobby's rows for adding bots."""

from typing import Final, get_args

from riftrune.bots.levels import BotLevel
from riftrune.engine.widgets.rows import Row, cycle
from riftrune.screens.roster import SEATS, Roster
from riftrune.screens.services import Services

_BOT_CHOICES: Final[tuple[BotLevel | None, ...]] = (None, *get_args(BotLevel))


def bot_rows(services: Services, roster: Roster, people: int) -> list[Row]:
    return [_bot_row(services, roster, people, number) for number in range(SEATS - 1)]


def _bot_row(services: Services, roster: Roster, people: int, number: int) -> Row:
    tr, bots = services.tr, roster.bots(people)

    def adjust(step: int) -> None:
        bots[number] = cycle(_BOT_CHOICES, bots[number], step)
        roster.chosen_bots = bots

    level = bots[number]
    has_no_seat = people + sum(map(bool, bots[:number])) >= SEATS
    return Row(
        tr("lobby.bot", number=number + 1),
        value=tr.name("level", level) if level else tr("value.off"),
        adjust=adjust,
        hint=tr(f"lobby.about_bot.{'no_seat' if has_no_seat else level or 'off'}"),
        dimmed=has_no_seat,
    )
