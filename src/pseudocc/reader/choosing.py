"""Reading a program line by line, and going back where the whole shows that a line was misread."""

from collections.abc import Mapping, Sequence

from pseudocc.reader.hindsight import Hindsight
from pseudocc.reader.listening import Asker, Listener
from pseudocc.reader.weighing import WORTH_KEEPING, Ballot, Heard
from pseudocc.syntax import tree as t
from pseudocc.syntax.text.line import Line

_MOST_REVISIONS = 2


def hear(lines: Sequence[Line], asker: Asker, sure: Mapping[int, t.Action]) -> list[Heard]:
    """Each line is shown the lines before it, with the answers that were chosen for them.

    `sure` holds the grammar's readings, by their lines' numbers.
    """
    listener = Listener(lines, asker, sure)
    taken = [listener.hear() for _ in lines]
    best = _reviewed(taken)
    revised: set[int] = set()
    for _ in range(_MOST_REVISIONS):
        thoughts = [each for each in best.second_thoughts() if each[0] not in revised]
        if not thoughts:
            break
        at, other = thoughts[0]
        revised.add(at)
        again = [*taken[:at], (taken[at][0], other)]
        listener.go_back([heard for _, heard in again])
        for _, heard in taken[at + 1 :]:
            is_kept = heard.options and heard.sureness >= WORTH_KEEPING
            again.append(listener.hear(heard.options[0] if is_kept else None))
        if (review := _reviewed(again)).score <= best.score:
            break  # The network now remembers the answers that lost.
        taken, best = again, review
    return best.settled()


def _reviewed(taken: Sequence[tuple[Ballot, Heard]]) -> Hindsight:
    return Hindsight([ballot for ballot, _ in taken], [heard for _, heard in taken])
