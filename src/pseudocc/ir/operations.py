"""The one table of operations: what each takes and gives, its effect, and its run-time check.

Inference, lowering, the verifier and the passes all read it. A target adds only its spellings.

An operand or a result is one of these sorts:

| Sort | Means |
| --- | --- |
| `integer` `real` `truth` `letter` `text` `date` `file` | That type |
| `common` | The one type that all the `common` operands are brought to |
| `writing` | A text or a letter, as it is |
| `items` | A container or a text |
| `list` `map` | That kind of container; for `list`, also a stack, a queue, a set or a text |
| `same` `element` `member` | The type of the first operand, of its elements, or of its keys |
| `sought` | A member; in a text, a text or a letter; in a list of integers, any number |
| `position` | An integer counted from 0 here, and in pseudocode from the first operand's origin |
| `total` | The type in which the first operand's elements are added |
| `place` `any` `nothing` | A place to store in; any value; no value |

A `part` takes what there is, but one that ends at an `offset` is checked to lie within its list.

`[x]` is a list of x, and a last `x...` stands for any number more.
"""

from typing import Literal, cast

from pseudocc.frozen import frozen

Effect = Literal["", "changes", "reads", "writes", "random", "files", "reports"]
Check = Literal["", "divisor", "overflow", "filled", "position", "gap", "input", "own"]


@frozen
class Operation:
    """`changes` is to its first operand or, if it takes places, to all of them.

    The checks: the `divisor` is not zero; an integer result has no `overflow`; the first operand
    is `filled`; the `position` is an element's, or a `gap` before one or after the last; the
    `input` was there, and of the right kind. An operation that makes its `own` checks only needs
    to be told its line.
    """

    name: str
    takes: tuple[str, ...]
    gives: str
    effect: Effect = ""
    check: Check = ""

    def sorts(self, count: int) -> tuple[str, ...] | None:
        """The sort of each of so many operands; None if it does not take that many."""
        if not (self.takes and self.takes[-1].endswith("...")):
            return self.takes if count == len(self.takes) else None
        *first, more = self.takes
        return (*first, *[more[:-3]] * (count - len(first))) if count >= len(first) else None


_TABLE = """
# name         takes                     gives      effect    check
add            common common             common     -         overflow
subtract       common common             common     -         overflow
multiply       common common             common     -         overflow
negate         common                    common     -         overflow
power          common common             common     -         overflow
div_real       common common             common     -         divisor
div_floor      common common             common     -         divisor
div_ceil       common common             common     -         divisor
div_trunc      common common             common     -         divisor
mod_floor      common common             common     -         divisor
mod_trunc      common common             common     -         divisor
bit_and        common common             common
bit_or         common common             common
bit_xor        common common             common
bit_not        common                    common
shift_left     common integer            common     -         overflow
shift_right    common integer            common

equal          common common             truth
unequal        common common             truth
less           common common             truth
at_most        common common             truth
greater        common common             truth
at_least       common common             truth
and            truth truth               truth
or             truth truth               truth
not            truth                     truth

unbounded_sum  common common             common     -         overflow
unbounded_product common common          common     -         overflow
abs            common                    common
max            common common common...   common
min            common common common...   common
gcd            integer integer           integer
lcm            integer integer           integer    -         overflow
factorial      integer                   integer    -         overflow
binomial       integer integer           integer    -         overflow
sign           real                      integer
bit_count      integer                   integer
power_mod      integer integer integer   integer
digits         integer                   [integer]
floor          real                      real
ceil           real                      real
round          real                      real
round_to       real integer              real
sqrt           real                      real
cbrt           real                      real
exp            real                      real
log            real                      real
log2           real                      real
log10          real                      real
sin            real                      real
cos            real                      real
tan            real                      real
sinh           real                      real
cosh           real                      real
tanh           real                      real
asin           real                      real
acos           real                      real
atan           real                      real
atan2          real real                 real
hypot          real real                 real
radians        real                      real
pi             -                         real
infinity       -                         integer
nil            -                         integer
random         integer integer           integer    random
random_real    real real                 real       random

offset         integer integer           integer
length         items                     integer
empty          items                     truth
first          items                     element    -         filled
last           items                     element    -         filled
top            items                     element    -         filled
largest        items                     member     -         filled
smallest       items                     member     -         filled
sum            items                     total      -         overflow
contains       items sought              truth
count          items sought              integer
find           items sought              position
lower_bound    items sought              position
upper_bound    items sought              position
part           items integer integer     same
sorted         items                     same
reversed       items                     same
distinct       items                     same
elements       items                     [member]
values         map                       [element]
concatenate    common common             common
union          common common             common
intersection   common common             common
without        common common             common
repeat         items integer             same
has_next       items                     truth

append         list element              nothing    changes
prepend        list element              nothing    changes
insert         list position element     nothing    changes   gap
remove         items member              nothing    changes
remove_at      items position            nothing    changes   position
pop            items                     element    changes   filled
dequeue        list                      element    changes   filled
clear          items                     nothing    changes
fill           items any                 nothing    changes
resize         items integer             nothing    changes
sort           items                     nothing    changes
sort_descending items                    nothing    changes
reverse        items                     nothing    changes
swap           place place               nothing    changes
get_next       items                     element    changes
reset_next     items                     nothing    changes

upper          writing                   same
lower          writing                   same
is_upper       writing                   truth
is_lower       writing                   truth
is_digit       writing                   truth
is_letter      writing                   truth
is_space       writing                   truth
is_vowel       letter                    truth
is_number      text                      truth
is_integer     text                      truth
order_of       text text                 integer
substring      text position integer     text
right          text integer              text
trim           text                      text
words          text                      [text]
split          text text                 [text]
replaced       text text text            text
starts_with    text text                 truth
ends_with      text text                 truth

# Values as text. A real is whole in full, or else has 12 digits; a `short` one has C++'s 6.
real_text      any                       text
short_real     real                      text
fixed          real integer              text
money          real                      text
truth_text     truth text text           text
truth_texts    items text text           [text]
member_name    any                       text
member_names   items                     [text]
with_infinity  text text                 text
linked         items text                text

# `input` has the type that is wanted, and `input_list` takes all the values on a line.
input          -                         any        reads     input
input_line     -                         text       reads     input
input_truth    -                         truth      reads     input
input_list     -                         any        reads     input
read           place place...            truth      reads
read_line      place                     truth      reads
more_input     -                         truth      reads
prompted       text any                  any        writes

# A real with all its digits, and a member of an enumeration, of the type wanted, by its number.
exact_text     real                      text
member_at      integer integer           any        -         own
# Ends the program with an error.
give_up        text                      nothing    reports   own
# A pointer, whose field `value` is the place, or is a new place that holds the value.
address        any                       any
allocated      any                       any
# Dates. As text they are day/month/year, and Sunday is the first day of the week.
date_of        integer integer integer   date       -         own
date_in        text                      date       -         own
date_text      date                      text
today          -                         date       random
day            date                      integer
month          date                      integer
year           date                      integer
weekday        date                      integer
# Files. The modes are `read`, `write`, `append`, `random`, and three that read from the start and
# write at the end: `update`, `create` (which empties the file) and `any` (it need not exist).
opened         text text                 file       files     own
open_named     text text                 nothing    files     own
open_random    text                      nothing    files     own
file_named     text                      file
always_open    text                      file       files     own
close_file     file                      nothing    files     own
file_ended     file                      truth      files     own
file_line      file                      text       files     own
file_fields    file integer              [text]     files     own
integer_in     text                      integer    -         own
truth_in       text                      truth      -         own
write_line     file text                 nothing    files     own
delete_file    text                      nothing    files     own
rename_file    text text                 nothing    files     own
# A record is put after its fields are added, and got before they are taken. A blank one has none,
# and gives the text that is named.
seek           file integer              nothing    files     own
add_field      file text                 nothing    files
put_record     file                      nothing    files     own
get_record     file                      nothing    files     own
next_field     file text                 text       files     own
end_record     file                      nothing    files     own
# Only the passes make these: see passes/events.py.
start_checks   integer                   nothing    reports
start_tracing  integer integer           nothing    reports
step           integer                   truth      writes
note           any integer               truth      reports
at             integer                   truth      reports
enter          integer                   nothing    reports
received       any integer               same
nonzero        any integer               same
fits           any integer               integer
fitting_power  integer integer integer   integer
fitting_number integer any any integer   any
filled         items integer             same
within         integer integer integer integer integer
whole_piece    text integer integer integer text
whole_ending   text integer integer      text
then_at        any integer               same
in_folder      text integer              same
present        any integer               same
mortal         any any                   same
"""
_SORTS_END = ("-", "changes", "reads", "writes", "random", "files", "reports")


def _operation(name: str, first: str, *rest: str) -> Operation:
    end = next((at for at, word in enumerate(rest) if word in _SORTS_END), len(rest))
    *takes, gives = (first, *rest[:end])
    effect, check = (word.strip("-") for word in (*rest[end:], "", "")[:2])
    sorts = tuple(sort for sort in takes if sort != "-")
    return Operation(name, sorts, gives, cast(Effect, effect), cast(Check, check))


_ROWS = (row.split() for row in _TABLE.splitlines() if row and not row.startswith("#"))
OPERATIONS = {row[0]: _operation(*row) for row in _ROWS}
INPUTS = ("input", "input_line", "input_truth", "input_list")
COMPARISONS = {
    "equal": "==",
    "unequal": "!=",
    "less": "<",
    "at_most": "<=",
    "greater": ">",
    "at_least": ">=",
}


def as_calls(names: str, operand: str, module: str = "") -> dict[str, str]:
    """Spellings that call a routine of the operation's own name. `operand` formats a position."""
    places = {name: range(len(OPERATIONS[name].takes)) for name in names.split()}
    return {x: f"{module}{x}({', '.join(map(operand.format, at))})" for x, at in places.items()}
