"""Running a translation with its checks, for `pseudocc run` and the workbench."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pseudocc import api
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.drafts import has_compiler
from pseudocc.judge import BaseJudge, Limits, TestCase
from pseudocc.options import Options
from pseudocc.search.account import Compiled
from pseudocc.targets import languages
from pseudocc.targets.languages import Language, Source
from pseudocc.translation import Translation


@dataclass(frozen=True)
class Runnable:
    """A translation, and its program in the language that this machine can run."""

    translation: Translation
    compiled: Compiled
    language: Language

    def judge(self, limits: Limits) -> BaseJudge:
        return api.judge_for(Options(limits=limits), self.language)

    def checked(self, events: int) -> Source:
        """It reports its mistakes, and its first `events` changes. Pinned C++ may not take that."""
        if not self.translation.has_main:
            hint = "Add lines at the top level that call them and print the results."
            raise InputError("there is nothing to run: it only defines functions", hint=hint)
        compiled = self.compiled
        return languages.checked(compiled.program, self.language, compiled.checks_overflow, events)


def prepare(
    text: str | bytes,
    style: str | None,
    options: Options,
    tests: Sequence[TestCase] = (),
    progress: api.Progress = None,
) -> Runnable:
    """It runs as C++ or, on request or with no compiler for that, as Python."""
    language: Language = "cpp" if options.to != "python" and has_compiler() else "python"
    compiled = api.compile_text(text, style, tests, replace(options, to=language), progress)
    translation = compiled.translation
    if language == "python" != options.to:
        note = Diagnostic("note", "no C++ compiler was found, so this program runs in Python")
        translation = replace(translation, diagnostics=(*translation.diagnostics, note))
    return Runnable(translation, compiled, language)
