import pytest

from pseudocc.models import BUILT_IN
from pseudocc.propose.model.decoder import LineDecoder

READ = ("read", "<0>", ":int")
PRINT = ("print", "<0>", ":int", "+", "<1>", ":int")


@pytest.fixture(scope="module")
def decoder():
    return LineDecoder(BUILT_IN)


def test_a_wide_beam_is_ranked(decoder):
    hypotheses = decoder.decode([READ], 100)[0]
    scores = [score for _, score in hypotheses]
    assert hypotheses[0][0] == ("cin·>>", "<0>", ";")
    assert len(hypotheses) == 100 and scores == sorted(scores, reverse=True)


def test_a_batch_decodes_as_its_members_do(decoder):
    together = decoder.search([READ, PRINT], 4)
    assert [each[0][0] for each in together] == [
        decoder.search([s], 4)[0][0][0] for s in (READ, PRINT)
    ]


def test_scoring_agrees_with_decoding(decoder):
    target, score = decoder.decode([PRINT], 4)[0][1]
    assert decoder.score(PRINT, [target])[0] == pytest.approx(score, abs=0.15)
