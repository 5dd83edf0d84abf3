"""A kernel cache that looks full must be one that Numba will use."""

import os
import shutil
import sys
from pathlib import Path

from riftrune.sim.kernels import jit


def digest():
    return jit._digest.__wrapped__(jit.CORE)


def test_an_updated_program_gets_a_cache_of_its_own(tmp_path, monkeypatch):
    (program := tmp_path / "riftrune").touch()
    monkeypatch.setattr(sys, "executable", str(program))
    before = digest()
    assert digest() == before
    os.utime(program, (1, 1))
    assert digest() != before


def test_so_does_a_moved_installation(tmp_path, monkeypatch):
    before = digest()
    shutil.copytree(Path(jit.__file__).parents[1], tmp_path / "sim")
    monkeypatch.setattr(jit, "__file__", str(tmp_path / "sim" / "kernels" / "jit.py"))
    assert digest() != before
