"""A text's first plans: the grammar's and, where that leaves doubt, the reader's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

from pseudocc import free_english, syntax
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.dialects.catalogue import AS_READ
from pseudocc.frozen import frozen
from pseudocc.judge import (
    Comparison,
    TestCase,
    find_compiler,
)
from pseudocc.models import open_model
from pseudocc.options import Options
from pseudocc.propose.ensemble import Sources
from pseudocc.search.account import Account
from pseudocc.search.assembling import Assembler
from pseudocc.search.pins import pinned
from pseudocc.search.plan import Plan
from pseudocc.search.planner import Planner
from pseudocc.syntax.outline import Outline
from pseudocc.targets.languages import Language


@frozen
class Draft:
    """An outline with its first plan."""

    account: Account
    first: Plan

    @cached_property
    def remarks(self) -> list[Diagnostic]:
        return self.account.remarks(self.first)

    @property
    def errors(self) -> int:
        return sum(each.severity == "error" for each in self.remarks)

    @property
    def doubts(self) -> free_english.Doubts | None:
        planner = self.account.assembler.planner
        slips = {*planner.outline.slips, *planner.version(()).program.diagnostics}
        return free_english.doubts_about(planner.outline, self.remarks, slips)


def drafts_of(
    text: str | bytes, style: str | None, tests: Sequence[TestCase], options: Options
) -> tuple[list[Draft], list[Diagnostic]]:
    """Best first."""
    free_english.check_reader(options.reader_folder)
    try:
        draft = draft_of(syntax.read(text, style), tests, options)
    except InputError as refusal:
        if refusal.file or not free_english.is_for_reader(text, style, options):
            raise
        heard = free_english.as_read(text, style, options, {})
        if isinstance(heard, Diagnostic):
            old = refusal.diagnostic
            hint = f"{old.hint} Also, {heard.message}. {heard.hint}".strip()
            raise InputError(old.message, old.span, hint) from None
        if heard is None:
            raise
        return [draft_of(heard, tests, options)], []
    planner, doubts = draft.account.assembler.planner, draft.doubts
    if not doubts or not free_english.is_for_reader(text, style, options, doubts):
        return [draft], []
    sure = free_english.sure_readings(planner.outline, doubts.lines)
    heard = free_english.as_read(text, style, options, sure)
    if not isinstance(heard, Outline):
        return [draft], [heard] if heard else []
    heard = replace(heard, diagnostics=(*heard.diagnostics, *planner.outline.slips))
    other = draft_of(heard, tests, options)
    warnings = sum(each.severity == "warning" for each in draft.remarks)
    is_less_sure = not draft.errors and len(heard.doubts) > warnings
    is_better = (other.errors, is_less_sure) <= (draft.errors, False)
    return [other, draft] if is_better else [draft, other], []


def draft_of(outline: Outline, tests: Sequence[TestCase], options: Options) -> Draft:
    Comparison(options.compare, options.tolerance)
    is_python = options.to == "python" or (tests and needs_missing_compiler(options))
    language: Language = "python" if is_python else "cpp"
    assembler = Assembler(planner_for(outline, options, language))
    account = Account(
        assembler, options.to, language, options.comments, options.strict, options.lines
    )
    return Draft(account, assembler.planner.best())


def needs_missing_compiler(options: Options) -> bool:
    return options.check and options.to != "python" and not has_compiler()


def planner_for(outline: Outline, options: Options, language: Language = "cpp") -> Planner:
    if options.model is not None:
        open_model(options.model)  # A damaged folder is reported even if no line needs it.
    # The line model knows less of free English than the reader, and must not overrule it.
    is_spared = "model" in options.without or outline.dialect is AS_READ
    pins = pinned(outline, options.pins or {})
    sources = Sources(
        None if is_spared else cache(lambda: open_model(options.model)(outline)),
        grammar="grammar" not in options.without,
        repairs="repairs" not in options.without,
        prompts=options.prompts,
        respells=not options.strict,
        ranks_each_line=options.lines or any(pins.values()),  # A pin is lifted in its true scope.
    )
    return Planner(outline, sources, pins, language != "cpp")


def has_compiler() -> bool:
    return find_compiler() is not None
