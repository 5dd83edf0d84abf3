"""What a fighter does on a frame: begin a requested action, or carry on with one."""

from typing import Final

from riftrune.sim import events
from riftrune.sim.combat import stat_sources, statuses, strings, targeting, zones
from riftrune.sim.definitions.moves import Move
from riftrune.sim.fighter import cancels, charging, edges, magic, steering, walking
from riftrune.sim.geometry import BY_BUTTONS, Vector
from riftrune.sim.rows import AFRAID, HELPLESS, ROOTED, Body
from riftrune.sim.state import Action, Fighter, Gesture, MoveInstance, Request
from riftrune.sim.world import World

DODGE_FRAMES: Final = 12
DODGE_INVULNERABLE_FRAMES: Final = 10


def act(world: World, fighter: Fighter, body: Body) -> MoveInstance | None:
    """Advance the fighter, and return the move whose start-up ends on this frame, if any."""
    if fighter.weapon_cooldown:
        fighter.weapon_cooldown -= 1
    if fighter.special_cooldown:
        fighter.special_cooldown -= 1
    if fighter.dodge_cooldown:
        fighter.dodge_cooldown -= 1
    if fighter.dodge_frames:
        fighter.dodge_frames -= 1
    if fighter.edge_cooldown:
        fighter.edge_cooldown -= 1
    if fighter.cancel_frames:
        fighter.cancel_frames -= 1

    traits = body.traits
    if is_helpless := traits & HELPLESS != 0:
        interrupt(world, fighter)
    released = _continue_action(world, fighter, body, fighter.action) if fighter.action else None
    is_stunned = is_helpless or body.hitstun_frames != 0
    if fighter.string_hits:
        strings.advance(world, fighter, body, not is_stunned and can_dodge(world, fighter, body))
    if fighter.request:
        _try_request(world, fighter, body, fighter.request, is_stunned)
    if is_stunned or traits & ROOTED:
        body.step_x = body.step_y = 0
    elif fighter.edge_frames or fighter.is_dodging_back:
        edges.steer(world, fighter, body)
    else:
        walking.walk(world, fighter, body)
    return released


def wait(world: World, fighter: Fighter) -> None:
    """During hit-pause, delay the telegraphs of the fighter's start-up by one frame."""
    if fighter.string_hits:
        strings.advance(world, fighter, world.bodies.at[fighter.index], can_dodge=False)
    if fighter.action and is_starting(world, fighter):
        zones.postpone_telegraphs(world, fighter.index, fighter.action.began)


def is_starting(world: World, fighter: Fighter) -> bool:
    """Whether the fighter is in a move's start-up."""
    action = fighter.action
    return bool(action and action.frame < world.catalog.moves[action.instance.move].startup_frames)


def can_dodge(world: World, fighter: Fighter, body: Body) -> bool:
    """Whether a fighter who is not stunned could dodge now."""
    if fighter.dodge_cooldown or body.traits & ROOTED:
        return False
    if not fighter.action:
        return True
    move = world.catalog.moves[fighter.action.instance.move]
    # A hop also cuts a swing short: with B held, there would seldom be a gap for it.
    hops = stat_sources.sheet_of(world, fighter.index).value("hops")
    return move.kind != "spell" and bool(fighter.action.frame > move.startup_frames or hops)


def flinch(world: World, fighter: Fighter, is_heavy: bool) -> None:
    """A hit ends a dodge and a fragile move. A heavy one breaks any start-up."""
    fighter.dodge_frames = 0
    is_fragile = fighter.action and world.catalog.moves[fighter.action.instance.move].fragile
    if is_fragile or (is_heavy and is_starting(world, fighter)):
        interrupt(world, fighter)


def interrupt(world: World, fighter: Fighter) -> None:
    action, fighter.action, fighter.dodge_frames = fighter.action, None, 0
    if action and action.frame < (move := world.catalog.moves[action.instance.move]).startup_frames:
        zones.cancel_telegraphs(world, fighter.index, action.began)
        if move.kind == "spell":
            world.emit(events.Fizzle(fighter.index, "interrupted"))


def _continue_action(
    world: World, fighter: Fighter, body: Body, action: Action
) -> MoveInstance | None:
    move = world.catalog.moves[action.instance.move]
    action.frame += 1
    recovery = move.recovery_frames
    if fighter.modifiers and move.kind == "light":
        recovery = stat_sources.sheet_of(world, fighter.index).value("attack_interval", recovery)
    if action.frame >= move.startup_frames + recovery:
        fighter.action = None
    if action.frame != move.startup_frames:
        return None
    if not any(effect.telegraphed for effect in move.effects):
        # Nothing was promised on the floor, so the move follows its target to the last moment.
        use = action.instance
        action.instance = _aim(world, fighter, body, move, (use.dx, use.dy), use.perfect)
        action.instance.charge = use.charge
    return action.instance


def _try_request(
    world: World, fighter: Fighter, body: Body, request: Request, is_stunned: bool
) -> None:
    if not is_stunned and not fighter.dodge_frames and _begin(world, fighter, body, request):
        fighter.request = None
        return
    # A charged heavy waits for the light attack that the same press of B began.
    current = fighter.action and world.catalog.moves[fighter.action.instance.move]
    waits = request.kind == "heavy" and current and current.kind == "light"
    if request.gesture and current and current.is_swing:  # for the hit that it would cancel
        waits = is_starting(world, fighter)
    if not waits:
        request.frames_left -= 1
    if request.frames_left < 0:
        fighter.request = None
        if request.gesture:
            spell = world.catalog.spells[request.gesture.spell]
            world.emit(events.Fizzle(fighter.index, magic.refusal(fighter, spell) or "busy"))


def _begin(world: World, fighter: Fighter, body: Body, request: Request) -> bool:
    if request.kind == "dodge":
        return _dodge(world, fighter, body)
    is_cancel = request.gesture and (
        cancels.is_open(world, fighter) or _gives_way_to_spells(world, fighter)
    )
    if (fighter.action and not is_cancel) or body.traits & AFRAID:
        return False
    if request.gesture:
        return _cast(world, fighter, body, request.gesture)
    return _swing(world, fighter, body, request.kind)


def _gives_way_to_spells(world: World, fighter: Fighter) -> bool:
    """Where a held B repeats attacks, there would seldom be a gap between them for a spell."""
    if not (fighter.action and world.catalog.moves[fighter.action.instance.move].is_swing):
        return False
    return stat_sources.sheet_of(world, fighter.index).value("repeats_attacks") > 0


def _dodge(world: World, fighter: Fighter, body: Body) -> bool:
    if not can_dodge(world, fighter, body) or magic.active_mode(fighter) == "B":
        return False
    interrupt(world, fighter)
    facing = body.face_x, body.face_y
    fighter.move_direction = BY_BUTTONS.get(steering.held_direction(fighter.input_state), facing)
    body.face_x, body.face_y = fighter.move_direction
    fighter.dodge_frames = DODGE_FRAMES
    sheet = stat_sources.sheet_of(world, fighter.index)
    fighter.dodge_cooldown = DODGE_FRAMES + sheet.value("dodge_cooldown")
    fighter.is_dodging_back = fighter.edge_frames > 0
    if fighter.is_dodging_back:  # there is one such dodge, and it can be struck
        fighter.dodge_cooldown = max(fighter.dodge_cooldown, fighter.edge_frames + DODGE_FRAMES)
    if sheet.value("hops"):
        body.airborne_until = world.state.tick + DODGE_FRAMES - 1
    elif not fighter.is_dodging_back:
        last_safe_tick = world.state.tick + DODGE_INVULNERABLE_FRAMES - 1
        body.invulnerable_until = max(body.invulnerable_until, last_safe_tick)
    world.emit(events.Dodge(fighter.index))
    world.trigger_nodes(fighter.index, "dodge")
    return True


def _cast(world: World, fighter: Fighter, body: Body, gesture: Gesture) -> bool:
    spell = world.catalog.spells[gesture.spell]
    if magic.refusal(fighter, spell):
        return False
    interrupt(world, fighter)
    charge = charging.charge_for(fighter, spell)
    world.emit(events.Cast(fighter.index, spell.id, gesture.perfect, charge))
    magic.pay(world, fighter, spell)
    if fighter.cancel_frames:
        cancels.spend(world, fighter)
    _start(world, fighter, body, spell, gesture.facing, gesture.perfect, charge)
    return True


def _swing(world: World, fighter: Fighter, body: Body, attack: str) -> bool:
    move: Move = getattr(world.catalog.weapons[fighter.weapon], attack)
    cooldown = fighter.special_cooldown if attack == "special" else fighter.weapon_cooldown
    # A heavy may follow a light attack at once, without the light's cooldown.
    if cooldown and not (attack == "heavy" and fighter.last_attack == "light"):
        return False
    if fighter.modifiers and stat_sources.sheet_of(world, fighter.index).value("unarmed"):
        return True
    if world.ruleset and not world.ruleset.pays_for_swing(world, fighter):
        return False
    if attack == "special":
        fighter.special_cooldown = move.cooldown_frames
    else:
        sheet = stat_sources.sheet_of(world, fighter.index)
        fighter.weapon_cooldown = sheet.value("attack_interval", move.cooldown_frames)
        fighter.last_attack = attack
    fighter.cancel_frames = 0
    charge = charging.charge_for(fighter, move)
    world.emit(events.Swing(fighter.index, fighter.weapon, attack, charge))
    _start(world, fighter, body, move, (body.face_x, body.face_y), False, charge)
    return True


def _start(
    world: World,
    fighter: Fighter,
    body: Body,
    move: Move,
    facing: Vector,
    perfect: bool,
    charge: str,
) -> None:
    use = _aim(world, fighter, body, move, facing, perfect)
    if charge:
        use.charge = charge
        charging.spend(world, fighter)
    if any(effect.hit_def for effect in move.effects):
        statuses.end_for_attack(world, fighter.index)
    fighter.action = Action(use, world.state.tick)
    zones.telegraph_move(world, use)


def _aim(
    world: World, fighter: Fighter, body: Body, move: Move, facing: Vector, perfect: bool
) -> MoveInstance:
    (dx, dy), distance = targeting.aim(world, fighter, body, facing, move.follows_lock)
    body.face_x, body.face_y = dx, dy
    number = world.catalog.move_number[move.id]
    return MoveInstance(
        fighter.index, number, body.x, body.y, dx, dy, body.level, distance, perfect
    )
