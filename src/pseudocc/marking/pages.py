"""The teacher's grid and each student's page. Neither needs another file, a script or a network."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from pseudocc.control_codes import harmless
from pseudocc.marking.marker import first_failing
from pseudocc.marking.marks import Marked, Result
from pseudocc.marking.scheme import Scheme, tidy
from pseudocc.outputs import Kind, peek

_OURS = '<meta name="generator" content="pseudocc mark">'
PAGE = Kind("a page of marks", lambda path: _OURS in peek(path)[:300], ".html")
_CODE = re.compile(r"`([^`]+)`")


class Group(NamedTuple):
    title: str
    marks: list[Marked]


def student_page(scheme: Scheme, marked: Marked) -> str:
    test = first_failing(scheme, marked)
    results = dict(zip(scheme.tests, marked.results, strict=True))
    hidden = [result for each, result in results.items() if each.is_hidden]
    result = results[test] if test else None
    marked_lines = {note.line: "noted" for note in marked.notes}
    marked_lines |= {each.line: "wrong" for each in marked.slips or filter(None, [result])}
    return _render(
        "student.html",
        scheme=scheme,
        marked=marked,
        shown=[(each, result) for each, result in results.items() if not each.is_hidden],
        hidden=hidden,
        test=test,
        result=result,
        lines=marked.text.split("\n") if marked.text else [],
        marked_lines=marked_lines,
    )


def class_page(
    scheme: Scheme, marks: Sequence[Marked], links: Mapping[str, str] | None = None
) -> str:
    """`links` has the path of each student's page, by the answer's `source`."""
    return _render(
        "class.html",
        scheme=scheme,
        marks=marks,
        groups=groups_of(marks),
        links={source: quote(path) for source, path in (links or {}).items()},
        passes=[
            sum(x.results[at].status == "passed" for x in marks) for at in range(len(scheme.tests))
        ],
        full=sum(each.passed == len(scheme.tests) for each in marks),
        flagged=sum(each.awaits_review for each in marks),
        mean=tidy(round(sum(each.score for each in marks) / max(1, len(marks)), 1)),
    )


def groups_of(marks: Sequence[Marked]) -> list[Group]:
    """Answers that fail the same tests for the same reason, the commonest first."""
    alike: dict[object, list[Marked]] = defaultdict(list)
    for marked in marks:
        alike[tuple(_way_of_failing(each) for each in marked.results)].append(marked)
    right = [each for each in alike.values() if each[0].passed == len(each[0].results)]
    wrong = [each for each in alike.values() if each not in right]
    wrong.sort(key=lambda each: (-len(each), -each[0].score))
    found = [Group(_title(each), each) for each in wrong if len(each) > 1]
    if alone := [each[0] for each in wrong if len(each) == 1]:
        found.append(Group("Each in a way of its own" if found else "Not every test passed", alone))
    return found + [Group("Every test passed", each) for each in right]


def _way_of_failing(result: Result) -> object:
    reason = re.sub(r"`\w+`|line \d+", "", result.reason)
    return result.status != "passed" and (result.status, reason)


def _title(marks: Sequence[Marked]) -> str:
    first = next(each for each in marks[0].results if each.status != "passed")
    return f"On test {first.test}, {first.reason}"


def _prose(text: str) -> Markup:
    """A message as a sentence, with what is between backticks as code."""
    text = harmless(text[:1].upper() + text[1:] + "." * (text[-1:] not in ".?!"))
    parts = _CODE.split(text)
    return Markup("").join(
        Markup("<code>%s</code>") % part if at % 2 else escape(part)
        for at, part in enumerate(parts)
    )


def _shown(value: object) -> object:
    if type(value) is str:
        return harmless(value).encode(errors="replace").decode()
    return value


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"prose": _prose, "tidy": tidy}
    return environment


def _render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values) + "\n"
