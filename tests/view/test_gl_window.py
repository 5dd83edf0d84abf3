"""The window, each time in a process of its own, on a virtual display."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb and Mesa")

SCRIPT = """
from riftrune.errors import MissingSystemError
from riftrune.view.gl.frame import Frame
from riftrune.view.gl.offscreen import Offscreen
from riftrune.view.gl.window import Window
try:
{}
except MissingSystemError as error:
    print(error)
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


@pytest.mark.parametrize("variables", [{}, {"SDL_VIDEODRIVER": "dummy"}])
def test_a_missing_display_is_explained(variables):
    assert output("    Window('Test')", **variables).startswith("There is no display")


@pytest.mark.parametrize("body", ["    Window('Test')", "    Offscreen()"])
def test_an_old_opengl_is_explained(body, display):
    message = output(body, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert "OpenGL 3.3 is not available" in message
    assert "libgl1-mesa-dri" in message
