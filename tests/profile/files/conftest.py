import shutil
from pathlib import Path

import pytest

from riftrune.profile.home import Home

SAMPLES = Path(__file__).parents[2] / "fixtures" / "home_v1"


@pytest.fixture
def folder(tmp_path):
    """A home with a sample of each file, which the game has opened once."""
    folder = shutil.copytree(SAMPLES, tmp_path / "Zoë's 游戏 folder")
    Home(folder)
    return folder
