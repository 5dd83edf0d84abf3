import pytest
from support.couch import couch_in


@pytest.fixture
def couch(tmp_path):
    with couch_in(tmp_path) as couch:
        yield couch
