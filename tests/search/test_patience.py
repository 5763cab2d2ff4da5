"""Programs that the search's tight limits cut short."""

import pytest

import pseudocc
from pseudocc.judge import Comparison, Judge, Limits, Optimise, Outcome, Run, TestCase, Verdict
from pseudocc.search.edits import Edit
from pseudocc.search.frontier import Attempt
from pseudocc.search.patience import Patience

# As written the loop never starts. Mended, it works for far longer than a first look allows.
SLOW_WHEN_RIGHT = """create integers n, i, total
read n
set total to 0
set i to 0
while i > n
    set total to total + i mod 7
    increment i
print total
"""
LARGE = [("140000000", "420000000")]
ROOMY = Limits(cpu_seconds=30)
ENDLESS = "read n\nset i to 0\nwhile i < n\n    set n to n * 1\nprint i\n"


def test_a_slow_right_program_is_found_at_the_same_trial_whatever_the_budget():
    def search(budget):
        return pseudocc.translate(SLOW_WHEN_RIGHT, LARGE, budget=budget, limits=ROOMY)

    found = search(100)
    assert found.status == "passed"
    assert [line.number for line in found.lines if line.departure] == [5]
    exact = search(found.trials)
    assert (exact.status, exact.trials) == ("passed", found.trials)
    assert search(found.trials - 1).status == "failed"


def test_an_endless_loop_is_stopped_on_one_test_and_the_rest_are_not_run(monkeypatch):
    judged = []
    judge = Judge.judge

    def counting(self, *arguments, **keywords):
        judged.append(keywords.get("optimise", Optimise.IF_SLOW))
        return judge(self, *arguments, **keywords)

    monkeypatch.setattr(Judge, "judge", counting)
    result = pseudocc.translate(ENDLESS, [("5", "9")] * 3, budget=1, limits=Limits(0.05))
    assert [test.verdict for test in result.tests] == ["time_limit", "not_run", "not_run"]
    # With its checks, without them, and briefly to find the loop.
    assert judged == [Optimise.IF_SLOW, Optimise.AT_ONCE, Optimise.NEVER]


def ending(verdict, output="", seconds=2.0):
    return Outcome.of([Run(TestCase("1", "", "1 2 30"), verdict, output, seconds)])


TIMED_OUT, WRONG = ending(Verdict.TIME_LIMIT), ending(Verdict.WRONG_ANSWER)


@pytest.mark.parametrize(
    ("outcome", "might_pass"),
    [
        (TIMED_OUT, True),
        (ending(Verdict.TIME_LIMIT, "1 2 3"), True),
        (ending(Verdict.TIME_LIMIT, "1 7 3"), False),
        (ending(Verdict.OUTPUT_LIMIT, "1 2 30 30 30"), False),
        (ending(Verdict.MEMORY_LIMIT), False),
        (Outcome.of(WRONG.runs + TIMED_OUT.runs), False),
    ],
)
def test_only_a_program_that_is_right_so_far_needs_more_time(outcome, might_pass):
    assert Patience(Comparison(), Limits()).might_pass(outcome) is might_pass


def grants(first, later):
    """Whether each of ten variants of a first program is given the full limits."""
    patience, root = Patience(Comparison(), Limits()), Attempt(None)
    patience.note(root, first, had_full_limits=True)
    answers = []
    for trial in range(1, 11):
        variant = Attempt(None, parent=root, edit=Edit(0, answers=(("trial", str(trial)),)))
        answers.append(patience.grant(variant, trial))
        patience.note(variant, later, had_full_limits=answers[-1])
    return answers


def test_each_new_loop_gets_the_full_limit():
    assert grants(first=WRONG, later=TIMED_OUT) == [True] * 10


def test_variants_of_an_endless_program_share_a_few_chances():
    assert grants(first=TIMED_OUT, later=TIMED_OUT) == [True] * 4 + [False] * 6


def test_a_variant_that_ends_or_is_seen_to_be_endless_uses_up_no_chance():
    assert grants(first=TIMED_OUT, later=ending(Verdict.TIME_LIMIT, seconds=0)) == [True] * 10
    assert grants(first=TIMED_OUT, later=WRONG) == [True] * 10
