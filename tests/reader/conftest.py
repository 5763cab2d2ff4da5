import pytest

from pseudocc.reader import cues


@pytest.fixture
def without_cues(monkeypatch):
    """Leaves a script's probabilities as they are written."""
    monkeypatch.setattr(cues, "_weights", dict)
