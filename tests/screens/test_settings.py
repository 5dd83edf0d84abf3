"""Each setting is changed through the menu, and checked after the game has been started anew."""

import numpy as np
import pygame
import pytest
from support import input_scripts
from support.couch import couch_in

from riftrune.app import loop
from riftrune.engine.audio.commands import Volumes
from riftrune.engine.input.device import KEYBOARD_1
from riftrune.engine.render.quality import AutoQuality
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.profile.settings import TABS
from riftrune.screens.settings.screen import TRIAL_TICKS
from riftrune.sim import buttons
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, A, B, L, R, X
from riftrune.sim.units import TILE


class StandInWindow:
    """Notes what the loop asks of a window. `test_real_window` has a real one."""

    vsync = has_focus = False
    refresh_rate = 50

    def __init__(self):
        self.renderer, self.auto_quality, self.modes = self, AutoQuality("a fast card"), []

    def set_mode(self, *mode):
        self.modes.append(mode)

    def confine_mouse(self, is_confined):
        pass

    def to_logical(self, point):
        return point

    def draw(self, frame):
        pass

    def flip(self):
        pass


def change(couch, name, *presses):
    tab = next(index for index, names in enumerate(TABS.values()) if name in names)
    couch.choose("main.settings")
    couch.tap(*[R] * tab)
    couch.play(input_scripts.go_to_row(couch.game, f"setting.{name}.label"))
    couch.tap(*presses)


def duel(couch, gap=3):
    world = couch.start_match(couch.plug())
    own, foe = world.bodies.at[0], world.bodies.at[1]
    foe.x, foe.y = own.x + gap * TILE, own.y
    couch.tick(15)
    return world


def last_spell(world):
    return world.state.fighters[0].slots[0].spell


def window_of(couch):
    window = StandInWindow()
    loop.Loop(couch.game, window).run_frame()
    return window


def volumes(couch):
    return [command for command in couch.game.speaker.commands if isinstance(command, Volumes)][-1]


def frame_time(couch):
    clock = [0.0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loop.time, "perf_counter", lambda: clock[0])
        patch.setattr(loop.time, "sleep", lambda seconds: clock.append(seconds))
        window_of(couch)
    return round(clock[-1], 4)


def walks_at_half_tilt(couch):
    world = duel(couch)
    couch.pad.stick(0, 0.37)
    couch.tick(2)
    return world.state.fighters[0].input_state.direction == DOWN


def spell_facing_left(couch):
    world = duel(couch, gap=-3)
    couch.play(input_scripts.hold(LEFT, 4))
    couch.tick(4)
    couch.play(input_scripts.cast(world, "fireball"))
    return last_spell(world)


def spell_from_one_direction(couch):
    world = duel(couch)
    couch.play([*[R] * 14, *[R | RIGHT] * 3, *[R | RIGHT | B] * 2, *[0] * 8])
    return last_spell(world)


def is_moved_by_a_stroke(couch):
    world = duel(couch)
    couch.play([*[R] * 14, *[R | DOWN] * 3])
    return world.bodies.at[0].moved_y > 0


def texts_in_mode_r(couch):
    duel(couch)
    couch.play([R] * 30)
    return couch.texts()


def switches_in_mode(couch):
    world = couch.start_match(couch.plug(), couch.plug())
    for other in (1, 2):
        world.bodies.at[other].x = world.bodies.at[0].x + 3 * TILE
        world.bodies.at[other].y = world.bodies.at[0].y - other * TILE
    couch.tick(30)
    before = world.state.fighters[0].target
    couch.play([*[R] * 20, *[R | L] * 3, *[R] * 5])
    return world.state.fighters[0].target != before


def runs_on_in_mode_b(couch):
    couch.game.home.progress.mark("earned", "achievement.momentum_master")
    world = duel(couch, gap=-3)
    couch.play([*[RIGHT] * 10, *[RIGHT | L | R] * 15])
    return world.bodies.at[0].moved_x > 0


def after_a_fireball(measure):
    def check(couch):
        world = duel(couch)
        samples = []
        for bits in input_scripts.cast(world, "fireball"):
            couch.play([bits]) if not bits else (couch.pad.hold(bits), couch.tick())
            samples.append(measure(couch))
        return max(samples)

    return check


def shake(couch):
    view = couch.game.top.view
    return abs(couch.game.frame().panes[0].camera.x - view.cameras.viewports()[0].pane.camera.x)


def flash_at_a_knockout(couch):
    world = duel(couch, gap=1)
    world.bodies.at[1].hp = 1
    couch.tap(B)
    return max(couch.tick() or sum(couch.game.frame().grade.flash) for _ in range(30))


def texts_after_a_knockout(couch):
    world = couch.start_match(couch.plug(), couch.plug())
    foe = world.bodies.at[1]
    foe.x, foe.y, foe.hp = world.bodies.at[0].x + TILE, world.bodies.at[0].y, 1
    couch.tick(15)
    couch.tap(B)
    couch.tick(30)
    return couch.texts()


def names_shown(couch):
    duel(couch)
    couch.tick(300)
    return couch.texts().count("Player 2")


def card_side(couch):
    duel(couch)
    return "left" if couch.game.top.view.hud_rect(1, "health").left < 640 else "right"


def panes_for_three(couch):
    couch.start_match(couch.plug(), couch.plug())
    return len(couch.game.frame().panes)


def panes_for_two(couch):
    couch.start_match(couch.plug())
    return len(couch.game.frame().panes)


def text_height(couch):
    box = next(box for box in couch.text_boxes() if box.text == "Library")
    return box.bottom - box.top


def setup(couch):
    return arena_of(couch.start_match()).setup


def colour(couch):
    couch.start_match()
    return np.round(couch.game.top.style.looks[1].identity.primary[:3], 1).tolist()


OFF = [LEFT] * 20
# name: the presses that change it, what to look at, and that before and after
CASES = {
    "fullscreen": ([RIGHT, B], lambda c: window_of(c).modes[-1][1], False, True),
    "resolution": ([RIGHT, B], lambda c: window_of(c).modes[-1][0], (1280, 720), (1600, 900)),
    "vsync": ([RIGHT], lambda c: window_of(c).modes[-1][2], True, False),
    "fps_limit": ([RIGHT], frame_time, 0.02, 0.0333),
    "quality": ([RIGHT], lambda c: window_of(c).quality, "high", "low"),
    "world_scale": ([RIGHT], lambda c: window_of(c).world_scale, 100, 50),
    "master": ([LEFT], lambda c: volumes(c).master, 0.8, 0.75),
    "sfx": ([LEFT], lambda c: volumes(c).sfx, 1, 0.95),
    "music": ([RIGHT], lambda c: volumes(c).music, 0.7, 0.75),
    "mono": ([B], lambda c: volumes(c).mono, False, True),
    "deadzone": ([RIGHT, RIGHT], walks_at_half_tilt, True, False),
    "steering": ([RIGHT], is_moved_by_a_stroke, False, True),
    "mirror_motions": ([B], spell_facing_left, "fireball", "ice_shield"),
    "switch_in_mode": ([B], switches_in_mode, True, False),
    "auto_lock": ([B], lambda c: duel(c).state.fighters[0].target, 1, -1),
    "rumble": (OFF, after_a_fireball(lambda c: bool(c.pad.rumbles)), True, False),
    "palette": ([RIGHT], colour, [1, 0, 0.5], [1, 0.5, 0]),
    "combo_assist": ([B], spell_from_one_direction, "", "fireball"),
    "text_size": ([RIGHT] * 10, lambda c: round(text_height(c)), 22, 33),
    "always_show_names": ([B], names_shown, 1, 2),
    "hud_side": ([RIGHT], card_side, "right", "left"),
    "captions": ([B], lambda c: "ELIMINATED" in texts_after_a_knockout(c), True, False),
    "shake": (OFF, after_a_fireball(lambda c: shake(c) > 0), True, False),
    "flashes": (OFF, lambda c: flash_at_a_knockout(c) > 0, True, False),
    "language": ([RIGHT], lambda c: "Einstellungen" in c.texts(), False, True),
    "best_of": ([RIGHT], lambda c: setup(c).rounds_to_win, 2, 3),
    "respawn": ([B], lambda c: setup(c).lives, 1, 3),
    "timer_minutes": ([RIGHT], lambda c: setup(c).timer_frames, 0, 7200),
    "instant_replay": ([B], lambda c: setup(c).instant_replay, True, False),
    "camera": ([RIGHT], panes_for_three, 1, 4),
    "split_screen": ([RIGHT], panes_for_two, 1, 2),
    "show_cards": ([B], lambda c: "100" in texts_in_mode_r(c), True, False),
    "spell_guide": ([RIGHT], lambda c: "Fireball" in texts_in_mode_r(c), True, False),
    "momentum": ([B], runs_on_in_mode_b, True, False),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for names in TABS.values() for name in names])
def test_a_setting_changes_what_it_names_and_survives_a_restart(tmp_path, name):
    presses, look, before, after = CASES[name]
    with couch_in(tmp_path) as couch:
        assert look(couch) == before
    with couch_in(tmp_path) as couch:
        change(couch, name, *presses)
    with couch_in(tmp_path) as couch:
        assert look(couch) == after


def test_a_change_in_the_pause_menu_shows_in_the_running_match(couch):
    couch.start_match()
    couch.tap(buttons.START)
    change(couch, "language", RIGHT, A, A)
    assert (couch.screen, "Spieler 1" in couch.texts()) == ("MatchScreen", True)


def test_a_video_mode_applies_at_once_and_reverts_unless_confirmed(couch):
    window = StandInWindow()
    running = loop.Loop(couch.game, window)
    change(couch, "fullscreen", RIGHT)
    running.run_frame()
    assert window.modes[-1][1]
    couch.game.home.save()
    assert not (couch.folder / "settings.toml").exists()
    couch.tick(TRIAL_TICKS)
    running.run_frame()
    assert (couch.screen, window.modes[-1][1]) == ("SettingsScreen", False)


def test_a_remapped_button_works_after_a_restart(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.settings")
        couch.tap(R, R)
        couch.choose("remap.open", "remap.slot.a")
        couch.tap(X)
    with couch_in(tmp_path) as couch:
        world = duel(couch)
        couch.tap(X)
        assert world.state.fighters[0].dodge_frames


def test_waiting_cancels_a_remapping(couch):
    couch.choose("main.settings")
    couch.tap(R, R)
    couch.choose("remap.open", "remap.slot.a")
    couch.tick(301)
    couch.tap(A)
    assert couch.screen == "SettingsScreen"


@pytest.mark.parametrize(("locale", "word"), [("de_AT.UTF-8", "Beenden"), ("en_GB", "Quit")])
def test_the_language_follows_the_system(couch, monkeypatch, locale, word):
    with monkeypatch.context() as patch:
        patch.setenv("LC_ALL", locale)
        couch.game.services.change_settings(language="auto")
    assert word in couch.texts()


def test_a_wrong_value_falls_back_with_a_notice_and_the_rest_is_kept(tmp_path):
    (tmp_path / "settings.toml").write_text('[audio]\nmaster = "loud"\nmusic = 15\n')
    with couch_in(tmp_path) as couch:
        couch.tick(20)
        assert (volumes(couch).master, volumes(couch).music) == (0.8, 0.15)
        assert "audio.master" in couch.texts()


def test_a_home_that_cannot_be_written_plays_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    with couch_in(tmp_path / "file" / "home") as couch:
        change(couch, "mono", B)
        couch.tick(40)
        assert any(
            "could not be saved" in toast.text for toast in couch.game.services.toasts.waiting
        )
        couch.send(pygame.QUIT)
        assert not couch.game.is_running


def test_keys_are_named_in_the_language_of_the_game(couch):
    prompts = couch.game.hub.prompts
    assert prompts.action(KEYBOARD_1, "start") == "Space"
    couch.game.services.change_settings(language="de")
    assert prompts.action(KEYBOARD_1, "start") == "Leertaste"
