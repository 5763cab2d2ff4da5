"""Telling that a reading leads, from the model's score for it alone.

The model's probabilities sum to one. So if it gives most to the grammar's first reading, what is
left bounds every guess that a beam search could find, and none need be decoded, lifted or lowered.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from pseudocc.frozen import unique
from pseudocc.propose import ranking
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.model.decoder import LaterScore
from pseudocc.propose.ranking import Features

_MOST = math.log(0.5)
_LEAST_SHARE = math.log(0.7)
"""Clear of the confidence at which a line is reported as doubtful."""


@unique
class Presumption:
    """A line's readings, none with a fault, while the model scores the first."""

    readings: Sequence[Candidate]
    features: Features
    """The first's, but for the model's."""
    score: LaterScore

    def upheld(self, guesses: int, reach: float) -> Candidate | None:
        """The first, if no ranking with so many `guesses` could put it in doubt.

        Its score is the least that such a ranking could give it.
        """
        if not _MOST < (score := self.score()) < 0:
            return None
        own = ranking.energy({**self.features, "unscored": 0, **ranking.model_features(score)})
        left = math.log(-math.expm1(score))
        at_best = ranking.model_features(left)  # What is left out here is a flaw, and only costs.
        guess = ranking.energy({**at_best, "rival": 1, "rival-model": left})
        if guess > own - reach:  # It might be mended, and in any number of ways.
            return None
        first, *others = self.readings
        rivals = [
            ranking.energy(at_best | {"grammar": 1, "grammar-score": x.score}) for x in others
        ]
        rivals += [*[guess] * (guesses - 1), ranking.energy({ranking.NONE_OF_THESE: 1})]
        share = own - ranking.log_sum([own, *rivals])
        return replace(first, score=share, is_undisputed=True) if share > _LEAST_SHARE else None
