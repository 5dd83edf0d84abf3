import shutil

import pytest

from riftrune.engine.audio.bank import cache_file, load_clips
from riftrune.engine.system.paths import cache_dir
from riftrune.presentation.sound.catalog import SOUND_BANK


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Rendering all clips takes a quarter of a minute."""
    for item in items:
        if "clips" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def sound_cache(tmp_path_factory):
    """It starts with a copy of the user's clips, if those are of today's sources."""
    folder = tmp_path_factory.mktemp("cache")
    if (rendered := cache_file(SOUND_BANK, cache_dir())).exists():
        (copy := cache_file(SOUND_BANK, folder)).parent.mkdir()
        shutil.copyfile(rendered, copy)
    return folder


@pytest.fixture(scope="session")
def clips(sound_cache):
    """Everything. It also fills `sound_cache`."""
    return dict(load_clips(SOUND_BANK, sound_cache))
