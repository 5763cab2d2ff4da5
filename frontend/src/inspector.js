// The pane below the pseudocode: the C++ that the cursor's line could have, and all messages.

import { byId, capitalised, element, prose } from "./dom.js";

export class Inspector {
  #editors;
  #shownLine;

  constructor(editors) {
    this.#editors = editors;
    byId("unpin").onclick = () => this.#choose(undefined);
    byId("pin-form").onsubmit = (event) => {
      event.preventDefault();
      this.#choose(byId("pin").value.trim());
    };
    byId("line-pane").onkeydown = (event) => {
      if (event.key === "Escape") editors.source.focus();
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const stops = this.#stops();
      if (step && stops.includes(event.target)) {
        event.preventDefault();
        stops[stops.indexOf(event.target) + step]?.focus();
      }
    };
  }

  focus() {
    this.#stops()[0].focus();
  }

  showLine() {
    const { number, text } = this.#editors.line;
    const pin = this.#editors.pins[number];
    const statements = this.#editors.statementsOn(number);
    const hadFocus = byId("choices").contains(document.activeElement);
    byId("line-title").textContent = `Line ${number}`;
    byId("line-text").textContent = text.trim();
    byId("unpin").hidden = !pin;
    byId("pin-form").hidden = !pin && !statements.length;
    const key = JSON.stringify([number, pin]);
    if (key !== this.#shownLine) byId("pin").value = pin ?? "";
    this.#shownLine = key;
    byId("choices").replaceChildren(...this.#choices(statements, pin));
    if (hadFocus) this.focus();
  }

  showMessages(diagnostics) {
    const items = diagnostics.map((diagnostic) => {
      const { line } = diagnostic;
      const onclick = () => {
        this.#editors.goTo(line);
        this.#editors.source.focus();
      };
      const place = line && element("button", { className: "link", onclick }, `Line ${line}`);
      return element("li", {}, message(diagnostic, place));
    });
    byId("messages").replaceChildren(...items);
  }

  #choices(statements, pin) {
    if (pin) return [this.#choice(pin, "pinned", true)];
    if (!statements.length) {
      const advice =
        "Click a line that does something, to see its C++ and what else it could mean.";
      return [element("p", { className: "quiet" }, advice)];
    }
    // A pin stands for the whole line, so a part of one cannot be offered.
    if (statements.length > 1) {
      return statements.map(({ cpp }) => element("code", { className: "choice" }, cpp));
    }
    const [{ cpp, confidence, departure, alternatives }] = statements;
    return [
      cpp &&
        this.#choice(cpp, `in use · ${departure ? "for the tests" : percent(confidence)}`, true),
      ...alternatives
        .filter((other) => other.confidence > 0)
        .map((other) => this.#choice(other.cpp, percent(other.confidence), false)),
    ].filter(Boolean);
  }

  #choice(cpp, label, isInUse) {
    const className = isInUse ? "choice in-use" : "choice";
    const properties = { className, title: "Pin this C++", onclick: () => this.#choose(cpp) };
    return element("button", properties, element("code", {}, cpp), element("span", {}, label));
  }

  #choose(cpp) {
    this.#editors.pin(cpp);
    this.showLine();
    this.#editors.source.focus();
  }

  #stops() {
    return [...byId("choices").querySelectorAll("button"), byId("pin")];
  }
}

const percent = (chance) => (chance < 0.01 ? "<1%" : `${Math.round(100 * chance)}%`);

export function message({ severity, message, hint }, place) {
  return element(
    "div",
    { className: `message ${severity}` },
    element("strong", {}, capitalised(severity)),
    place,
    ...prose(capitalised(message)),
    hint && element("div", { className: "quiet" }, ...prose(hint)),
  );
}
