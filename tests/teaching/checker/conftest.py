import pytest


@pytest.fixture(autouse=True)
def answers_harm_no_file(unharmed):
    return unharmed
