"""What a chest's content does on its bearer: its status, and its ability on each trigger."""

from typing import Final

from riftrune.modes.arena.rules.chests.definition import CHESTS, ChestDef
from riftrune.modes.arena.rules.chests.state import ChestState, PowerUp, PowerUpEnded
from riftrune.sim import buttons, events
from riftrune.sim.combat import statuses, zones
from riftrune.sim.fighter import abilities
from riftrune.sim.geometry import along, direction
from riftrune.sim.rows import ALIVE, HELPLESS, OWN_TRAITS
from riftrune.sim.state import Fighter
from riftrune.sim.units import TILE
from riftrune.sim.world import World

BUFFER_FRAMES: Final = 12  # for which a tap of X waits for the bearer to be free
SHORTEST_COOLDOWN_FRAMES: Final = 3

_TRIGGER_BY_EVENT: Final[dict[type, str]] = {
    events.Swing: "swing",
    events.Cast: "cast",
    events.Dodge: "dodge",
}


def give(world: World, state: ChestState, player: int, content: ChestDef) -> None:
    """It replaces the one that they had."""
    take_away(world, state, player)
    tick = world.state.tick
    held = state.power_ups[player] = PowerUp(content.id, tick + content.frames, content.uses)
    if content.trigger == "take":
        held.request_tick = tick + 1
    if content.status:
        statuses.apply(world, player, content.status, player)
        if statuses.has(world, player, content.status):
            statuses.instance_of(world, player, content.status).frames_left = content.frames + 1


def take_away(world: World, state: ChestState, player: int) -> None:
    held, state.power_ups[player] = state.power_ups[player], None
    status = held and world.catalog[CHESTS][held.content].status
    if status and statuses.has(world, player, status):
        statuses.cure(world, player, status)


def use_if_due(world: World, state: ChestState, fighter: Fighter, held: PowerUp, bits: int) -> None:
    """Before the frame is played, so that the ability's effects land with everyone else's."""
    content, tick = world.catalog[CHESTS][held.content], world.state.tick
    body = world.bodies.at[fighter.index]
    if not content.ability or body.traits & OWN_TRAITS != ALIVE:
        return
    if content.trigger == "button":
        if fighter.input_state.special_frames and not bits & buttons.X:
            fighter.input_state.special_frames = 0  # or this release would start the special
            held.request_tick = tick + BUFFER_FRAMES
        if body.hitstun_frames or body.pause_frames or body.traits & HELPLESS:
            return
    is_due = content.trigger == "timer" or (content.trigger == "end" and tick == held.last_tick)
    is_wanted = (is_due or tick <= held.request_tick) and tick >= held.ready_tick
    if is_wanted and _use(world, fighter, content, held) and held.uses_left:
        held.uses_left -= 1
        if not held.uses_left:
            take_away(world, state, fighter.index)


def follow_frame(world: World, state: ChestState, player: int, held: PowerUp) -> None:
    """After the frame is played: note what triggers the ability, and end what has run out."""
    content, tick = world.catalog[CHESTS][held.content], world.state.tick
    if not world.bodies.at[player].traits & ALIVE:
        state.power_ups[player] = None
    elif tick >= held.last_tick or (
        content.status and not statuses.has(world, player, content.status)
    ):
        take_away(world, state, player)
        world.emit(PowerUpEnded(player, content.id))
    elif any(_trigger_of(event, player) == content.trigger for event in world.events):
        held.request_tick = tick + 1


def _trigger_of(event: events.Event, player: int) -> str:
    if isinstance(event, events.Hit):
        return "hurt" if event.target == player else ""
    is_own = getattr(event, "player", None) == player
    return _TRIGGER_BY_EVENT.get(type(event), "") if is_own else ""


def _use(world: World, fighter: Fighter, content: ChestDef, held: PowerUp) -> bool:
    """False if it has nothing to aim at."""
    assert content.ability
    ability, body = world.catalog.abilities[content.ability], world.bodies.at[fighter.index]
    if not (use := abilities.aimed(world, fighter, ability)):
        return False
    if content.behind:
        back = direction(-body.moved_x, -body.moved_y, (-body.face_x, -body.face_y))
        at = along((body.x, body.y), back, content.behind)
        use.x, use.y = world.state.floors[0].clamp(at, TILE // 2)
    for effect in ability.effects:
        zones.telegraph(world, effect, use, effect.delay_frames)
    held.request_tick = 0
    held.ready_tick = world.state.tick + max(SHORTEST_COOLDOWN_FRAMES, ability.cooldown_frames)
    world.emit(events.AbilityUsed(fighter.index, ability.id))
    return True
