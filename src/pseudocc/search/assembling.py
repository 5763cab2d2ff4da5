"""A plan as a C++ file."""

from collections.abc import Iterator, Sequence

from pseudocc.cpp.pieces import Piece
from pseudocc.cpp.printing import Source, print_program
from pseudocc.propose.place import shape_of
from pseudocc.pseudocode.outline import Statement, walk
from pseudocc.search.plan import Plan
from pseudocc.search.planner import Planner

NOT_TRANSLATED = "NOT TRANSLATED: "
REPAIRED = "REPAIRED: "


def assemble(planner: Planner, plan: Plan, comments: bool, banner: Sequence[str] = ()) -> Source:
    """Each row's key is its statement's index in `planner.statements`."""

    def hoisted(statements: Iterator[Statement]) -> list[Piece]:
        candidates = (plan.steps[statement].candidate for statement in statements)
        codes = (code for each in candidates if each for code in each.hoisted)
        return [Piece(code) for code in dict.fromkeys(codes)]

    def is_function(statement: Statement) -> bool:
        return shape_of(plan.steps[statement].code).role == "function"

    def pieces(statements: Sequence[Statement]) -> Iterator[Piece]:
        for statement in statements:
            step, key = plan.steps[statement], planner.index[statement]
            notes = statement.comments if comments else ()
            for declaration in step.before:
                yield Piece(declaration, key=key, notes=notes)
                notes = ()
            start = hoisted(walk(statement.body or ())) if is_function(statement) else []
            body = None if statement.body is None else (*start, *pieces(statement.body))
            comment = (statement.text or statement.span.text).strip() if comments else ""
            if step.candidate is None:
                comment = NOT_TRANSLATED + statement.text
            elif step.candidate.departure:
                repair = f"{REPAIRED}line {statement.span.line} {step.candidate.departure}"
                comment = f"{comment}  // {repair}" if comment else repair
            yield Piece(step.code, body, key, comment, notes)

    top = planner.outline.statements
    in_main = walk(tuple(statement for statement in top if not is_function(statement)))
    helpers = [
        text for step in plan.steps.values() if step.candidate for text in step.candidate.helpers
    ]
    definitions = [*planner.reading(plan.choices).grammar.file_scope(), *helpers]
    title = [*banner, *(planner.outline.title if comments else ())]
    return print_program([*hoisted(in_main), *pieces(top)], definitions, title)
