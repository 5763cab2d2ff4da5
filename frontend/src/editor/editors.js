// The two editors, and the ties between their lines.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { Compartment, EditorState, Prec } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { byId } from "../dom.js";
import { breakpoints, breakpointsOf, settleBreakpoints } from "./breakpoints.js";
import { pseudocodeLanguage, targetLanguages } from "./languages.js";
import { lightStep, lightUp, mark, marking } from "./marks.js";
import { pinning, pinsLost, pinsOf, setPins } from "./pins.js";

const cursorLine = ({ state }) => state.doc.lineAt(state.selection.main.head);

export class Editors {
  /** The translation's statements, while they are true of the text. */
  #statements = [];
  #colours = new Compartment();
  #language = "cpp";
  #listeners;

  /** `onEdit` hears of new text or pins, `onPinsLost` of those that went, `onMove` of the cursor. */
  constructor(listeners) {
    this.#listeners = listeners;
    this.source = new EditorView({ parent: byId("source"), state: this.#sourceState("", {}) });
    const extensions = [
      this.#common("Program", (line) => this.#origin(line)),
      lineNumbers(),
      this.#colours.of(targetLanguages.cpp),
      EditorState.readOnly.of(true),
      EditorView.updateListener.of((update) => {
        const line = update.selectionSet && this.#origin(cursorLine(update).number);
        if (line) this.goTo(line);
      }),
    ];
    this.code = new EditorView({ parent: byId("code"), extensions });
  }

  #sourceState(doc, pins) {
    const extensions = [
      pseudocodeLanguage,
      pinning(pins),
      history(),
      lintGutter(),
      breakpoints,
      indentUnit.of("    "),
      placeholder("Type pseudocode here, or open an example."),
      keymap.of([{ key: "F8", run: nextDiagnostic }, indentWithTab, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.updateListener.of((update) => this.#hear(update)),
      this.#common("Pseudocode", (line) => line),
    ];
    return EditorState.create({ doc, extensions });
  }

  #hear(update) {
    const [before, after] = [update.startState, update.state].map(pinsOf);
    if (update.docChanged) this.#statements = [];
    if (pinsLost(update)) this.#listeners.onPinsLost(pinsLost(update));
    if (update.docChanged || JSON.stringify(before) !== JSON.stringify(after)) {
      this.#listeners.onEdit(update.transactions.some(replacesAll));
    } else if (update.selectionSet) {
      this.#pointAt(this.line.number, this.code);
      this.#listeners.onMove();
    }
  }

  get text() {
    return this.source.state.doc.toString();
  }

  get pins() {
    return pinsOf(this.source.state);
  }

  /** The line of the pseudocode that has the cursor. */
  get line() {
    return cursorLine(this.source);
  }

  get breakpoints() {
    return breakpointsOf(this.source.state);
  }

  settleBreakpoints(lines) {
    return settleBreakpoints(this.source, lines);
  }

  get codeText() {
    return this.code.state.doc.toString();
  }

  /** For a file of the code on show. */
  get suffix() {
    return this.#language === "python" ? "py" : "cpp";
  }

  statementsOn(line) {
    return this.#statements.filter((statement) => statement.number === line);
  }

  /** Undo cannot go back past this. With `line`, the cursor is put there. */
  load({ text, pins }, line) {
    this.#statements = [];
    this.source.setState(this.#sourceState(text, pins));
    if (line) this.goTo(line);
    else this.source.scrollDOM.scrollTop = this.code.scrollDOM.scrollTop = 0;
  }

  /** Lights the line that a paused program is on, and its code. With no line, nothing. */
  showStep(line) {
    const partners = this.statementsOn(line).flatMap((statement) => statement.code_lines);
    lightStep(this.source, line ? [line] : []);
    lightStep(this.code, partners);
    if (line) reveal(this.source, line);
    if (partners.length) reveal(this.code, partners[0]);
  }

  /** Pins the cursor's line; with no C++, unpins it. */
  pin(cpp) {
    const pins = { ...this.pins, [this.line.number]: cpp };
    if (!cpp) delete pins[this.line.number];
    this.source.dispatch({ effects: setPins.of(pins) });
  }

  goTo(line) {
    const { doc } = this.source.state;
    this.source.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to } });
    reveal(this.source, line);
  }

  /** Replaces only what differs, so that the view stays where it is. */
  showCode(code, language = this.#language) {
    if (language !== this.#language) {
      this.#language = language;
      this.code.dispatch({ effects: this.#colours.reconfigure(targetLanguages[language]) });
    }
    const old = this.codeText;
    let [start, end] = [0, 0];
    const shorter = Math.min(old.length, code.length);
    while (start < shorter && old[start] === code[start]) start++;
    while (end < shorter - start && old.at(-1 - end) === code.at(-1 - end)) end++;
    const insert = code.slice(start, code.length - end);
    this.code.dispatch({ changes: { from: start, to: old.length - end, insert } });
  }

  annotate(statements, diagnostics, remarks) {
    this.#statements = statements;
    mark(this.source, diagnostics, remarks);
    this.#pointAt(this.line.number, this.code);
  }

  #common(label, sourceLineOf) {
    let pointed;
    const point = (line, toScroll) => {
      if (line !== pointed) this.#pointAt(line ?? this.line.number, line && toScroll);
      pointed = line;
    };
    const pointing = EditorView.domEventObservers({
      mousemove: (event, view) => {
        const height = event.clientY - view.documentTop;
        const block = view.lineBlockAtHeight(height);
        const number = view.state.doc.lineAt(block.from).number;
        const other = view === this.source ? this.code : this.source;
        point(height <= block.bottom ? sourceLineOf(number) : undefined, other);
      },
      mouseleave: () => point(undefined),
    });
    // These keys belong to the page, and must not also break the line.
    const shortcuts = ["Mod-Enter", "Mod-Shift-Enter", "Alt-Enter"];
    return [
      Prec.high(keymap.of(shortcuts.map((key) => ({ key, run: () => true })))),
      highlightSpecialChars(),
      keymap.of(defaultKeymap),
      marking,
      pointing,
      EditorView.contentAttributes.of({ "aria-label": label }),
    ];
  }

  #origin(codeLine) {
    return this.#statements.find((statement) => statement.code_lines.includes(codeLine))?.number;
  }

  /** Lights up a line of the pseudocode and its code, and scrolls one editor to show its half. */
  #pointAt(line, toScroll) {
    const partners = this.statementsOn(line).flatMap((statement) => statement.code_lines);
    lightUp(this.source, partners.length ? [line] : []);
    lightUp(this.code, partners);
    if (toScroll && partners.length) reveal(toScroll, toScroll === this.code ? partners[0] : line);
  }
}

/** Scrolls the editor alone: `scrollIntoView` would move a narrow page too. */
function reveal(view, line) {
  if (line > view.state.doc.lines) return;
  const { top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const margin = 2 * view.defaultLineHeight;
  const lowest = bottom + margin - clientHeight;
  view.scrollDOM.scrollTop = Math.min(top - margin / 2, Math.max(scrollTop, lowest));
}

/** Whether the user deleted, or typed or pasted over, the whole text. */
function replacesAll(transaction) {
  if (!transaction.isUserEvent("input") && !transaction.isUserEvent("delete")) return false;
  let kept = "";
  transaction.changes.iterGaps((from, _, length) => {
    kept += transaction.startState.sliceDoc(from, from + length);
  });
  return !kept.trim();
}
