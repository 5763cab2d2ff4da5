"""Learning a lexicon from the training lines."""

from collections import Counter
from collections.abc import Sequence

from pseudocc.propose.lifted import in_cpp
from pseudocc.propose.model.encoding import encode
from pseudocc.propose.model.lexicon import Lexicon
from pseudocc.propose.model.targets import to_target
from pseudocc.propose.words import words_of
from pseudocc.spoc.training import phrasebook
from pseudocc.spoc.training.examples import Example, names_declared
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.tokens import is_quoted, names_in, tokenize

_OPERATORS = """0 1 2 + - * / % = == != < > <= >= && || ! & | ^ ~ << >> ++ -- += -= *= /= %= ^=
    |= &= <<= >>= ( ) [ ] { } , ; : :: ? . ->""".split()
_RARE_IN_REAL_CODE = """rbegin rend pop_back accumulate max_element min_element to_string npos
    INT_MAX INT_MIN isupper islower isalpha exit round count greater at append ignore 1LL 1.0 2.0
    multiset deque lower_bound make_tuple fill rfind""".split()
_COMMON_COUNTERS = frozenset("i j k n m".split())


def learn_lexicon(real: Sequence[Example]) -> Lexicon:
    as_english: Counter[str] = Counter()
    as_name: Counter[str] = Counter()
    for example in real:
        declared = names_declared(in_cpp(example.code, example.scope))
        names = {n for n in names_in(example.code) if n in declared or n in example.scope}
        quoted = " ".join(filter(is_quoted, tokenize(example.code))).lower()
        copied = {name.lower() for name in names} | {
            w.text for w in words_of(quoted.replace('"', " "))
        }
        for word in words_of(example.text):
            if word.kind in ("word", "symbol"):
                text = word.text.lower()
                (as_name if word.kind == "word" and text in copied else as_english)[text] += 1
    english = {word for word, count in as_english.items() if count >= max(3, as_name[word] / 25)}
    english |= phrasebook.vocabulary() | set(_OPERATORS)
    plain = {word for word, count in as_english.items() if count >= max(30, 60 * as_name[word])}
    plain = {word for word in plain if word.isalpha()}
    words_only = Lexicon(frozenset(plain), frozenset(english), frozenset())
    return Lexicon(words_only.plain, words_only.english, _literals(real, words_only))


def _literals(real: Sequence[Example], lexicon: Lexicon) -> frozenset[str]:
    """The tokens that lines often need but do not hold."""
    counts: Counter[str] = Counter()
    own_names: set[str] = set()
    for example in real:
        line = encode(example.text, example.context, example.scope, lexicon)
        target = to_target(example.code, line, None) or []
        counts.update({token for run in target for token in run.split("·")})
        own_names.update(name for name in names_in(example.code) if name in example.scope)
    own_names -= (
        _COMMON_COUNTERS | set(library.HEADER_OF) | {"first", "second", "top", "front", "back"}
    )
    common = {token for token, count in counts.items() if count >= 4 and token not in own_names}
    # Slots are not C++, and a long quotation would only be learnt by heart.
    common = {
        t for t in common if not (t[0] == "<" and t[-1] == ">") and (len(t) < 6 or t[0] != '"')
    }
    return frozenset(common | set(_OPERATORS) | set(_RARE_IN_REAL_CODE))
