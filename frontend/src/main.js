// The workbench: holds the user's work, and joins the parts of the page.

import { call, takeToken } from "./api.js";
import { byId, capitalised, download, element } from "./dom.js";
import { Editors } from "./editors.js";
import * as frame from "./frame.js";
import { Inspector, message } from "./inspector.js";
import { readOptions, writeOptions } from "./options.js";
import { Requests } from "./requests.js";
import { clearRun, showRun } from "./run.js";
import { remarks, summary } from "./status.js";
import { keep, recall } from "./storage.js";
import { Tests } from "./tests.js";

const TYPING_PAUSE_MS = 700;

let examples = [];
let style = null;
let isExampleStyle = false;
let shown = {};
let isSaved = true;
let remarksTimer;
let lastEdit = -Infinity;

const editors = new Editors({
  onEdit: changed,
  onReplace: dropExampleStyle,
  onMove: () => inspector.showLine(),
});
const inspector = new Inspector(editors);
const tests = new Tests({ onEdit: changed, onRefusal: (why) => frame.showNotice(message(why)) });
const requests = new Requests({
  program: () => ({
    text: editors.text,
    pins: editors.pins,
    style,
    to: byId("language").value,
    ...readOptions(),
  }),
  onAnswer: show,
  onStaleAnswer: ({ code, language }) => code && editors.showCode(code, language),
});

function work() {
  const [input, trace] = [byId("input").value, byId("trace").checked];
  return {
    text: editors.text,
    pins: editors.pins,
    tests: tests.all,
    style,
    isExampleStyle,
    input,
    trace,
  };
}

function load(given) {
  style = given.style ?? null;
  isExampleStyle = given.isExampleStyle ?? false;
  byId("style").value = style ?? "";
  byId("input").value = given.input ?? "";
  byId("trace").checked = given.trace ?? false;
  tests.load(given.tests ?? []);
  clearRun();
  editors.load(given.text ?? "", given.pins ?? {});
}

/** The style that an example needed would misread the user's own program. */
function dropExampleStyle() {
  if (!isExampleStyle) return;
  style = null;
  isExampleStyle = false;
  byId("style").value = "";
}

function save() {
  const wasSaved = isSaved;
  isSaved = keep("work", { ...work(), options: readOptions(), language: byId("language").value });
  if (wasSaved && !isSaved) frame.showNotice("The browser cannot keep this work over a reload.");
}

function changed() {
  lastEdit = performance.now();
  clearTimeout(remarksTimer);
  save();
  showButtons();
  requests.refresh();
}

/** Hints name options of the command line, which have controls here. */
function inPageTerms(diagnostic) {
  const hint = diagnostic.hint
    ?.replace("--strict", "Strict (under Options)")
    .replace("Use --no-prompts", "Turn off the prompts (under Options)")
    .replace("give --tolerance", "set a tolerance (under Options)")
    .replace(/, or raise --\w+-limit/, "")
    .replace(/`pseudocc run --trace`|--trace/, "a trace table (under Your input)")
    .replace("--style", "the menu above the pseudocode");
  return { ...diagnostic, hint };
}

function show(answer) {
  shown = answer;
  const { lines = [], code, language, run } = answer;
  const diagnostics = [
    ...(answer.diagnostics ?? []),
    ...(run?.mistake?.line ? [run.mistake] : []),
  ].map(inPageTerms);
  const [words, tone] = summary(answer);
  Object.assign(byId("status"), { textContent: words, className: `chip ${tone}` });
  if (code !== undefined) editors.showCode(code, language);
  byId("cpp").classList.toggle("stale", code === undefined);
  byId("copy").disabled = byId("download").disabled = !code;

  // A half-typed line is always wrong, so errors are not spelt out until the typing stops.
  const below = remarks(lines, diagnostics);
  const wait = lastEdit + TYPING_PAUSE_MS - performance.now();
  editors.annotate(lines, diagnostics, wait > 0 ? [] : below);
  clearTimeout(remarksTimer);
  if (wait > 0 && below.length) {
    remarksTimer = setTimeout(() => editors.annotate(lines, diagnostics, below), wait);
  }
  inspector.showLine();
  inspector.showMessages(diagnostics);
  tests.showResults(answer.tests ?? [], readOptions().compare === "exact");
  const detected = !style && examples.find((example) => example.style === answer.style);
  byId("style").options[0].text = detected
    ? `Detected: ${detected.style_title}`
    : "Detect the style";
}

function showButtons() {
  const check = tests.all.length ? "Run tests" : "Compile";
  byId("start").textContent = frame.currentTab() === "run" ? "Run" : check;
  byId("download-pins").hidden = !Object.keys(editors.pins).length;
}

function chooseTab(name) {
  frame.showTab(name);
  showButtons();
}

async function start(tab) {
  chooseTab(tab);
  if (tab === "tests") return requests.start("translate", { tests: tests.all });
  // If the tests chose the program on show, they must choose the one that runs.
  const { input, trace } = work();
  clearRun();
  const answer = await requests.start("run", {
    input,
    trace,
    tests: shown.tests?.length ? tests.all : [],
  });
  if (answer) showRun(answer.run);
}

function openExample({ text, tests, style, needs_style }) {
  load({
    text,
    tests,
    style: needs_style ? style : null,
    isExampleStyle: needs_style,
    input: tests[0].input,
  });
}

/** Offers to undo a change that throws the user's own work away. */
function replaceWork(what, change) {
  const before = work();
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isExample = examples.some((each) =>
    same([each.text, each.tests, {}], [before.text, before.tests, before.pins]),
  );
  change();
  if (!isExample) frame.showNotice(what, () => load(before));
}

async function connect() {
  takeToken();
  const answer = await call("examples");
  if (!answer.examples) return frame.showNotice(message(answer.diagnostics[0]));
  frame.dismissNotice();
  examples = answer.examples;
  const fill = (id, label) => {
    const option = (each) => element("option", { value: each.style }, label(each));
    byId(id).replaceChildren(byId(id).options[0], ...examples.map(option));
  };
  fill("example", (each) => `${capitalised(each.style_title)}: ${each.title}`);
  fill("style", (each) => capitalised(each.style_title));
  byId("style").value = style ?? "";
  if (recall("work")) requests.refresh();
  else openExample(examples[0]);
}

byId("example").onchange = ({ target }) => {
  const example = examples.find((each) => each.style === target.value);
  if (example) replaceWork("The example took the place of your work.", () => openExample(example));
};
byId("example").onblur = ({ target }) => (target.value = "");
byId("clear-tests").onclick = () =>
  replaceWork("The tests were removed.", () => load({ ...work(), tests: [] }));
byId("style").onchange = ({ target }) => {
  style = target.value || null;
  isExampleStyle = false;
  changed();
};
byId("language").onchange = changed;
byId("options").onchange = () => {
  writeOptions(readOptions());
  changed();
};
byId("input").oninput = byId("trace").onchange = save;
byId("start").onclick = () => start(frame.currentTab());
byId("download").onclick = () => download(editors.fileName, editors.code);
byId("download-pins").onclick = () => {
  const rows = Object.entries(editors.pins).map(
    ([line, cpp]) => `${line}: ${cpp.replaceAll("\n", " ")}\n`,
  );
  download("program.pins", rows.join(""));
};
byId("copy").onclick = async ({ target }) => {
  target.textContent = await navigator.clipboard.writeText(editors.code).then(
    () => "Copied",
    () => "Not allowed",
  );
  setTimeout(() => (target.textContent = "Copy"), 1500);
};
addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key !== "Enter" || !(isCommand || event.altKey)) return;
  event.preventDefault();
  if (isCommand) start(event.shiftKey ? "run" : "tests");
  else inspector.focus();
});
addEventListener("hashchange", connect);
// The next start of the server opens a new tab, and its token reaches this one too.
addEventListener("storage", ({ key }) => key?.endsWith("token") && connect());

frame.setUpTheme();
frame.setUpTabs(chooseTab);
frame.setUpDropping((files) => {
  chooseTab("tests");
  tests.addFiles(files);
});
chooseTab("tests");
takeToken();
const saved = recall("work");
writeOptions(saved?.options);
byId("language").value = saved?.language ?? "cpp";
if (saved) load(saved);
connect();
