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
import { byId } from "./dom.js";
import { pseudocodeLanguage, targetLanguages } from "./languages.js";
import { lightUp, mark, marking } from "./marks.js";
import { pinning, pinsOf, setPins } from "./pins.js";

const cursorLine = ({ state }) => state.doc.lineAt(state.selection.main.head);

export class Editors {
  /** The translation's statements, while they are true of the text. */
  #statements = [];
  #colours = new Compartment();
  #language = "cpp";

  /** `onEdit` hears of new text or pins, and `onMove` of the cursor. */
  constructor({ onEdit, onReplace, onMove }) {
    this.source = this.#editor("source", "Pseudocode", (line) => line, [
      pseudocodeLanguage,
      pinning,
      history(),
      lintGutter(),
      indentUnit.of("    "),
      placeholder("Type pseudocode here, or open an example."),
      keymap.of([{ key: "F8", run: nextDiagnostic }, indentWithTab, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.updateListener.of((update) => {
        const isPinned = update.transactions.some(({ effects }) =>
          effects.some((each) => each.is(setPins)),
        );
        if (update.docChanged) this.#statements = [];
        if (update.transactions.some(replacesAll)) onReplace();
        if (update.docChanged || isPinned) onEdit();
        else if (update.selectionSet) {
          this.#pointAt(this.line.number, this.cpp);
          onMove();
        }
      }),
    ]);
    this.cpp = this.#editor("cpp", "Program", (line) => this.#origin(line), [
      this.#colours.of(targetLanguages.cpp),
      EditorState.readOnly.of(true),
      EditorView.updateListener.of((update) => {
        const line = update.selectionSet && this.#origin(cursorLine(update).number);
        if (line) this.goTo(line);
      }),
    ]);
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

  get code() {
    return this.cpp.state.doc.toString();
  }

  /** A name for the program on show. */
  get fileName() {
    return this.#language === "python" ? "program.py" : "program.cpp";
  }

  statementsOn(line) {
    return this.#statements.filter((statement) => statement.number === line);
  }

  load(text, pins) {
    const changes = { from: 0, to: this.source.state.doc.length, insert: text };
    this.source.dispatch({ changes, selection: { anchor: 0 }, effects: setPins.of(pins) });
    this.source.scrollDOM.scrollTop = this.cpp.scrollDOM.scrollTop = 0;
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
      this.cpp.dispatch({ effects: this.#colours.reconfigure(targetLanguages[language]) });
    }
    const old = this.code;
    let [start, end] = [0, 0];
    const shorter = Math.min(old.length, code.length);
    while (start < shorter && old[start] === code[start]) start++;
    while (end < shorter - start && old.at(-1 - end) === code.at(-1 - end)) end++;
    const insert = code.slice(start, code.length - end);
    this.cpp.dispatch({ changes: { from: start, to: old.length - end, insert } });
  }

  annotate(statements, diagnostics, remarks) {
    this.#statements = statements;
    mark(this.source, diagnostics, remarks);
    this.#pointAt(this.line.number, this.cpp);
  }

  #editor(id, label, sourceLineOf, extensions) {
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
        const other = view === this.source ? this.cpp : this.source;
        point(height <= block.bottom ? sourceLineOf(number) : undefined, other);
      },
      mouseleave: () => point(undefined),
    });
    // These keys belong to the page, and must not also break the line.
    const shortcuts = ["Mod-Enter", "Mod-Shift-Enter", "Alt-Enter"];
    return new EditorView({
      parent: byId(id),
      extensions: [
        Prec.high(keymap.of(shortcuts.map((key) => ({ key, run: () => true })))),
        extensions,
        lineNumbers(),
        highlightSpecialChars(),
        keymap.of(defaultKeymap),
        marking,
        pointing,
        EditorView.contentAttributes.of({ "aria-label": label }),
      ],
    });
  }

  #origin(codeLine) {
    return this.#statements.find((statement) => statement.code_lines.includes(codeLine))?.number;
  }

  /** Lights up a line of the pseudocode and its code, and scrolls one editor to show its half. */
  #pointAt(line, toScroll) {
    const partners = this.statementsOn(line).flatMap((statement) => statement.code_lines);
    lightUp(this.source, partners.length ? [line] : []);
    lightUp(this.cpp, partners);
    if (toScroll && partners.length) reveal(toScroll, toScroll === this.cpp ? partners[0] : line);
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
