"""Everyday wordings, each against a plainer one, in a program that has defined their names."""

import pytest

from pseudocc.syntax import read

PREAMBLE = "read n, x, y, c, word, total, count\nnums = empty list\nfreq = empty map\n"

STATEMENTS = """
print nums with a space between each ~ print nums separated by spaces
print nums joined with ", " ~ print nums separated by commas
print x and y with no spaces between them ~ print x, y separated by ""
print nums separated by commas with no spaces ~ print nums separated by ","
print nums, one on each line ~ print nums one per line
print x and stay on the same line ~ print x without a newline
print n stars ~ print "*" * n
print whichever of x and y is larger ~ print the maximum of x and y
nums = list of n integers from input ~ read n integers into nums
fill nums with n numbers from the input ~ read n numbers into nums
read n heights into the list nums ~ read n numbers into nums
read the remaining numbers into nums ~ read numbers into nums until the end of input
read the first number into x ~ read x
read the sides x and y ~ read x, y
read n, the number of items ~ read n
read x and y from one line ~ read x, y
read a line called word ~ read a line into word
declare an array v of n integers ~ declare integer array v of size n
nums = list of n ones ~ nums = [1] * n
nums = n copies of x ~ nums = [x] * n
total and count start at 0 ~ total = 0, count = 0
set both total and count to 0 ~ total = 0, count = 0
assign 0 to x and 1 to y ~ x = 0, y = 1
set count back to 0 ~ count = 0
x is the new total ~ total = x
count is increased by 2 ~ count += 2
multiply total by itself ~ total *= total
replace n by its half ~ n = n / 2
divide n by 10 to remove the last digit ~ divide n by 10, rounding down
x = the units digit of n ~ x = n mod 10
x = floor of (x + y) / 2 ~ x = ⌊(x + y) / 2⌋
x = 2 to the nth power ~ x = 2 ** n
x = 2 to the n ~ x = 2 ** n
word = word followed by c ~ word = word + c
append an underscore to word ~ append '_' to word
pop x from nums ~ x = pop from nums
take x out of nums ~ remove x from nums
increase the count of word in freq by 1 ~ freq[word] += 1
arrange nums from biggest to smallest ~ sort nums in descending order
swap the elements at positions x and y of nums ~ swap nums[x] and nums[y]
if x is odd, add it to total ~ if x is odd, add x to total
if x is odd, double y ~ if x is odd, y *= 2
"""

HEADERS = """
if word is longer than c ~ if length of word > length of c
if c appears exactly once in word ~ if count of c in word = 1
if c does not appear in word ~ if c is not in word
if freq has no key word ~ if word is not in freq
if x goes into n evenly ~ if n mod x = 0
if x is not a divisor of n ~ if n mod x != 0
if x is anything other than 0 ~ if x != 0
if word is the same as its reverse ~ if word = reverse of word
count i down from n to 1 ~ for i = n downto 1
let i run from 1 to n ~ for i = 1 to n
count down from n to 1 using i ~ for i = n downto 1
for each row index r from 0 to n ~ for r = 0 to n
for each x in nums from last to first ~ for each x in reverse of nums
take each x in nums in turn ~ for each x in nums
define recursive function f with inputs x and y ~ function f(x, y)
function f takes integers x and y by reference ~ function f(ref integer x, ref integer y)
function f has parameters x (an integer) and y (a string) ~ function f(integer x, string y)
"""


def pairs(table):
    return [tuple(row.split(" ~ ")) for row in table.strip().splitlines()]


def reading(text):
    return read(PREAMBLE + text).statements[3].readings[0]


@pytest.mark.parametrize(("text", "plainer"), pairs(STATEMENTS))
def test_wordings_of_a_statement_agree(text, plainer):
    assert reading(text) == reading(plainer)


@pytest.mark.parametrize(("text", "plainer"), pairs(HEADERS))
def test_wordings_of_a_header_agree(text, plainer):
    assert reading(f"{text}\n    print r, x") == reading(f"{plainer}\n    print r, x")


def test_a_reason_is_left_out_but_not_what_follows_it():
    found = read(PREAMBLE + "add 1 to x because it is odd, then print x")
    assert found.statements[3].readings[0] == reading("add 1 to x, then print x")
    assert "because it is odd" in found.diagnostics[0].message


def test_a_negative_step_may_reach_its_goal_from_above():
    assert reading("until n reaches 9\n    add -1 to n") == reading("while n != 9\n    add -1 to n")


def test_declared_english_falls_back_on_them():
    declared = "create integers x and y\nread x, y\n"
    found = read(declared + "print x and y with no spaces between them")
    assert found.dialect.name == "contest"
    assert found.statements[2].readings[0].separator == ""


def test_it_stays_what_was_added():
    text = "if x is even, add it to total\notherwise add it to count"
    assert (
        read(PREAMBLE + text).statements[4].readings[0]
        == (read(PREAMBLE + text.replace(" it ", " x ")).statements[4].readings[0])
    )


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("read n\ncreate an array A of size n", "english"),
        ("read n\ncreate an array A of size n\nfor i from 1 to n\n  read A[i]", "english"),
        ("read n and m\ncreate an empty list v\nA = array of size n + m", "english"),
        ("create integer n\nread n\ncreate an array A of size n", "contest"),
    ],
)
def test_an_input_that_sizes_an_array_is_not_thereby_declared(text, style):
    assert read(text).dialect.name == style
