// The parts of the page that know nothing of programs: theme, tabs, notices and dropped files.

import { byId, element } from "./dom.js";
import { dropped } from "./dropped.js";
import { keep, recall } from "./storage.js";

export function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (recall("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    byId("theme").textContent = isDark() ? "Light" : "Dark";
    byId("theme").ariaLabel = `${byId("theme").textContent} theme`;
  };
  byId("theme").onclick = () => {
    keep("theme", isDark() ? "light" : "dark");
    apply();
  };
  system.onchange = apply;
  apply();
}

const TABS = ["tests", "run"];

export const currentTab = () => TABS.find((name) => !byId(`${name}-panel`).hidden);

export function showTab(chosen) {
  for (const name of TABS) {
    byId(`${name}-tab`).ariaSelected = String(name === chosen);
    byId(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
    byId(`${name}-panel`).hidden = name !== chosen;
  }
}

export function setUpTabs(onChoice) {
  TABS.forEach((name, index) => {
    const other = TABS[1 - index];
    byId(`${name}-tab`).onclick = () => onChoice(name);
    byId(`${name}-tab`).onkeydown = ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      onChoice(other);
      byId(`${other}-tab`).focus();
    };
  });
}

export function dismissNotice() {
  byId("notice").hidden = true;
}

/** `undo`, if given, is offered as a button. */
export function showNotice(content, undo) {
  const onclick = () => {
    dismissNotice();
    undo();
  };
  byId("notice").replaceChildren(
    element("div", {}, content),
    ...(undo ? [element("button", { onclick }, "Undo")] : []),
    element("button", { className: "plain", ariaLabel: "Dismiss", onclick: dismissNotice }, "✕"),
  );
  byId("notice").hidden = false;
}

/** Files dropped anywhere are tests, but for a lone text on the editor, which takes it in. */
export function setUpDropping(onFiles) {
  const highlight = (isOn) => byId("try-pane").classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  const drop = (event) => {
    highlight(false);
    const files = [...event.dataTransfer.files];
    const isFolder = event.dataTransfer.items[0]?.webkitGetAsEntry?.()?.isDirectory;
    const isText = files.length === 1 && !isFolder && !/\.(in|out|ans|zip)$/i.test(files[0].name);
    if (!files.length || (isText && event.target.closest?.("#source .cm-content"))) return;
    event.preventDefault();
    event.stopPropagation();
    onFiles(dropped(event.dataTransfer));
  };
  addEventListener("drop", drop, { capture: true });
}
