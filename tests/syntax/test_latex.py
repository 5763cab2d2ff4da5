"""LaTeX to plain lines. In the tables, ` // ` stands for a line break."""

import random
import re
from fractions import Fraction

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.syntax import read
from pseudocc.syntax.text import latex
from tests.corpus.samples import FOLDER, load


def cleaned(text: str) -> list:
    return latex.clean(text.split(" // "))


def plain(text: str) -> str:
    return " // ".join(line.text for line in cleaned(text) if line.text)


def warnings(text: str) -> list[tuple[int, str]]:
    doubts = (doubt for line in cleaned(text) for doubt in line.doubts)
    return [(each.span.line, each.message) for each in doubts if each.severity == "warning"]


GIVEN = r"\Require $a, b, n, x, \alpha, S, w_1, \ldots, w_n$ // "


@pytest.mark.parametrize(
    ("formula", "meaning"),
    [
        (r"2S[n] + \alpha w_n", "2 * S[n] + alpha * w[n]"),
        (r"(1-a)(b+x)", "(1 - a) * (b + x)"),
        (r"b^2 - 4ax", "b^2 - 4 * a * x"),
        (r"-b / 2a", "-b / (2 * a)"),
        (r"x \bmod 2n", "x mod (2 * n)"),
        (r"n(n+1)/2", "n * (n + 1) / 2"),
        (r"aw_1w_2", "a * w[1] * w[2]"),
        (r"w_{2n-1} + w_{w_n}", "w[2 * n - 1] + w[w[n]]"),
        (r"\frac{a+b}{2x}", "(a + b) / (2 * x)"),
        (r"a / \frac12 + \frac{a}{b}^2", "a / (1 / 2) + (a / b)^2"),
        (r"\left\lceil \frac{n}{2} \right\rceil \lfloor x \rfloor", "⌈n / 2⌉ * ⌊x⌋"),
        (r"\sqrt{a} \sqrt[3]{b} \sqrt[n]{x}", "sqrt(a) * cbrt(b) * (x^(1 / n))"),
        (r"||a| - |b|| + 2|w|", "abs(|a| - |b|) + 2 * length(w)"),
        (r"e^{-x^2} + 2^{n-1} + 10^{-9}", "exp(-x^2) + 2^(n - 1) + 10^(-9)"),
        (r"\log_2 n + \ln(x) \sin^2 x", "log2(n) + ln(x) * sin(x)^2"),
        (r"\log_b 2x", "(log(2 * x) / log(b))"),
        (r"(n-1)! \cdot n!", "factorial((n - 1)) * factorial(n)"),
        (r"1{,}000 + 10\,000", "1000 + 10000"),
        (r"\min\{a,\; -\infty\}", "min(a, -∞)"),
        (r"(S \cup \{a\}) \setminus \emptyset", "(S ∪ {a}) \\ ∅"),
        (r"\sum_{i=1}^n w_i^2 + a", "sum(w[i]^2 for i = 1 to n) + a"),
        (r"\max_{1 \le i < n} w_i - i", "max(w[i] - i for i = 1 to n - 1)"),
        (r"\prod_{i=1, i \ne a}^{n} i", "product(i for i = 1 to n if i != a)"),
        (r"\sum_{v \in S} v \bmod n", "sum(v for v in S) mod n"),
        (r"\sum_{d \mid n} d", "sum(d for d = 1 to n if d divides n)"),
        (r"\sum_{1 \le i < j \le n} ij", "sum(i * j for i = 1 to n for j = i + 1 to n)"),
        (r"\sum_i w_i", "sum(w_i for w_i in w)"),
        (r"\arg\min_i w_i", "argmin(w[i] for i = 1 to n)"),
        (r"\max\{w_i : i \in [n]\}", "max(w[i] for i = 1 to n)"),
        (r"\{v \in S \mid v > a\}", "{v for v in S if v > a}"),
        (r"w_1 + \cdots + w_n", "sum(w[1..n])"),
        (r"a \nmid b + 1 \land \lnot x", "not (a divides b + 1) and not x"),
        (r"a \not\equiv b \pmod{n}", "not (a = b (mod n))"),
        (r"\mathbb{1}[a<-b]", "(1 if a < -b else 0)"),
        (r"\begin{cases} a & \text{if } x \\ b & \text{else} \end{cases}", "(a if x else b)"),
        (r"a \equiv b \bmod n", "a = b (mod n)"),
        (r"x \in [0, n) \lor [a = b]", "(0 <= x < n) or (1 if a = b else 0)"),
        (r"\exists v \in S : v > a", "any(v > a for v in S)"),
        (r"\forall v \in S \text{ with } v > a, v < b", "all(v < b for v in S if v > a)"),
        (r"\forall u \in S\ \exists v \in S : u < v", "all(any(u < v for v in S) for u in S)"),
        (r"\sum_{n/2 < i < \sqrt{x}} i", "sum(i for i = ⌊n / 2⌋ + 1 to ⌈sqrt(x)⌉ - 1)"),
        (r"\sum_{i=1}^n i / \sum_{i=1}^a i", "sum(i for i = 1 to n) / sum(i for i = 1 to a)"),
        (r"1,000,007 + 10~500 + \max(1,500) + .5a", "1000007 + 10500 + max(1, 500) + 0.5 * a"),
        (r"{n \choose 2} + x^{1 \over 2}", "binomial(n, 2) + x^(1 / 2)"),
        (r"2{a + b \over n}", "2 * ((a + b) / n)"),
        (r"\frac{a}{2}\left[b + x\right] + 2\{a - b\}", "(a / 2) * (b + x) + 2 * (a - b)"),
        (r"\begin{cases} a & x > 0, b > 0 \\[2pt] b \end{cases}", "(a if x > 0 and b > 0 else b)"),
        (r"\left\{\begin{array}{ll} a & x \\ b & \end{array}\right.", "(a if x else b)"),
        (r"\text{``caf\'e na\"{\i}ve''}", '"café naïve"'),
        (r"\text{``a \& b''}", '"a & b"'),
        (r"\textsc{white}", '"white"'),
    ],
)  # fmt: skip
def test_a_formula_is_spelt_out(formula, meaning):
    text = GIVEN + rf"\State $y \gets {formula}$"
    assert plain(text).split(" // ")[1] == f"y <- {meaning}"
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("steps", "meaning"),
    [
        (r"x' \gets \hat{x} + \bar x_{max} + x^*", "x_prime <- x_hat + x_bar_max + x_star"),
        (r"a \gets 1; b \gets 2; ab \gets 3; c \gets ab + ba", "c <- ab + b * a"),
        (r"a \gets 1; f_a \gets 2; a \gets f_a", "a <- f_a"),
        (r"n \gets 2; s_1 \gets 1; s_2 \gets 2; y \gets s_n + s_1", "y <- s[n] + s[1]"),
        (r"v \gets 1; d(v) \gets 0; y \gets d(v+1)", "y <- d[v + 1]"),
        (r"k \gets 0; x^{(k+1)} \gets 2x^{(k)}", "x[k + 1] <- 2 * x[k]"),
        (r"\delta \gets 1; \Delta \gets 2; y \gets \Delta - \delta", "y <- Delta_2 - delta"),
        (r"\Delta t \gets 1; y \gets 2\Delta t", "y <- 2 * Delta_t"),
        (r"max \gets 1; step \gets 2; y \gets 2\,step + max", "y <- 2 * step + max"),
        (r"k \gets 1; x^{k+1} \gets x^k - x^{k-1}", "x[k + 1] <- x[k] - x[k - 1]"),
        (r"\sigma^2 \gets 4; y \gets 2\sigma^2", "y <- 2 * sigma_2"),
        (r"i \gets 1; s_i \gets 2; s \gets s + s_i", "s_value <- s_value + s[i]"),
        (r"S \gets S \cup T; y \gets |T|", "y <- length(T)"),
        (r"n \gets 2; c \gets \mathbf{0}_n", "c[1..n] <- 0"),
        (r"x \gets 1; \mathbf{x} \gets 2; y \gets x + \bm{x}", "y <- x + x_vector"),
        (r"i \gets 1; \vec{x} \gets 2; y \gets x_i + \vec{x}_i", "y <- x[i] + x[i]"),
        (
            r"i \gets 1; A_{i,i} \gets 2; y \gets A_{12} A_{i1} A_{2i}",
            "y <- A[1, 2] * A[i, 1] * A[2, i]",
        ),
        (r"\mathbf{x} \gets 1; \vec{x} \gets 2; y \gets \bm{x} - \vec{x}", "y <- x - x_arrow"),
        (r"x = 1; \vec{x} = 2; y = x - \vec{x}", "y = x - x_vector"),
        (r"mu \gets 1; \mu \gets 2; y \gets mu - \mu", "y <- mu_spelt - mu"),
        (r"m \gets 1; u \gets 1; \mu \gets 2; y \gets mu - \mu", "y <- m * u - mu"),
        (r"e \gets 1; y \gets 2e-1 + 1e-6", "y <- 2 * e - 1 + 1e-6"),
        (r"a \gets 1 \quad b \gets 2", "b <- 2"),
    ],
)
def test_the_whole_text_settles_what_a_name_is(steps, meaning):
    assert plain(rf"\State ${steps}$").split(" // ")[-1] == meaning


@pytest.mark.parametrize(
    ("header", "meaning"),
    [
        (r"$i = 1, 2, \ldots, n$", "i = 1 to n"),
        (r"$i = 1, 3, \ldots, 2n-1$", "i = [1, 3, ..., 2 * n - 1]"),
        (r"$i = 1, 2, 4, \ldots, n$", "i = [1, 2, 4, ..., n]"),
        (r"$i = n, n-1, \dots, 1$", "i = n downto 1"),
        (r"$i = a^2, a^2 + a, \dots, n$", "i = [a^2, a^2 + a, ..., n]"),
        (r"$i = n, \dots, 2, 1$", "i = n downto 1"),
        (r"$i = n, \dots, 2$", "i = n downto 2"),
        (r"$i = n - 1, \dots, k + 1$", "i = n - 1 downto k + 1"),
        (r"$i = n, \dots, a$", "i = n to a"),
        (r"$i = n$ to $k$", "i = n to k"),
        (r"$i = a, 2a, \dots$", "i = [a, 2 * a, ..., ∞]"),
        (r"$i = 9, 7, \dots$", "i = [9, 7, ..., -∞]"),
        (r"$i = a, \dots, n$", "i = a to n"),
        (r"$i = n, \dots, 2n$", "i = n to 2 * n"),
        (r"$i \gets 1, n$", "i = 1 to n"),
        (r"$i = 0 : n-1$", "i = 0 to n - 1"),
        (r"$i \gets 1 \to n$", "i = 1 to n"),
        (r"$i \in \{0, \dots, n\}$", "i = 0 to n"),
        (r"$i \in [1..n]$", "i = 1 to n"),
        (r"$0 \le i < n$", "i = 0 to n - 1"),
        (r"$i \gets n$ \textbf{down to} $1$", "i <- n down to 1"),
        (r"$i \gets 1$ \textbf{to} $n$ \textbf{step} $2$", "i <- 1 to n step 2"),
        (r"$t = 1, 2, \ldots$", "(t = 1; true; t += 1)"),
        (r"each item $v \in S$", "each v in S"),
        (r"$(u, v) \in S$", "each (u, v) in S"),
    ],
)
def test_a_range_becomes_a_loop(header, meaning):
    assert plain(GIVEN + rf"\For{{{header}}} \State print $1$ \EndFor").split(" // ")[1] == (
        f"for {meaning} do"
    )


IF_ELSE = "if a then // x <- 1 // else // x <- 2 // end if"
DO_WHILE = "repeat // x <- 1 // until not (a)"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (r"\IF{$a$} \STATE $x \gets 1$ \ELSE[no] \STATE $x \gets 2$ \ENDIF", IF_ELSE),
        (r"\eIf(\tcp*[h]{c}){$a$}{$x \gets 1$\;}(\tcc*[f]{d}){$x \gets 2$\;}", IF_ELSE),
        (r"\leIf{$a$}{$x \gets 1$}{$x \gets 2$}", IF_ELSE),
        (r"\lIf{$a$}{$x \gets 1$}\; // \tcp{or} // \lElse{$x \gets 2$}", IF_ELSE),
        (r"\li \If $a$ // \li \Then $x \gets 1$ // \li \Else $x \gets 2$ // \End", IF_ELSE),
        (r"\SetKwIF{Si}{SinonSi}{Sinon}{}{}{}{}{} \eSi{$a$}{$x \gets 1$}{$x \gets 2$}", IF_ELSE),
        (r"\SetKwRepeat{Do}{do}{while} \Do{$a$}{$x \gets 1$\;}", DO_WHILE),
        (
            r"\algdef{SE}[DO]{Do}{doWhile}{\algorithmicdo}[1]{\algorithmicwhile\ #1} // "
            r"\Do \State $x \gets 1$ \doWhile{$a$}",
            DO_WHILE,
        ),
        (
            r"\algnewcommand\algorithmicforeach{\textbf{for each}} // "
            r"\algdef{S}[FOR]{Each}[1]{\algorithmicforeach\ #1\ \algorithmicdo} // "
            r"\Each{$x \in S$} \State print $x$ \EndFor",
            "for each x in S do // print x // end for",
        ),
        (
            r"\SetKwFor{Times}{repeat}{times}{end} \Times{$3$}{print $1$\;}",
            "repeat 3 times // print 1 // end loop",
        ),
        (
            r"\SetKwProg{Fn}{def}{\string:}{} \SetKwFunction{F}{Add-One} \SetKwData{Top}{top} // "
            r"\Fn{\F{\Top}}{\KwRet{$\Top + 1$}\;}",
            "function Add_One(top) // return top + 1 // end function",
        ),
        (
            r"\makeatletter \def\BState{\State\hskip-\ALG@thistlm} \makeatother // "
            r"\BState $x \gets 1$ \label{l} \hfill $\triangleright$ one // \State print $x$",
            "x <- 1 // print x",
        ),
        (
            r"\newcommand{\inc}[2][1]{#2 \gets #2 + #1} \let\up\inc // "
            r"\State $\inc{a}$ \State \textcolor{red}{$\up[2]{b}$}",
            "a <- a + 1 // b <- b + 2",
        ),
        (
            r"\renewcommand{\algorithmicensure}{\textbf{Initialize:}} // "
            r"\REQUIRE $n$ // \ENSURE $x \gets n$ // \RETURN $x$",
            "Require: n // x <- n // return x",
        ),
        (r"\State $x \gets a +$ // \Statex \qquad $b$", "x <- a + b"),
        (r"$x \gets 1$ // print $x$ and // $y$\;", "x <- 1 // print x and y"),
        (r"\iffalse \State $x$ \fi // % \State $y$ // \State $x \gets 3$", "x <- 3"),
        (r"\State Let $f(x) = 2x$", "function f(x) // return 2 * x // end function"),
        (
            r"\If{$a_i > 0$ or $i = 2$ and $b$ for all $i \in [n]$} \EndIf",
            "if all(a[i] > 0 or i = 2 and b for i = 1 to n) then // end if",
        ),
        (
            r"\If{there is no $v \in S$ with $v = 1$ or $v > 2$ and $v < 5$} \EndIf",
            "if (not any(v = 1 or v > 2 and v < 5 for v in S)) then // end if",
        ),
        (
            r"\If{$n > 0$ and $a_i > 0$ for all $i \in [n]$} \EndIf",
            "if n > 0 and all(a[i] > 0 for i = 1 to n) then // end if",
        ),
        (
            r"\State $i \gets 7$ \State print $i$, ``i'' for $i = 1, \dots, 3$",
            'i <- 7 // for i2 = 1 to 3 do // print i2, "i" // end for',
        ),
        (
            r"\newif\ifa \atrue \let\ifb\iffalse \ifa \def\k{1} \else \def\k{2} \fi // "
            r"\State $x \gets \ifb{3}\ifa 4\fi \else \k \fi$",
            "x <- 1",
        ),
        (
            r"\let\was\phi \let\phi\varphi \let\varphi\was // \State $\phi \gets \varphi$",
            "varphi <- phi",
        ),
        (r"\State $\triangleright$ done \Return $x$", "return x"),
        (r"\State /* next */ $x \gets 1$", "x <- 1"),
        (r"\State $x \gets a$ // \Statex \qquad $/ b$", "x <- a / b"),
        (
            r"\Require $X = x_1 \dots x_m$ \State print $x_m$",
            "Require: X = X[1]..X[m] // print X[m]",
        ),
        (r"\PRINT $n$, ``is odd''", 'print n, " is odd"'),
        (
            r"\State $d_i \gets 0 \quad \forall i \in S$",
            "for each i in S do // d[i] <- 0 // end for",
        ),
        (
            r"\State read $u$ \ForAll{$(u, v) \in E$} \State print $v$ \EndFor",
            "read u // for each (u_here, v) in E do // if not (u_here = u) then continue // "
            "print v // end for",
        ),
    ],
)  # fmt: skip
def test_the_packages_give_the_same_lines(text, meaning):
    assert plain(text) == meaning


def test_each_line_keeps_its_place_and_its_comments():
    text = (
        r"\def\reset{$x \gets 0$\;} // \begin{algorithm} // \While(\tcp*[h]{go on}){$a$ // "
        r"}{ // \reset % again // } // \end{algorithm}"
    )
    found = [(line.span.line, line.text, line.comments) for line in cleaned(text)]
    assert found == [(3, "while a do", ("go on",)), (5, "x <- 0", ("again",)), (6, "end while", ())]


def algorithm(caption: str, *rows: str) -> str:
    start = rf"\begin{{algorithm}} \caption{{{caption}}} \begin{{algorithmic}}"
    return " // ".join((start, *rows, r"\end{algorithmic} \end{algorithm}"))


def test_an_algorithm_that_is_called_by_its_caption_is_a_function():
    helper = algorithm(r"\textsc{Twice}", r"\Require a number $x$", r"\State \Return $2x$")
    main = algorithm("Main", r"\Require $n$", r"\State \Return \Call{Twice}{$n$}")
    assert plain(f"{helper} // {main}") == (
        "function Twice(x) // return 2 * x // end function // Require: n // return Twice(n)"
    )


def test_of_two_algorithms_with_their_own_input_one_is_left_out_with_a_warning():
    first = algorithm("One", r"\Require $a$", r"\State \Return $a$")
    second = algorithm("Two", r"\Require $b$", r"\State \Return $b$")
    assert plain(f"{first} // {second}") == "Require: a // return a"
    assert [line for line, _ in warnings(f"{first} // {second}")] == [5]


def test_an_algorithm_that_runs_after_another_gets_a_warning_unless_it_says_that_it_continues():
    first = algorithm("One", r"\Require $a$", r"\State $b \gets a$")
    for caption, lines in (("Two", [5]), ("One, continued", [])):
        second = algorithm(caption, r"\State \Return $b$")
        assert [line for line, _ in warnings(f"{first} // {second}")] == lines


@pytest.mark.parametrize(
    ("one", "two"), [(r"\hspace{3mm}", r"\hspace{.6cm}"), ("~~", "~~~~"), (r"\quad", r"\hskip 2em")]
)
def test_the_widths_of_spaces_nest_blocks_that_have_no_end(one, two):
    rows = ("while $a$ do", one + " if $b$ then", two + "$a = 1$", two + "$b = 1$", one + "$b = 2$")
    (loop,) = read("".join(f"\\State {row}\n" for row in rows)).statements
    assert [len(each.body or ()) for each in loop.body] == [2, 0]


def test_a_series_with_unequal_steps_has_no_reading():
    (loop,) = read(r"\For{$p = 2, 3, 5, \dots, 9$} \State print $p$ \EndFor").statements
    assert not loop.readings


def test_an_input_that_is_not_used_is_still_read():
    text = r"\Require a tolerance $\varepsilon$, $p \in [0, 1)$, $n$" "\n" r"\State \Return $n$"
    (reading,) = read(text).statements[0].readings
    assert [target.text for target in reading.targets] == ["varepsilon", "p", "n"]


def test_a_caption_that_is_also_a_built_in_makes_no_function():
    text = algorithm("Max of two", r"\Require $a, b$", r"\State \Return $max(a, b)$")
    assert plain(text) == "Require: a, b // return max(a, b)"


def test_the_prose_of_a_paper_may_hold_anything():
    prose = r"See \url{a%b}, \verb|{| and $\int \unknown$. " + "Words. " * 200
    listing = r"\begin{verbatim} // \begin{algorithm} { // \end{verbatim}"
    body = algorithm("One", r"\State print $1$")
    text = rf"\def\again{{\again}} // \begin{{document}} // {prose} \again // {listing} // {body}"
    assert [s.text for s in read(text.replace(" // ", "\n")).statements] == ["print 1"]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (r"$x \gets a \pm b$", r"\pm has no known meaning"),
        (r"$x \gets \int_0^1 t$", r"\int has no known meaning"),
        (r"$x \gets \begin{pmatrix} 1 \end{pmatrix}$", "pmatrix} has no known meaning"),
        (r"$x \gets \sum_{j < i} j$", "it is unclear what j < i runs over"),
        (r"$x \gets \frac{1}{2$", "never closed"),
        (r"$x \gets \arg\min_{1 \le a < b \le i} a$", "can choose only one variable"),
        (r"$x \gets i!!$", "!! has no known meaning"),
        (r"\input{steps}", r"\input is not followed"),
        (r"\iffalse", "never ends"),
        (r"\For{$1 \le a < b \le i$} \State \textbf{break} \EndFor", "this break"),
        ("$x \\gets 1 // $y \\gets 2$", "a $ on this line is never closed"),
        (r"$x \gets 1", "a $ on this line is never closed"),
        (r"\def\a{\a} \a", "expand without end"),
        (r"\def\a#1{\a{#1#1}} \a{x}", "expand without end"),
        ("$" + r"\{" * 40 + r"x : y\}" * 40 + "$", "too intricate"),
        ("{" * 500 + "}" * 500, "nest too deeply"),
        ("$" + "(" * 500 + "$", "nest too deeply"),
    ],
)
def test_what_is_not_known_is_an_error_on_its_line(step, words):
    with pytest.raises(InputError, match=re.escape(words)) as refusal:
        cleaned(rf"\State read $i$ // \State {step} // \State print $x$")
    assert refusal.value.diagnostic.span.line == 2


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (r"\State $y \gets 1/2x$", "taken as the divisor"),
        (r"\State $y \gets a + b \bmod n$", "last term alone"),
        (r"\State read $u$ \For{$(u, v) \in S$} \State print $v$ \EndFor", "at hand"),
        (r"\State $y \gets a \div b$", "real division"),
        (r"\For{$i = n, \dots, 1$} \State print $i$ \EndFor", "count down"),
        (r"\For{$i = -1, 1$} \State print $i$ \EndFor", "through 0"),
        (r"\For{$i \in S$ in parallel} \State print $i$ \EndFor", "one after another"),
        (r"\State $y \gets n/2(n+1)$", "taken as the divisor"),
        (r"\State $y \gets 1\frac{1}{2}$", "not added"),
        (r"\State $y \gets [n/2]$", "not rounded"),
        (r"\State $y \gets \prod_{i=1}^n w_i / a$", "each factor"),
        (r"\State $y \gets \max_{v \in S} v \bmod a$", "not of each term"),
        (r"\State $w_i \gets w_i / w_1$ for all $i \in [n]$", "not all at once"),
        (r"\State $y \gets a$ (the first moment)", "taken as a remark"),
        (r"\State $e \gets 3; y \gets 2e-1$", "times the variable e"),
        (r"\State $y \gets alpha$", r"the same as \alpha"),
        (r"\State $\mathbf{z} \gets S; y \gets \vec{z}$", "arrow is taken to be the bold z"),
        (r"\State $x^2 \gets 4; y \gets x^2$", "no power of x"),
        (r"\State $v_i \gets 1$ \For{$i \in S$} \State print $v_i$ \EndFor", "one name"),
        (r"\State y = n % 3", "no remainder"),
    ],
)
def test_a_guess_is_reported(row, words):
    ((line, message),) = warnings(GIVEN + row)
    assert line == 2 and words in message


VALUES = {"a": 2, "b": 3, "alpha": 5, "x_prime": 7, "total": 11, "k": 1}
LEAVES = {
    "a": 2, "b": 3, r"\alpha ": 5, "x'": 7, r"\mathit{total}": 11, "w_k": 13, "w_{k+1}": 17,
    r"\twice{b}": 6,
}  # fmt: skip


def _factor(rng: random.Random, depth: int) -> tuple[str, Fraction]:
    if not depth or rng.random() < 0.4:
        text = rng.choice(list(LEAVES))
        return text, Fraction(LEAVES[text])
    (text, value), (other, divisor) = _sum(rng, depth - 1), _term(rng, depth - 1)
    shapes = [
        (rf"\left({text}\right)", value),
        (f"({text})^2", value**2),
        (rf"\lfloor {text} \rfloor ", Fraction(value // 1)),
        (rf"\lvert {text} \rvert ", abs(value)),
        (rf"\max\{{{text}, {other}\}}", max(value, divisor)),
    ]
    return rng.choice(
        shapes + [(rf"\frac{{{text}}}{{{other}}}", value / (divisor or 1))] * bool(divisor)
    )


def _term(rng: random.Random, depth: int) -> tuple[str, Fraction]:
    text, value = _factor(rng, depth)
    for _ in range(rng.randint(0, 2)):
        other, factor = _factor(rng, depth)
        # A name just before a parenthesis could be a function.
        gaps = [r" \cdot ", r" \times ", *[" ", r"\,"] * ("(" not in other[:6])]
        text, value = text + rng.choice(gaps) + other, value * factor
    return text, value


def _sum(rng: random.Random, depth: int) -> tuple[str, Fraction]:
    (text, value), (other, term) = _term(rng, depth), _term(rng, depth)
    return rng.choice([(f"{text} + 2{other}", value + 2 * term), (f"{text}-{other}", value - term)])


def test_a_random_formula_keeps_its_value():
    rng = random.Random(1)
    head = r"\def\twice#1{\lvert 2#1 \rvert} // \Require $a, b, \alpha, x', \mathit{total}, k, w$"
    names = {name: Fraction(value) for name, value in VALUES.items()}
    names |= {"w": {1: Fraction(13), 2: Fraction(17)}, "floor": lambda x: Fraction(x // 1)}
    for _ in range(50):
        formula, value = _sum(rng, 2)
        spelt = cleaned(rf"{head} // \State $y \gets w_{{k+1}}$ // \State $y \gets {formula}$")[
            -1
        ].text
        python = re.sub(r"\|([^|]*)\|", r"abs(\1)", spelt.removeprefix("y <- "))
        python = python.replace("^", "**").replace("⌊", "floor(").replace("⌋", ")")
        assert eval(python, names) == value, (formula, spelt)


def test_damaged_latex_is_read_or_refused_on_one_of_its_lines():
    rng = random.Random(2)
    texts = [sample.text for sample in load(FOLDER / "latex.txt")]
    pieces = [piece for text in texts for piece in re.findall(r"\\\w+|\\.|\w+|\S", text)]
    for _ in range(400):
        parts = re.findall(r"(?s)\\\w+|\\.|.", rng.choice(texts))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randint(0, 2)] = [rng.choice(pieces) + " "]
        raw = "".join(parts).splitlines()
        try:
            spans = [line.span for line in latex.clean(raw)]
        except InputError as refusal:
            spans = list(filter(None, [refusal.diagnostic.span]))
        assert all(raw[span.line - 1] == span.text for span in spans)
