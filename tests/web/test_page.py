"""The page, in headless Chromium."""

import shutil

import pytest

import pseudocc
from pseudocc.serialise import read_pins
from tests.web.served import DOUBLE, ENDLESS, PATIENCE, SLIP

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

MARKUP = "<img src=x onerror=document.title=1></pre><b>bold</b>"


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, timeout=PATIENCE * 1000)


@pytest.fixture
def page(browser, workbench):
    """Whatever a test does, the page must raise no error and ask only its own server."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, errors, urls = context.new_page(), [], []
        page.set_default_timeout(PATIENCE * 1000 / 3)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: is_fault(said) and errors.append(said.text))
        page.on("request", lambda request: urls.append(request.url))
        page.goto(workbench.address)
        expect(page.locator("#cpp")).to_contain_text("int main")
        yield page
    assert not errors
    assert all(url.removeprefix("blob:").startswith(workbench.origin) for url in urls)


def is_fault(said):
    """The browser logs each refusal too, and those are no fault of the page."""
    return said.type == "error" and "responded with a status" not in said.text


def write(page, text):
    """Starts afresh, with this text and no tests."""
    page.click("#clear-tests")
    page.click("#source .cm-content")
    page.keyboard.press("ControlOrMeta+a")
    with page.expect_response("**/translate"):
        page.keyboard.insert_text(text)


def line(page, editor, words):
    return page.locator(f"#{editor} .cm-line", has_text=words)


def add_test(page, given, expected):
    page.click("#add-test")
    page.keyboard.insert_text(given)
    page.keyboard.press("Tab")
    page.keyboard.insert_text(expected)


def test_type_pin_an_alternative_add_a_test_and_see_it_pass(page):
    write(page, "INPUT n\n")
    page.keyboard.type("OUTPUT n * 2")
    expect(page.locator("#cpp")).to_contain_text("cout << to_text(n * 2) << endl;")

    line(page, "cpp", "cin >> n").hover()
    expect(page.locator("#source .partner")).to_have_text("INPUT n")
    line(page, "source", "OUTPUT").click()
    expect(page.locator("#cpp .partner").first).to_contain_text("cout")

    page.locator("#choices button", has_text="cout << to_text(n * 2);").click()
    expect(page.locator("#source .pinned")).to_have_text("OUTPUT n * 2")
    add_test(page, "21", "42")
    page.click("#start")
    expect(page.locator("#tests .verdict")).to_have_text("Passed")
    expect(page.locator("#cpp")).to_contain_text("cout << to_text(n * 2);")

    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    code = page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as saved:
        page.click("#download")
    assert saved.value.path().read_text() == code
    with page.expect_download() as saved:
        page.click("#download-pins")
    pins = read_pins(saved.value.path().read_text())
    assert pseudocc.translate(DOUBLE, pins=pins, check=False).cpp == code


def test_pins_follow_their_lines_and_work_survives_a_reload(page):
    write(page, "INPUT n\nOUTPUT n * 2")
    pinned, press = page.locator("#source .pinned"), page.keyboard.press
    expect(page.locator("#choices")).to_contain_text("n * 2")
    press("Alt+Enter")
    page.locator("#pin").fill("cout << n + n;")
    press("Enter")
    expect(page.locator("#cpp")).to_contain_text("cout << n + n;")

    for key in ("Home", "Enter", "ArrowUp"):
        press(key)
    page.keyboard.insert_text("OUTPUT 7")
    expect(line(page, "cpp", "cout")).to_contain_text(["cout << 7", "cout << n + n;"])
    press("Alt+ArrowDown")
    expect(line(page, "cpp", "cout")).to_contain_text(["cout << n + n;", "cout << 7"])
    press("ArrowUp")
    press("ControlOrMeta+Shift+K")
    expect(pinned).to_have_count(0)
    press("ControlOrMeta+z")
    expect(pinned).to_have_text("OUTPUT n * 2")

    add_test(page, "5", "107")
    page.select_option("#example", "latex")
    expect(page.locator("#cpp")).to_contain_text("Euclid")
    page.get_by_role("button", name="Undo").click()
    page.click("#theme")
    page.reload()
    expect(page.locator("#cpp")).to_contain_text("cout << n + n;")
    expect(page.get_by_label("Test 1: expected")).to_have_value("107")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    pinned.click()
    page.click("#unpin")
    expect(page.locator("#cpp")).to_contain_text("cout << to_text(n * 2)")

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_python_is_shown_run_and_saved_and_the_choice_is_kept(page):
    write(page, DOUBLE)
    page.select_option("#language", "python")
    line(page, "cpp", "print(").hover()
    expect(page.locator("#source .partner")).to_contain_text("OUTPUT")
    page.reload()
    expect(page.locator("#cpp")).to_contain_text("print(")
    page.click("#run-tab")
    page.fill("#input", "21")
    page.click("#start")
    expect(page.locator("#output")).to_have_text("42")
    with page.expect_download() as saved:
        page.click("#download")
    assert saved.value.suggested_filename == "program.py"
    assert saved.value.path().read_text() == pseudocc.translate(DOUBLE, to="python").code


def test_errors_and_departures_stand_on_their_lines(page):
    write(page, "x ← 1\nOUTPUT x + missing\nOUTPUT x\n")
    expect(page.locator("#source .cm-lintRange-error")).to_have_text("missing")
    expect(page.locator(".cm-line:has-text('missing') + .note")).to_contain_text("missing")
    expect(page.locator("#messages")).to_contain_text("Line 2")

    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(SLIP)
    drop = """() => {
        const dataTransfer = new DataTransfer();
        const files = {"a.in": "3", "a.out": "6", "b.in": "10", "b.out": "55"};
        for (const name in files) dataTransfer.items.add(new File([files[name]], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop)
    expect(page.get_by_label("Test b: expected")).to_have_value("55")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator("#status")).to_contain_text("1 departure")
    expect(page.locator(".cm-line:has-text('WHILE i') + .note")).to_contain_text("<=")
    expect(page.locator("#messages")).to_contain_text("Strict (under Options)")

    page.get_by_role("button", name="Options").click()
    page.get_by_label("Strict").check()
    page.keyboard.press("Escape")
    page.click("#start")
    expect(page.locator("#tests .verdict")).to_have_text(["Wrong answer"] * 2)
    expect(page.locator("#tests mark")).to_have_text(["3", "45"])


def test_a_dropped_folder_gives_all_its_tests(page, tmp_path):
    for name in ("1.in", "1.out", "._1.in", "secret/2.in", "secret/2.ans", "__MACOSX/3.in"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})
    expect(page.get_by_label("Test secret/2: expected")).to_have_value("secret/2.ans")


def test_the_tests_after_an_endless_loop_are_shown_as_not_run(page):
    write(page, ENDLESS)
    names = ("1.in", "1.out", "2.in", "2.out")
    files = [{"name": name, "mimeType": "text/plain", "buffer": b"1"} for name in names]
    page.set_input_files("#files", files)
    expect(page.get_by_label("Test 2: expected")).to_have_value("1")
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Strict").check()
    page.keyboard.press("Escape")
    page.click("#start")
    expect(page.locator("#tests .verdict")).to_have_text(["Too slow", "Not run"])


def test_an_example_takes_its_style_with_it_but_a_chosen_style_stays(page):
    style = page.locator("#style")
    page.select_option("#example", "spoc")
    page.click("#source .cm-content")
    page.keyboard.press("Enter")
    expect(style).to_have_value("spoc")
    write(page, DOUBLE)
    expect(style).to_have_value("")

    style.select_option("aqa")
    page.click("#source .cm-content")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("OUTPUT 1")
    expect(page.locator("#cpp")).to_contain_text("cout << 1")
    expect(style).to_have_value("aqa")


def test_markup_stays_text(page):
    write(page, f'OUTPUT "{MARKUP}"\n')
    expect(page.locator("#cpp")).to_contain_text(MARKUP)
    add_test(page, "", "other")
    page.click("#start")
    expect(page.locator("#tests pre")).to_have_text(MARKUP)
    page.click("#run-tab")
    page.check("#trace")
    page.click("#start")
    expect(page.locator("#output")).to_have_text(MARKUP)
    expect(page.locator("#trace-table")).to_contain_text("<img src=x")
    assert page.locator("main img[src=x], main b").count() == 0
    assert page.title() == "pseudocc workbench"


def test_a_search_shows_progress_and_can_be_cancelled(page):
    write(page, ENDLESS)
    add_test(page, "1", "never")
    page.click("#start")
    expect(page.locator("#progress-text")).to_contain_text("Tried")
    page.click("#cancel")
    expect(page.locator("#job")).to_be_hidden()
    expect(page.locator("#status")).to_contain_text("Preview")

    page.evaluate("localStorage.removeItem('pseudocc.token')")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("Open the address")
