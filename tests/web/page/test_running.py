"""The console, stepping and the trace table."""

import json

from playwright.sync_api import expect

from tests.web.page.actions import (
    choose,
    line,
    press,
    replace_text,
    requests_to,
    run_tests,
    type_at_end,
)
from tests.web.served import DOUBLE, ENDLESS

IN_PYTHON = {"to": "python"}  # It starts sooner than a compiler does.
MARKUP = "<img src=x onerror=document.title=1></pre><b>bold</b>"
GAME = """REPEAT
    OUTPUT "Guess?"
    INPUT guess
    IF guess < 7 THEN
        OUTPUT "Too low"
    ENDIF
UNTIL guess = 7
OUTPUT "Right"
"""
FACTORIAL = """FUNCTION Fact(N : INTEGER) RETURNS INTEGER
    IF N = 1 THEN
        RETURN 1
    ENDIF
    RETURN N * Fact(N - 1)
ENDFUNCTION
OUTPUT "Start"
INPUT Size
OUTPUT Fact(Size)
"""


def answer(page, text):
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.insert_text(text)
    press(page, "Enter")


def test_a_guessing_game_is_played_by_keyboard(start):
    page = start(GAME)
    output, state = page.locator("#output"), page.locator("#run-state")
    press(page, "ControlOrMeta+Shift+Enter")
    expect(state).to_have_text("Waiting for input")
    expect(page.locator("#source .current-step")).to_have_text("INPUT guess")
    answer(page, "3")
    expect(output).to_have_text("Guess? 3 Too low Guess?")
    answer(page, "7")
    expect(state).to_have_text("Finished")
    expect(output).to_have_text("Guess? 3 Too low Guess? 7 Right")
    expect(output.locator(".typed")).to_have_text(["3", "7"])
    page.click("#trace-tab")
    expect(page.locator("#trace-panel tr", has_text="Too low").locator("td").first).to_have_text(
        "5"
    )


def test_stop_ends_a_run_and_old_results_are_marked_or_cleared(start):
    page = start(ENDLESS, options=IN_PYTHON)
    state, ending = page.locator("#run-state"), page.locator("#ending")
    page.click("#run")
    answer(page, "1")
    expect(page.locator("#trace-panel caption")).to_contain_text("the program went on")
    page.click("#stop")
    expect(state).to_have_text("Stopped")

    replace_text(page, "INPUT n\nOUTPUT 12 DIV n\n")
    expect(state).to_have_text("From before your last change")
    page.click("#run")
    answer(page, "0")
    expect(ending).to_contain_text("Line 2Division by zero")
    expect(page.locator("#source .note")).to_contain_text("Division by zero")
    type_at_end(page, "OUTPUT n + missing")
    expect(page.locator("#screen")).to_have_class("stale")
    expect(page.locator("#source .note")).not_to_contain_text("Division by zero")
    page.click("#run")
    expect(ending).to_contain_text("The program was not run")
    choose(page, "programs", "New program")
    expect(ending).to_be_empty()
    expect(page.locator("#output")).to_be_empty()


def test_stepping_goes_both_ways_and_to_breakpoints_with_the_stack_and_the_flowchart(start):
    page = start(FACTORIAL, options=IN_PYTHON)
    current, output = page.locator("#source .current-step"), page.locator("#output")
    frames = page.locator("#variables-panel .frame")
    page.click("#flowchart-tab")
    page.click("#step")
    expect(current).to_have_text('OUTPUT "Start"')
    expect(output).to_be_empty()
    press(page, "F10")
    expect(page.locator("#chart .lit")).to_have_text("INPUT Size")
    answer(page, "3")
    expect(current).to_have_text("OUTPUT Fact(Size)")
    expect(page.locator("#variables-panel .changed")).to_have_text("Size3")
    expect(output).to_have_text("Start 3")

    line(page, "RETURN 1").click()
    press(page, "F9")
    page.click("#onward")
    expect(current).to_have_text("RETURN 1")
    calls = ["Factline 3N1", "Factline 5N2", "Factline 5N3", "Main programline 9Size3"]
    expect(frames).to_have_text(calls)
    expect(page.locator("#chart .lit")).to_have_text("RETURN 1")
    page.click("#forward")
    expect(page.locator("#variables-panel")).to_contain_text("Fact returned 1")
    expect(frames).to_have_count(3)
    press(page, "Shift+F10")
    expect(frames).to_have_text(calls)
    page.click("#onward")
    expect(output).to_have_text("Start 3 6")
    expect(page.locator("#trace-panel th")).to_contain_text(["Depth", "Call", "Returns"])
    page.locator("#position").fill("1")
    expect(output).to_have_text("Start")
    expect(page.locator("#trace-panel tbody tr:not([hidden])")).to_have_count(1)

    page.click("#run")
    answer(page, "1")
    expect(frames).to_have_text(["Factline 3N1", "Main programline 9Size1"])
    page.locator("#source .cm-lineNumbers .breakpoint").click()
    expect(page.locator("#source .breakpoint")).to_have_count(0)
    page.click("#stop")
    expect(page.locator("#stepper")).to_be_hidden()
    expect(output).to_have_text("Start 1 1")


def test_a_breakpoint_on_a_line_that_runs_nothing_moves_on(start):
    page = start(f"{GAME}// Done\n", input="7", options=IN_PYTHON)
    for text in ("ENDIF", "// Done"):
        line(page, text).click()
        press(page, "F9")
    page.click("#run")
    expect(page.locator("#source .current-step")).to_have_text("UNTIL guess = 7")
    expect(page.locator("#source .cm-lineNumbers .breakpoint")).to_have_text(["7"])
    expect(page.locator("#notice")).to_contain_text("its breakpoint has moved to line 7")
    expect(page.locator("#notice")).to_contain_text("Nothing runs on line 9 or after it")


def test_a_run_after_tests_repeats_no_search_and_is_refused_only_for_errors(start):
    page = start(DOUBLE, [("1", "never")], input="21", options=IN_PYTHON | {"budget": 1})
    run_tests(page)
    expect(page.locator("#status")).to_have_text("Passes 0 of 1 test")
    searches, runs = requests_to(page, "/translate"), requests_to(page, "/live")
    page.click("#run")
    expect(page.locator("#output")).to_have_text("21 42")
    assert not searches
    assert runs[0]["program"]

    busy = {"status": "refused", "diagnostics": [{"severity": "error", "message": "it is busy"}]}
    page.route("**/translate", lambda route: route.fulfill(body=f"{json.dumps(busy)}\n"), times=1)
    run_tests(page)
    expect(page.locator("#messages")).to_contain_text("It is busy")
    page.click("#run")
    expect(page.locator("#run-state")).to_have_text("Finished")

    held = []
    page.route("**/translate", lambda route: held.append(route), times=1)
    type_at_end(page, "OUTPUT n + missing")
    page.click("#run")
    page.click("#stop")
    expect(page.locator("#run-state")).to_have_text("Stopped")
    held[0].continue_()
    run_tests(page)
    expect(page.locator("#tests .verdict")).to_have_text("Wrong answer")
    page.click("#run")
    expect(page.locator("#ending")).to_contain_text("The program was not run")


def test_output_follows_its_last_line_and_markup_stays_text(start):
    text = f'FOR i ← 1 TO 300\n    OUTPUT i\nNEXT i\nOUTPUT "{MARKUP}"\nINPUT last\n'
    page = start(text, [("1", "other")], name=MARKUP, options=IN_PYTHON | {"budget": 1})
    run_tests(page)
    expect(page.locator("#tests pre")).to_contain_text(MARKUP)
    page.click("#run")
    expect(page.locator("#answer")).to_be_in_viewport()
    page.click("#end-input")
    expect(page.locator("#ending .message")).to_be_in_viewport()
    for place in ("#output", "#trace-panel"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    page.click("#programs-button")
    expect(page.locator("#programs-menu")).to_contain_text(MARKUP)
    assert page.locator("img[src=x], b").count() == 0


def test_a_program_reads_its_files_and_keeps_those_that_it_writes(start, workbench):
    text = (
        'DECLARE Name : STRING\nOPENFILE "in.txt" FOR READ\nREADFILE "in.txt", Name\n'
        'OPENFILE "out.txt" FOR WRITE\nWRITEFILE "out.txt", "Dear " & Name\nCLOSEFILE "out.txt"\n'
    )
    page = start(text, options=IN_PYTHON)
    page.click("#prepared summary")
    file = {"name": "in.txt", "mimeType": "text/plain", "buffer": "Zoë\n".encode()}
    page.set_input_files("#data-files", file)
    expect(page.locator("#data-count")).to_have_text("(1)")
    page.click("#run")
    expect(page.locator("#data-count")).to_have_text("(2)")
    expect(page.get_by_label("out.txt", exact=True)).to_have_value("Dear Zoë\n")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert "Dear Zo" in next(workbench.programs.glob("*.json")).read_text()
