"""Loads a saved run for a host to resume. Each seat is reserved under its player's name."""

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.setup import mode_of, setup_of
from riftrune.online.line_up import Plan, Resumption
from riftrune.online.messages import Place
from riftrune.online.seat_claims import EMPTY
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import load_run, save_format_of, saves_of


def load_resumption(home: Home, mode: str, file: str) -> Resumption | None:
    """If the file does not open, `home` has a notice with the reason."""
    if (loaded := load_run(home, mode, file)) is None:
        return None
    (header, world), save_format = loaded, save_format_of(mode)
    places = [EMPTY] * len(world.state.fighters)
    for member in header.members:
        places[member.seat] = Place(
            name=member.name,
            weapon=world.state.fighters[member.seat].weapon,
            bot=member.bot,
            role=save_format.role_of(world, member.seat),
            is_kept=member.bot is None,
        )
    return Resumption(header.run, setup_of(world), world, tuple(places))


def latest_headless_run(home: Home, plan: Plan) -> Resumption | None:
    """The run that a host without a window saved last, of those with the plan's seed if it has one.

    None too if it does not open, or has reached the plan's last tick. Its file then stays.
    """
    mode = mode_of(plan.rules)
    for saved in saves_of(home, mode).listed() if MODE_SPECS[mode].saves else ():
        if saved.is_headless and (plan.seed is None or saved.seed == str(plan.seed)):
            resumed = load_resumption(home, mode, saved.file)
            return resumed if resumed and resumed.world.state.tick < plan.last_tick else None
    return None
