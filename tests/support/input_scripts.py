"""Input scripts: generators of the buttons held on each tick.

They look at the game as a player would, so the same walk works with and without a window.
"""

from riftrune.app.main_menu import MainMenu
from riftrune.modes.arena.screens.score import ScoreScreen
from riftrune.modes.tutorial.rules.lessons import DUMMY, PUPIL
from riftrune.modes.tutorial.screens.screen import TutorialScreen
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, UP, A, B, L, R, X, Y
from riftrune.sim.units import TILE

SHOULDERS = {"R": R, "L": L, "B": L | R}


def hold(bits, ticks):
    yield from [bits] * ticks


def tap(*presses):
    for bits in presses:
        yield from hold(bits, 2)
        yield from hold(0, 2)


def wait_for(condition, patience=3000):
    for _ in range(patience):
        if condition():
            return
        yield 0
    raise AssertionError("waited in vain")


def dismiss_toasts(game):
    game.services.toasts.waiting.clear()
    game.services.toasts.postponed.clear()


def go_to_card(menu, name):
    row = {card.name: card.row for card in menu.cards()}[name]
    for _ in range(30):
        if menu.card.name == name:
            return
        yield from tap(RIGHT if menu.row == row else DOWN)
    raise AssertionError(f"the cursor does not reach {name!r}")


def go_to_row(game, key):
    """Move the top screen's cursor down to the row, or the main menu's card, with this text."""
    if isinstance(game.top, MainMenu):
        yield from go_to_card(game.top.menu, key.removeprefix("main."))
        return
    label = game.services.tr(key)
    for _ in range(30):
        if game.top.menu.row.label.startswith(label):
            return
        yield from tap(DOWN)
    raise AssertionError(f"no row {label!r} on {type(game.top).__name__}")


def choose(game, key):
    yield from go_to_row(game, key)
    yield from tap(B)


def spell(game, text):
    """Pick each character on the screen's keyboard."""
    screen = game.top
    for char in text:
        page = screen.pages[screen.page]
        line = next(number for number, keys in enumerate(page) if char in keys)
        while screen.cursor[1] != line:
            yield from tap(DOWN)
        while screen.cursor[0] != page[line].index(char):
            yield from tap(RIGHT)
        yield from tap(B)


def cast(world, spell_id):
    spell = world.catalog.spells[spell_id]
    shoulders = SHOULDERS[spell.mode]
    yield from hold(shoulders, 13)
    for direction in spell.directions:
        yield from hold(shoulders | direction, 3)
    yield from hold(shoulders | B, 2)
    yield from hold(0, 30)


def toward(body, x, y):
    across = (RIGHT if x > body.x else LEFT) if abs(x - body.x) > TILE // 3 else 0
    down = (DOWN if y > body.y else UP) if abs(y - body.y) > TILE // 3 else 0
    return across | down


def gap(world, first, second):
    a, b = world.bodies.at[first], world.bodies.at[second]
    return ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) ** 0.5 / TILE


def approach(world, tiles):
    """One step of player 0 toward player 1, unless they are this near."""
    foe = world.bodies.at[1]
    if gap(world, 0, 1) > tiles:
        yield toward(world.bodies.at[0], foe.x, foe.y)


def fight_standing_foe(game, until=lambda: False):
    """On the Crucible: walk round the pillars, then burn and strike until the score screen."""
    world = game.top.world
    while not (isinstance(game.top, ScoreScreen) or until()):
        state, own, foe = state_of(world), world.bodies.at[0], world.bodies.at[1]
        if world.state.fighters[0].is_crafting:
            yield from tap(A)
        elif state.phase != "combat":
            yield 0
        elif foe.x - own.x > 3 * TILE // 2:
            yield RIGHT
        elif gap(world, 0, 1) > 5:
            yield DOWN
        elif not world.state.fighters[0].magic_locked:
            yield from cast(world, "fireball")
            yield from hold(0, 24)
        else:
            yield from approach(world, 1.2)
            yield from tap(B)


def do_task(screen):
    """One try at the tutorial's present task."""
    world, tutorial = screen.world, screen.tutorial
    task, pupil = tutorial.task, world.state.fighters[PUPIL]
    if tutorial.is_task_done or tutorial.has_failed or task.id == "watch":
        yield 0
    elif task.id == "move":
        yield toward(world.bodies.at[PUPIL], *tutorial.mark(world))
    elif (
        task.id in ("attack", "heavy", "special", "cancel", "fight")
        and gap(world, PUPIL, DUMMY) > 1.5
    ):
        yield from approach(world, 1.5)
    elif task.id == "fight" and not world.state.fighters[PUPIL].magic_locked:
        yield from cast(world, "fireball")
        yield from tap(*[B] * 10)
    elif task.id == "cancel":
        yield from hold(B, 2)
        yield from cast(world, "fireball")
    elif task.id == "burst":
        yield from tap(R | A) if world.bodies.at[PUPIL].hitstun_frames else [0]
    elif task.id == "get_back":
        yield from [*hold(0, 15), *tap(A), *hold(0, 20)] if pupil.edge_frames else [RIGHT]
    elif task.id == "charge":
        yield from [*hold(L, 13), *hold(L | DOWN, 3), *hold(L | Y, 2), *hold(0, 10)]
    elif task.example or task.id == "any_spell":
        spell = world.catalog.example_spell(task.example)
        yield from cast(world, spell.id if spell else "ice_shield")
    else:
        held = {
            "heavy": (B, 40),
            "special": (X, 3),
            "panel": (X, 35),
            "lock": (L | R, 3),
            "switch": (R, 3),
        }
        yield from hold(*held.get(task.id, (A if task.id in ("dodge", "close") else B, 2)))
        yield from hold(0, 14)


def finish_tutorial(game, seen=None):
    while isinstance(screen := game.top, TutorialScreen):
        if seen is not None:
            seen.add(screen.tutorial.task.id)
        assert screen.world.state.tick < 20_000, f"stuck at {screen.tutorial.task.id}"
        yield from do_task(screen)
