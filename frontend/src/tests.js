// The list of tests: editing them, reading them from files, and showing how they went.

import { call } from "./api.js";
import { difference } from "./difference.js";
import { byId, element } from "./dom.js";
import { named } from "./dropped.js";

const VERDICTS = {
  accepted: "Passed",
  wrong_answer: "Wrong answer",
  runtime_error: "Crashed",
  time_limit: "Too slow",
  memory_limit: "Out of memory",
  output_limit: "Too much output",
  not_run: "Not run",
};
const MOST_ROWS = 5;

export class Tests {
  #tests = [];
  #rows = [];
  #onEdit;
  #onRefusal;

  constructor({ onEdit, onRefusal }) {
    this.#onEdit = onEdit;
    this.#onRefusal = onRefusal;
    byId("add-test").onclick = () => {
      this.#change([...this.#tests, { input: "", expected: "" }]);
      this.#rows.at(-1).item.querySelector("textarea").focus();
    };
    byId("choose-files").onclick = () => byId("files").click();
    byId("files").onchange = async ({ target }) => {
      await this.addFiles(Promise.resolve(named([...target.files])));
      target.value = "";
    };
  }

  get all() {
    return this.#tests;
  }

  load(tests) {
    this.#tests = structuredClone(tests);
    this.#rows = this.#tests.map((test, index) => this.#row(test, index));
    byId("tests").replaceChildren(...this.#rows.map((row) => row.item));
    byId("clear-tests").hidden = !tests.length;
  }

  /** `files` is a promise of pairs of a path and a file. */
  async addFiles(files) {
    const encoded = async ([path, file]) => [path, await base64(file)];
    const entries = await files.then((all) => Promise.all(all.map(encoded))).catch(() => []);
    if (!entries.length) {
      return this.#onRefusal({
        severity: "error",
        message: "no file could be read",
        hint: "Give the files of the tests, their folder, or a zip file of them.",
      });
    }
    const answer = await call("tests", { files: Object.fromEntries(entries) });
    if (answer.tests) this.#change([...this.#tests, ...answer.tests]);
    else this.#onRefusal(answer.diagnostics[0]);
  }

  /** `results` are in the order of the tests; with none, the verdicts are cleared. */
  showResults(results, isExact) {
    this.#rows.forEach(({ item, verdict, remark, output }, index) => {
      const result = results[index];
      const isWrong = result?.verdict === "wrong_answer";
      const differs = isWrong && difference(result.actual, result.expected, isExact);
      const hasRun = result && result.verdict !== "not_run";
      item.className = !hasRun ? "" : result.verdict === "accepted" ? "good" : "bad";
      verdict.textContent = VERDICTS[result?.verdict] ?? "";
      output.replaceChildren(...(differs ? differs.nodes : [result?.actual ?? ""]));
      const spacing = result?.only_white_space_differs ? ". Only white space differs" : "";
      remark.textContent = differs ? differs.sentence + spacing : "";
    });
    const failed = this.#rows.find(({ item }) => item.className === "bad");
    if (failed) byId("tests-panel").scrollTop = failed.item.offsetTop - 8;
  }

  #change(tests) {
    this.load(tests);
    this.#onEdit();
  }

  #row(test, index) {
    const name = `Test ${test.name || index + 1}`;
    const field = (key, label) => {
      const box = element("textarea", { value: test[key], spellcheck: false, wrap: "off" });
      const fit = () =>
        (box.rows = box.value.trimEnd().split("\n", MOST_ROWS).length + /\n$/.test(box.value));
      box.ariaLabel = `${name}: ${label.toLowerCase()}`;
      box.oninput = () => {
        test[key] = box.value;
        fit();
        this.#onEdit();
      };
      fit();
      return element("label", { className: "cell" }, label, box);
    };
    const onclick = () => {
      this.#change(this.#tests.filter((each) => each !== test));
      byId("add-test").focus();
    };
    const remove = element(
      "button",
      { className: "plain", ariaLabel: `Remove ${name}`, onclick },
      "✕",
    );
    const verdict = element("span", { className: "verdict" });
    const remark = element("p", { className: "remark" });
    const output = element("pre");
    const title = element("div", { className: "title" }, element("strong", {}, name), verdict);
    const printed = element("div", { className: "cell" }, "Output", output);
    const cells = [field("input", "Input"), field("expected", "Expected"), printed];
    const item = element(
      "li",
      {},
      title,
      element("div", { className: "columns" }, ...cells),
      remove,
      remark,
    );
    return { item, verdict, remark, output };
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
