// Lines at which a run pauses. A click on a line's number sets one.

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

const toggle = StateEffect.define();
const marker = new (class extends GutterMarker {
  elementClass = "breakpoint";
})();

/** The place of each line's last letter: Enter at either end then leaves it with its words. */
const field = StateField.define({
  create: () => [],
  update(places, { changes, effects, newDoc, startState }) {
    const lineOf = (place) => newDoc.lineAt(place).number;
    const survives = (place) => {
      const { from, to } = startState.doc.lineAt(place);
      return changes.mapPos(from, 1) < changes.mapPos(to, -1);
    };
    let moved = changes.empty
      ? places
      : places.filter(survives).map((place) => changes.mapPos(place, 1));
    for (const { value: line } of effects.filter((effect) => effect.is(toggle))) {
      const others = moved.filter((place) => lineOf(place) !== line.number);
      const isNew = others.length === moved.length && line.text.trim();
      moved = isNew ? [...others, line.from + line.text.trimEnd().length - 1] : others;
    }
    return moved;
  },
});

export function breakpointsOf(state) {
  return new Set(state.field(field).map((place) => state.doc.lineAt(place).number));
}

/** Moves each to the first of these `lines` from its own on. Gives the moves; `to` may be missing. */
export function settleBreakpoints(view, lines) {
  const set = breakpointsOf(view.state);
  const moves = [...set]
    .filter((from) => !lines.includes(from))
    .sort((a, b) => a - b)
    .map((from) => ({ from, to: lines.find((line) => line > from) }));
  const toggled = new Set(
    moves.flatMap(({ from, to }) => (!to || set.has(to) ? from : [from, to])),
  );
  const effects = [...toggled].map((line) => toggle.of(view.state.doc.line(line)));
  if (effects.length) view.dispatch({ effects });
  return moves;
}

function toggleAt(view, place) {
  view.dispatch({ effects: toggle.of(view.state.doc.lineAt(place)) });
  return true;
}

export const breakpoints = [
  field,
  lineNumbers({ domEventHandlers: { mousedown: (view, block) => toggleAt(view, block.from) } }),
  gutterLineClass.compute([field, "doc"], (state) => {
    const ranges = [...breakpointsOf(state)].map((line) => marker.range(state.doc.line(line).from));
    return RangeSet.of(ranges, true);
  }),
  keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
];
