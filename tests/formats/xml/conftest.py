import pytest
from support.xml_files import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
