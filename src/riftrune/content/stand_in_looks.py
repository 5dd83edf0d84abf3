"""Chooses the built-in entry whose look, icon and sound a mod's new entry borrows."""

from typing import TypeVar

from msgspec.structs import replace

from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.definitions.moves import Move, Weapon

M = TypeVar("M", bound=Move)


def move_with_look(move: M, models: list[M]) -> M:
    """Borrow the look of a move of the same shape and element, if there is one."""
    alike = (m.id for m in models if (_shape(m), m.element) == (_shape(move), move.element))
    return replace(move, looks_like=move.looks_like or next(alike, ""))


def weapon_with_look(weapon: Weapon, models: list[Weapon]) -> Weapon:
    alike = (model.id for model in models if _shape(model.light) == _shape(weapon.light))
    look = weapon.looks_like or next(alike, models[0].id)
    nearest_first = sorted(models, key=lambda model: model.id != look)
    swings = [move for w in nearest_first for move in (w.light, w.heavy, w.special)]

    def borrow_look(move: Move) -> Move:
        fitting = [swing for swing in swings if _shape(swing) == _shape(move)]
        model = next((swing for swing in fitting if swing.kind == move.kind), None)
        return replace(move, looks_like=(model or fitting[0]).id if fitting else "")

    light, heavy, special = map(borrow_look, (weapon.light, weapon.heavy, weapon.special))
    return replace(weapon, looks_like=look, light=light, heavy=heavy, special=special)


def enemy_with_look(enemy: Enemy, models: list[Enemy]) -> Enemy:
    def unlikeness(model: Enemy) -> tuple[int, ...]:
        return (
            ("flying" in model.traits) != ("flying" in enemy.traits),
            bool(model.attack) != bool(enemy.attack),
            model.gait != enemy.gait,
            abs(model.radius - enemy.radius),
        )

    return replace(enemy, looks_like=enemy.looks_like or min(models, key=unlikeness).id)


def _shape(move: Move) -> tuple[object, ...]:
    """The type of its first effect, and whether that is a line, a cone, or thrown."""
    if not move.effects:
        return ()
    effect = move.effects[0]
    return (
        type(effect),
        bool(getattr(effect, "length", 0)),
        getattr(effect, "cone_degrees", 360) < 360,
        bool(getattr(effect, "range", 0)),
    )
