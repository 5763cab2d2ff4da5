"""Numbers that may hold something else: infinity, or a message such as "not found"."""

from pseudocc.semantics.model import RESULT, Program
from pseudocc.semantics.types.rules import Typing
from pseudocc.semantics.types.wholeness import terms
from pseudocc.syntax import tree as t


def mark_infinities(program: Program) -> None:
    """Marks what may be `infinite`."""
    absorbs = program.dialect.infinity == "absorbs sums"
    is_spreading = absorbs and any(t.INFINITY in step.nodes for step in program.steps)
    while is_spreading:
        is_spreading = False
        for flow in program.flows:
            target = program.target_of(flow)
            value = flow.value.fill if isinstance(flow.value, t.New) else flow.value
            if not (value and target) or "infinite" in target.marks:
                continue
            sources = (program.root(flow.step.routine, part) for part in terms(value))
            if t.INFINITY in terms(value) or any(x and "infinite" in x.marks for x in sources):
                target.marks.add("infinite")
                is_spreading = True


def mark_numbers_or_messages(program: Program) -> None:
    """A function may give a position or "not found". It and its copies are `either`."""
    results = [flow for flow in program.flows if flow.target == RESULT]
    for routine in program.functions.values():
        values = [flow.value for flow in results if flow.into is routine]
        texts = [value for value in values if isinstance(value, t.Text)]
        others = (Typing(program, routine).of(x) for x in values if not isinstance(x, t.Text))
        if texts and any(not type_.is_text for type_ in others):
            routine.symbols[RESULT.text].marks.add("either")
    for flow in program.flows * 2:
        source = program.source_of(flow)
        if source and "either" in source.marks and (copy := program.target_of(flow)):
            copy.marks.add("either")
