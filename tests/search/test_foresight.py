import pseudocc
from pseudocc import models
from pseudocc.propose.model.decoder import LineDecoder

PROGRAM = """\
create integers n and total
read n
for i = 1 to n inclusive
    create integer x
    read x
    if x is odd
        add x * i to total
print total
"""


def test_a_model_that_works_ahead_is_never_waited_for_and_changes_nothing(monkeypatch):
    models._open.cache_clear()
    alone = pseudocc.translate(PROGRAM, check=False)
    models._open.cache_clear()
    searched, search = [], LineDecoder.search
    monkeypatch.setattr(LineDecoder, "search", lambda *x: searched.extend(x[1]) or search(*x))
    monkeypatch.setattr("pseudocc.search.planner._LONG_PROGRAM", 1)
    monkeypatch.setattr("pseudocc.search.foresight._LINES_AHEAD", 2)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert pseudocc.translate(PROGRAM, check=False) == alone
    assert not searched
