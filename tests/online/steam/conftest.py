import pytest
from support.mock_steam import MockSteam, build


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    return build(tmp_path_factory.mktemp("stand_in"))


@pytest.fixture
def mock_steam(stand_in, tmp_path):
    with MockSteam(stand_in, tmp_path) as mock_steam:
        yield mock_steam
