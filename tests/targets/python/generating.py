"""Random programs that end, make no mistake, and keep their numbers small.

They are full of what the targets do differently: copies, references, shared variables, negative
operands, and loops that change their own bounds and counters.
"""

import random

OPENING = """\
global a = 3
global b = -7
global c = 12
global r = 0.5
global s = "abc"
global xs = [4, -1]
global ys = [2, 9]
global grid = [[1, 2], [3, 4]]
tally = empty map
seen = empty set
tally[0] = 1
add 1 to seen
"""
CLOSING = """\
print a, b, c, r, s
print xs
print ys
for each row in grid
    print row
for each key in tally
    print key, tally[key]
print seen
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers, self.lists = ["a", "b", "c"], ["xs", "ys"]
        self.procedures, self.functions, self.count = [], [], 0
        self.is_main = False
        # In C++, a reference to an element does not outlast a change to the length of its list.
        self.lends_elements = seed % 2

    def pick(self, *choices):
        """A template, in which `{number}` stands for what that method gives."""
        return self.random.choice(choices).format_map(self)

    def __getitem__(self, method):
        return getattr(self, method)()

    def digit(self):
        return str(self.random.randint(1, 9))

    def items(self):
        return self.pick(*self.lists, *self.lists, "grid[0]", "grid[1]")

    def place(self):
        return self.pick(*self.numbers, "{items}[0]", "{items}[1]")

    def lent(self):
        return self.place() if self.lends_elements else self.pick(*self.numbers)

    def term(self):
        return self.pick("{place}", "{place}", "{digit}", "LENGTH({items})", "LENGTH(s)")

    def number(self):
        return self.pick(
            "{term}",
            "({term} - {term} * {digit}) MOD 50",
            "({term} - {digit}) DIV {digit}",
            "{term} MOD (0 - {digit})",
            "MAX({term}, {term})",
            "ABS({term} - {digit})",
            "SUM({items}) MOD 20",
            "MIN({items})",
        )

    def test(self):
        return self.pick(
            "{term} < {term}",
            "{term} MOD 2 == 0",
            "{term} >= {digit} AND NOT ({term} == {term})",
            "{digit} in {items} OR r > {term}",
            "{items} == {items}",
        )

    def call(self, routines):
        return self.pick(*routines) if routines else "a"

    def simple(self):
        procedure, function = self.call(self.procedures), self.call(self.functions)
        whole = self.pick(*self.lists)
        resizing = [
            f"if LENGTH({whole}) < 5 then append {{number}} to {whole}",
            f"if LENGTH({whole}) > 2 then {whole}.pop()",
            "swap {items} and {items}",
        ]
        return self.pick(
            *["{place} = {number}"] * 3,
            "{place} += {digit}",
            "{items} = {items}",
            "{items} = [{term}, {term}]",
            "grid = [{items}, {items}]",
            *resizing * (not self.lends_elements),
            self.pick("sort {items}", "reverse {items}"),
            "swap {place} and {place}",
            "{place}, {place} = {term}, {term}",
            "r = r / 2 + {term} / 4.0",
            self.pick("s = RIGHT(s + STR({term}), 4)", "s[1] = s[0]", "reverse s"),
            "print {number}, {place}",
            *[f"call {procedure}"] * 4 * bool(self.procedures),
            *[f"print {{place}}, {function}, {{place}}", f"c = {function}", f"a += {function}"],
            *["tally[{number}] += 1", "add {number} to seen"] * self.is_main,
        )

    def block(self, size, depth, in_loop=False):
        return [line for _ in range(size) for line in self.statement(depth, in_loop)]

    def statement(self, depth, in_loop):
        kind = self.random.randrange(14 if depth else 1)
        self.count += 1
        name = f"k{self.count}"

        def body(is_loop=True):
            return indented(self.block(self.random.randint(1, 3), depth - 1, is_loop))

        if kind == 1:
            return [self.pick("if {test}"), *body(in_loop), "else", *body(in_loop)]
        if kind == 2:
            ends = self.pick("1 to {term} MOD 4", "{term} MOD 4 downto 1", "1 to 5 step 2")
            change = [f"    {name} += 1"] * (ends[0] == "1" and self.random.random() < 0.3)
            return [f"for {name} = {ends}", f"    print {name}", *change, *body()]
        if kind == 3:
            return [self.pick(f"for each {name} in {{items}}"), *body(), f"    print {name}"]
        if kind == 4:
            return [f"{name} = 0", "repeat", f"    {name} += 1", *body(), f"until {name} > 1"]
        if kind in (5, 6) and in_loop:
            return [self.pick("if {test} then break", "if {test} then continue")]
        if kind == 7:
            return [self.pick(f"{name} = {{items}}"), self.simple(), f"print {name}"]
        return [self.simple()]

    def routine(self, name, has_result):
        marks = [self.random.choice(("BYVAL", "BYREF")) for _ in range(3)]
        outer = self.numbers, self.lists
        if self.random.random() < 0.5:
            self.numbers, self.lists = self.numbers[:1], self.lists[:1]
        self.numbers, self.lists = [*self.numbers, "p", "q"], [*self.lists, "zs"]
        body = [*self.block(3, 1), "print p, q, zs[0]", *[self.pick("return {term}")] * has_result]
        self.numbers, self.lists = outer
        (self.functions if has_result else self.procedures).append(
            f"{name}({{lent}}, {{lent}}, {{items}})"
        )
        parameters = "{} p, {} q, {} zs".format(*marks)
        return [
            f"{'function' if has_result else 'procedure'} {name}({parameters})",
            *indented(body),
        ]


def indented(lines):
    return [f"    {line}" for line in lines]


def structured(seed):
    writer = Writer(seed)
    lines = [*writer.routine("alter", False), *writer.routine("measure", True)]
    writer.is_main = True
    calls = [f"call {writer.call(writer.procedures)}", f"print {writer.call(writer.functions)}"]
    return OPENING + "\n".join([*lines, *writer.block(8, 2), *calls]) + "\n" + CLOSING


def jumping(seed):
    """Numbered steps. A jump back is taken only while `n` is small, and `n` grows before it."""
    chance, steps = random.Random(seed), ["Set n to 0"]
    size = chance.randint(4, 9)
    for at in range(size):
        target = chance.randint(0, size)
        limit = f"n < {chance.randint(3, 20)}"
        test = limit if target <= at else f"n mod {chance.randint(2, 3)} = 0"
        jump = f"go to step {2 + 3 * target}"
        other = chance.choice((f"go to step {2 + 3 * chance.randint(at + 1, size)}", "display 0"))
        last = (f"If {test}, {jump}", f"If {test} then {jump} else {other}", "Display n", other)
        steps += ["Add 1 to n", f"Display {at + 1}", chance.choices(last, (5, 2, 3, 1))[0]]
    steps.append("Display n")
    return "".join(f"Step {number}: {step}\n" for number, step in enumerate(steps, start=1))
