"""A walk through the profiles: made in the list and on a seat's card, edited, and deleted."""

from support import input_scripts

from riftrune.sim.buttons import DOWN, RIGHT, START, UP, A, B


def open_picker(couch, pad=None):
    """From the weapon on the player's card."""
    couch.tap(UP, UP, B, pad=pad)


def pick(couch, label, pad=None):
    open_picker(couch, pad)
    picker = list(couch.game.top.pickers.values())[-1]
    for _ in range(30):
        if picker.menu.row.label == label:
            break
        couch.tap(DOWN, pad=pad)
    couch.tap(B, pad=pad)


def type_name(couch, name, pad=None):
    couch.play(input_scripts.spell(couch.game, name), pad)
    couch.tap(START, pad=pad)


def delete(couch):
    """The profile whose page is open."""
    couch.choose("profiles.delete")
    couch.tick(30)
    yield "profile_deletion"
    couch.tap(DOWN, B)


def profiles(couch):
    """From the main menu and back, leaving no profile behind."""
    couch.choose("main.profiles")
    yield "profiles_empty"
    couch.tap(B)
    yield "profile_name"
    couch.game.top.edited("W" * 16)
    couch.tap(START, DOWN, RIGHT)
    yield "profile_page"
    couch.choose("remap.open")
    yield "profile_buttons"
    couch.tap(A, A)
    yield "profile_record"
    couch.tap(A)
    couch.choose("main.arena")
    couch.tap(B)
    open_picker(couch)
    yield "profile_picker"
    couch.tap(DOWN, B)
    yield "lobby_with_profile"
    couch.tap(A, A)
    couch.choose("main.profiles")
    couch.tap(B)
    yield from delete(couch)
    couch.tap(A)
