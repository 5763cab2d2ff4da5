"""A plan as a program in the IR, and as a file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pseudocc.diagnostics import Span
from pseudocc.ir import nodes as ir
from pseudocc.ir.arranging import arranged
from pseudocc.ir.joining import filled, joined
from pseudocc.ir.locating import located
from pseudocc.ir.returning import always_returning
from pseudocc.ir.walking import changed
from pseudocc.search.plan import Plan
from pseudocc.search.planner import Planner
from pseudocc.semantics.lowering import Lowered
from pseudocc.semantics.model import Program
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement, walk
from pseudocc.targets.languages import Language, speller
from pseudocc.targets.listing import Caption, Key, Listing

NOT_TRANSLATED = "NOT TRANSLATED: "
REPAIRED = "REPAIRED: "


@dataclass(eq=False)
class Assembler:
    planner: Planner

    def __post_init__(self) -> None:
        self._located: dict[tuple[Statement, Lowered], ir.Body] = {}
        self._latest: tuple[Plan, ir.Program, dict[Language, Listing]] | None = None

    @cached_property
    def spans(self) -> dict[Statement, Span]:
        """Each statement's own columns, and its place among those of its line."""
        parts: Counter[int] = Counter()
        found = {}
        for statement in self.planner.statements:
            span, text = statement.span, statement.text
            if not text or text not in span.text:
                text = span.text.strip()
            start = span.text.find(text)
            found[statement] = replace(
                span, start=start, end=start + (len(text) or 1), part=parts[span.line]
            )
            parts[span.line] += 1
        return found

    @cached_property
    def statements(self) -> dict[Key, Statement]:
        return {(span.line, span.part): statement for statement, span in self.spans.items()}

    def program(self, plan: Plan) -> ir.Program:
        return self._remembered(plan)[0]

    def listing(self, plan: Plan, language: Language) -> Listing:
        listings = self._remembered(plan)[1]
        if language not in listings:
            listings[language] = speller(language)(self.program(plan))
        return listings[language]

    def _remembered(self, plan: Plan) -> tuple[ir.Program, dict[Language, Listing]]:
        """The search and the account ask about one plan many times in a row."""
        if (latest := self._latest) is None or latest[0] is not plan:
            latest = self._latest = plan, self._assembled(plan), {}
        return latest[1:]

    def _assembled(self, plan: Plan) -> ir.Program:
        top = self.planner.outline.statements
        in_main = walk(tuple(each for each in top if not _is_function(plan, each)))
        version, dialect = self.planner.version(plan.answers), self.planner.outline.dialect
        types = {} if dialect.knows_cpp else _types_among(top, version.program)
        steps = [each for each in top if each not in types.values()]
        body = (*_hoisted(plan, in_main), *self._block(plan, steps))
        whole = arranged(
            tuple(self._placed(x, types, version.program) for x in version.file_scope), body
        )
        whole = whole if dialect.knows_cpp else tuple(map(always_returning, whole))
        counts_letters = dialect.text == "letters"
        return ir.Program(whole, counts_letters, dialect.may_be_batch, dialect.cuts_pieces_short)

    def _placed(
        self, node: ir.Statement, types: dict[str, Statement], program: Program
    ) -> ir.Statement:
        """A type stands for the lines that define it."""
        if not isinstance(node, ir.Record | ir.Enumeration) or node.name not in types:
            return node
        line = types[node.name]
        if isinstance(node, ir.Record):
            spans = {
                part.name: self.spans[each]
                for each in line.body or ()
                for reading in program.readings[each][:1]
                for part in t.descend(reading)
                if isinstance(part, t.Variable)
            }
            fields = (changed(x, span=spans.get(x.symbol.name, ir.NOWHERE)) for x in node.fields)
            node = changed(node, fields=tuple(fields))
        return changed(node, span=self.spans[line])

    def _block(self, plan: Plan, statements: Sequence[Statement]) -> ir.Body:
        return joined(node for statement in statements for node in self._line(plan, statement))

    def _line(self, plan: Plan, statement: Statement) -> Iterator[ir.Statement]:
        step, span = plan.steps[statement], self.spans[statement]
        yield from located(step.before, replace(span, end=span.start))
        if (statement, step.line) not in self._located:
            self._located[statement, step.line] = located(
                step.line.statements or (ir.Remark(),), span
            )
        own = self._located[statement, step.line]
        if not statement.body and not step.line.shape.is_header:
            yield from own
            return
        inner = statement.body or ()
        start = _hoisted(plan, walk(inner)) if _is_function(plan, statement) else ()
        yield from filled(own, (*start, *self._block(plan, inner)))

    def captions(self, plan: Plan, comments: bool, mark: str) -> dict[Key, Caption]:
        """Without `comments`, only what must not go unsaid."""
        found = {}
        for key, statement in self.statements.items():
            candidate = plan.steps[statement].candidate
            beside = (statement.text or statement.span.text).strip() if comments else ""
            if candidate is None:
                beside = NOT_TRANSLATED + statement.text
            elif candidate.contradicts:
                beside = f"{beside}  {mark} " * comments + REPAIRED + candidate.departure
            found[key] = Caption(beside, statement.comments if comments else ())
        return found


def _types_among(statements: Iterable[Statement], program: Program) -> dict[str, Statement]:
    firsts = (
        (x, each) for each in statements for x in program.readings[each][:1] if not each.label
    )
    return {x.name: each for x, each in firsts if isinstance(x, t.Record | t.Enumeration)}


def _is_function(plan: Plan, statement: Statement) -> bool:
    return plan.steps[statement].line.shape.role == "function"


def _hoisted(plan: Plan, statements: Iterable[Statement]) -> ir.Body:
    candidates = (plan.steps[statement].candidate for statement in statements)
    symbols = {symbol.name: symbol for each in candidates if each for symbol in each.hoisted}
    return tuple(map(ir.Declare, symbols.values()))
