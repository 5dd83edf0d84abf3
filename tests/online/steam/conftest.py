import pytest
from support.valve import Valve, build


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    return build(tmp_path_factory.mktemp("stand_in"))


@pytest.fixture
def valve(stand_in, tmp_path):
    with Valve(stand_in, tmp_path) as valve:
        yield valve
