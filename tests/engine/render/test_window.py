"""The window, each time in a process of its own, on a virtual display."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from support.xvfb import xvfb

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb and Mesa"),
]

SCRIPT = """
import os, sys
from riftrune.engine.errors import MissingSystemError
from riftrune.engine.render.frame import Frame
from riftrune.engine.render.offscreen import Offscreen
from riftrune.engine.render.window import Window
try:
{}
except MissingSystemError as error:
    print(error)
# With a window still open, the software renderer can hang while Python shuts down.
sys.stdout.flush()
os._exit(0)
"""


@pytest.fixture(scope="module")
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


def output(body, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    command = [sys.executable, "-c", SCRIPT.format(body)]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_window_keeps_drawing_through_changes_of_mode(display):
    body = """
    import pygame
    window = Window("Test", (640, 360))
    for size, fullscreen in ((640, 360), False), ((640, 360), True), ((1000, 360), False):
        window.set_mode(size, fullscreen, True)
        for _ in range(3):
            pygame.event.pump()
            pixels = window.capture(Frame(background=(1, 0, 0, 1)))
            window.flip()
        # Only a window manager really enlarges a fullscreen window, and Xvfb has none.
        print(window.size, 'full' if fullscreen else (pixels[..., 0] == 255).sum())
    print(window.to_logical((180, 360)))
    window.close()
    """
    assert output(body, DISPLAY=display).splitlines() == [
        f"(640, 360) {640 * 360}",
        "(1600, 900) full",
        f"(1000, 360) {640 * 360}",
        "(0.0, 720.0)",
    ]


def test_the_picture_follows_a_resize_from_outside_and_has_every_pixel_on_hidpi(display):
    if not shutil.which("xdotool"):
        pytest.skip("needs xdotool")
    body = """
    import os, subprocess, types, pygame
    window = Window("Test", (640, 360))
    search = f"xdotool search --sync --onlyvisible --pid {os.getpid()}"
    own = int(subprocess.check_output(search.split()).split()[0])
    subprocess.run(f"xdotool windowsize --sync {own} 1500 450".split(), check=True)
    real = window._window
    for points in (1500, 450), (750, 225):  # at 200%, the system counts a window in half the pixels
        for _ in range(3):
            pygame.event.pump()
            real.flip()
        window._window = types.SimpleNamespace(size=points)
        y, x = window.capture(Frame(background=(1, 0, 0, 1)))[..., 0].nonzero()
        print(x.min(), y.min(), x.max(), y.max(), window.to_logical((points[0] / 2, points[1])))
    """
    assert output(body, DISPLAY=display).splitlines() == ["350 0 1149 449 (640.0, 720.0)"] * 2


def test_a_window_too_large_for_its_display_shrinks_to_fit_and_keeps_its_shape(display):
    body = """
    import pygame
    window = Window("Test", (2560, 1440))
    for size in None, (640, 360), (1000, 2000):
        if size:
            window.set_mode(size, False, True)
        pygame.event.pump()
        print(window.size, window._window.position)
    """
    assert output(body, DISPLAY=display).splitlines() == [
        "(1600, 900) (0, 0)",
        "(640, 360) (480, 270)",
        "(450, 900) (575, 0)",
    ]


def test_other_threads_run_while_a_flip_waits_for_the_display():
    with xvfb() as frozen:
        body = f"""
    import os, signal, threading
    window = Window("Test", (640, 360))
    window.draw(Frame())
    server = {frozen.server.pid}
    thaw = threading.Timer(0.3, lambda: print("ran") or os.kill(server, signal.SIGCONT))
    os.kill(server, signal.SIGSTOP)
    thaw.start()
    window.flip()
    print("flipped")
    """
        try:
            assert output(body, DISPLAY=frozen.name).split() == ["ran", "flipped"]
        finally:
            frozen.server.send_signal(signal.SIGCONT)


def test_windows_is_asked_to_scale_the_window_before_the_display_opens():
    body = """
    import os, pygame
    pygame.display.init = lambda: exit(print(os.environ.get("SDL_WINDOWS_DPI_SCALING")))
    Window("Test")
    """
    assert output(body) == "1\n"


@pytest.mark.parametrize("variables", [{}, {"SDL_VIDEODRIVER": "dummy"}])
def test_a_missing_display_is_explained(variables):
    assert output("    Window('Test')", **variables).startswith("There is no display")


@pytest.mark.parametrize("body", ["    Window('Test')", "    Offscreen()"])
def test_an_old_opengl_is_explained(body, display):
    message = output(body, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert "OpenGL 3.3 is not available" in message
    assert "libgl1-mesa-dri" in message
