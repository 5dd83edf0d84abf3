"""Finds the blow or the point that decided a round, and cuts the clip around it."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.modes.arena.rules.goals.state import OrbSunk, Scored
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import RoundEnded
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.replay.highlight import LEAD_FRAMES, Highlight, HighlightKind
from riftrune.replay.recent_play import Clip, PlayedFrame, cut_clip
from riftrune.sim import events
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

_CAUSE_FRAMES: Final = 80  # a fall is put down to a hit at most this much earlier
_TAIL_FRAMES: Final = 40
_SHORTEST_TAIL_FRAMES: Final = 4


def deciding_clip(world: World, frames: Sequence[PlayedFrame]) -> Clip | None:
    """None if `frames` do not hold the round's end, as after a late join."""
    ends = _places_of(RoundEnded, frames)
    if not ends or not ends[-1]:
        return None
    end = ends[-1]
    first = max([0, *_places_of(RoundBegan, frames[:end])]) + 1
    highlight = _highlight(world, frames, first, end)
    start = max(first, highlight.frame - LEAD_FRAMES)
    stop = max(end + _SHORTEST_TAIL_FRAMES, highlight.frame + _TAIL_FRAMES)
    if more := _more_victims(world, frames, highlight):
        highlight = replace(highlight, kind="double", more_victims=tuple(more))
        stop = max(stop, max(more.values()) + _SHORTEST_TAIL_FRAMES)
    highlight = replace(highlight, frame=highlight.frame - start + 1)
    return cut_clip(world.catalog, arena_of(world).setup, frames, range(start, stop), highlight)


def _places_of(kind: type[events.Event], frames: Sequence[PlayedFrame]) -> list[int]:
    return [n for n, one in enumerate(frames) if any(type(event) is kind for event in one.events)]


def _more_victims(world: World, frames: Sequence[PlayedFrame], about: Highlight) -> dict[int, int]:
    """With the places of their deaths."""
    if NOBODY in (about.player, about.victim):
        return {}
    others = set(range(len(world.state.fighters))) - {about.player, about.victim}
    return {
        event.body: place
        for place in range(about.frame, min(len(frames), about.frame + _CAUSE_FRAMES))
        for event in frames[place].events
        if isinstance(event, events.Death) and event.killer == about.player and event.body in others
    }


def _highlight(world: World, frames: Sequence[PlayedFrame], first: int, end: int) -> Highlight:
    """Its frame is a place in `frames`."""
    players = range(len(world.state.fighters))
    places = range(end, max(first, end - _CAUSE_FRAMES) - 1, -1)
    latest_first = [(n, event) for n in places for event in reversed(frames[n].events)]
    last = frames[end].events
    if sunk := next((event for event in last if isinstance(event, OrbSunk)), None):
        return Highlight(frame=end, kind="goal", at=sunk.at, player=_winner(world))
    deaths = [e for _, e in latest_first if isinstance(e, events.Death) and e.body in players]
    points = [event for event in last if isinstance(event, Scored)]
    scored = max(points, key=lambda event: event.team == _winner(world), default=None)
    if not deaths or (scored and deaths[0] not in last):
        body = world.bodies.at[max(0, _winner(world))]
        at = scored.at if scored else (body.x, body.y)
        return Highlight(frame=end, kind="point", at=at, player=_winner(world))
    death = next((one for one in deaths if scored and one.at == scored.at), deaths[0])
    killer = death.killer if death.killer in players and death.killer != death.body else NOBODY
    kind: HighlightKind = "mishap" if killer == NOBODY else "ring_out" if death.fell else "knockout"
    if sum(other in last for other in deaths) > 1:
        kind = "double"
    found = Highlight(frame=end, kind=kind, at=death.at, player=killer, victim=death.body)
    for place, event in latest_first:
        match event:
            case events.Hit(player, death.body, _, move) if player == killer:
                blow = place if death.fell else end
                return replace(found, frame=blow, delay=found.frame - blow, move=move)
            case events.Hurt(_, death.body, _, status) if not death.fell:
                return replace(found, move=status)
            case events.Fall(death.body):
                found = replace(found, frame=place)
    return found


def _winner(world: World) -> int:
    return arena_of(world).state.round_winner
