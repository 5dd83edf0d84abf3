"""The menu rows of the Arena's rules, for the lobby and for the rules screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK
from riftrune.engine.widgets.menu import DrawIcon, Row, cycle
from riftrune.modes.arena.presets import RuleSet
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.state import MOST_HANDICAP
from riftrune.modes.arena.screens.rule_choices import SWITCHES, RuleChoices, preset_among
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icon_library import icons_of
from riftrune.presentation.style import Look
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant, Roster
from riftrune.screens.screen import ProfileServices
from riftrune.screens.settings.screen import setting_row


def icon_at(services: ProfileServices, address: str) -> DrawIcon:
    return partial(icons.draw, icon=icons_of(services.catalog)[address])


def preset_text_row(services: ProfileServices, rules: RuleSet) -> Row:
    tr, choices = services.tr, RuleChoices(services)
    preset = choices.preset_of(rules)
    name, about = preset[:2] if preset else (tr("rules.custom"), choices.summary(rules))
    return Row(tr("rules.preset"), value=name, hint=about)


def preset_row(services: ProfileServices) -> Row:
    choices = RuleChoices(services)

    def adjust(step: int) -> None:
        presets = choices.presets()
        # Presets with the same rules count as one, or the row could not get past them.
        listed = [one for one in presets if one == preset_among(presets, one.rules)]
        chosen = cycle([*listed], preset_among(presets, choices.chosen), step)
        assert chosen
        choices.choose(chosen.rules)

    return replace(preset_text_row(services, choices.chosen), adjust=adjust)


def goal_text_row(services: ProfileServices, goal: str) -> Row:
    tr = services.tr
    name, about = tr.name("arena_goal", goal), tr.name("about_arena_goal", goal)
    icon = icon_at(services, f"goal.{goal}")
    return Row(tr("rules.goal"), value=name, hint=about, value_icon=icon)


def goal_row(services: ProfileServices) -> Row:
    choices = RuleChoices(services)
    goal = choices.in_play.goal

    def adjust(step: int) -> None:
        choices.change(goal=cycle(list(services.catalog[GOALS]), goal, step))

    return replace(goal_text_row(services, goal), adjust=adjust)


def match_rows(services: ProfileServices) -> list[Row]:
    tr, goal = services.tr, services.catalog[GOALS][RuleChoices(services).in_play.goal]
    respawn, timer = setting_row(services, "respawn"), setting_row(services, "timer_minutes")
    if not goal.uses_lives:
        respawn = Row(respawn.label, value=tr("value.on"), hint=tr("rules.respawns"), dimmed=True)
    if goal.time_limit_frames and not services.settings.timer_minutes:
        timer = replace(timer, value=tr("rules.goal_time"))
    switches = (_switch_row(services, name) for name in SWITCHES)
    best_of, replay = setting_row(services, "best_of"), setting_row(services, "instant_replay")
    return [goal_row(services), best_of, respawn, timer, *switches, replay]


def _switch_row(services: ProfileServices, name: str) -> Row:
    tr, choices = services.tr, RuleChoices(services)
    is_on = getattr(choices.chosen, name)
    return Row(
        tr(f"rules.{name}"),
        value=tr("value.on" if is_on else "value.off"),
        adjust=lambda step: choices.change(**{name: not is_on}),
        hint=tr(f"rules.about.{name}"),
    )


def handicap_rows(
    services: ProfileServices, roster: Roster, fighters: Sequence[Participant]
) -> list[Row]:
    pairs = zip(fighters, style_of(services, fighters).looks, strict=True)
    return [_handicap_row(services, roster, each.seat, look) for each, look in pairs]


def _handicap_row(services: ProfileServices, roster: Roster, seat: int, look: Look) -> Row:
    tr, steps = services.tr, roster.handicaps[seat]

    def adjust(step: int) -> None:
        roster.handicaps[seat] = max(-MOST_HANDICAP, min(steps + step, MOST_HANDICAP))

    def emblem(canvas: Canvas, x: float, y: float, size: float) -> None:
        canvas.emblem(x, y, size / 3, look.identity.shape, BLACK, look.identity.primary, 2, 5)

    value = tr(f"rules.handicap.{steps + MOST_HANDICAP}")
    return Row(look.name, value=value, adjust=adjust, hint=tr("rules.about.handicap"), icon=emblem)
