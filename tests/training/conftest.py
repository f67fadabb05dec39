import pytest


@pytest.fixture(autouse=True)
def _subnormal_floats():
    """Training switches them off for the whole process, and Hypothesis needs them."""
    yield
    pytest.importorskip("torch").set_flush_denormal(False)
