import pytest

from riftrune.engine.audio.bank import load_clips
from riftrune.presentation.sound.catalog import SOUND_BANK


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Rendering all clips takes a quarter of a minute."""
    for item in items:
        if "clips" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def sound_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def clips(sound_cache):
    """Everything, rendered as on a first run. It also fills `sound_cache`."""
    return dict(load_clips(SOUND_BANK, sound_cache))
