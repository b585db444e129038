import pytest

from papereval import Screening
from papereval.core.store import MemoryStore
from tests.support.searches import PROTOCOL, RECORDS


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def screening(store):
    screening = Screening(RECORDS, PROTOCOL, store=store)
    screening.assess()
    return screening
