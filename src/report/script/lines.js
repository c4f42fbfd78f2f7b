// Remarks, and the lines in them that the reader can step through.

import { find, html, scrollWithin, withMarks } from "./dom.js";

/** @import { Frame, Line, Remark } from "./data.js" */

/**
 * @typedef {object} Actions
 * @property {(ply: number) => void} goTo
 * @property {(line: Line, step: number) => void} goToStep
 */

/** @type {WeakMap<Frame, HTMLElement>} */
const stepButtons = new WeakMap();

/** @type {(line: Line, actions: Actions) => HTMLElement[]} */
const drawSteps = (line, { goToStep }) =>
  line.frames.map((frame, index) => {
    const button = html(
      "button",
      { type: "button", class: "step", lang: "ja" },
      withMarks(frame.name),
    );
    button.onclick = () => goToStep(line, index + 1);
    stepButtons.set(frame, button);
    return button;
  });

/** @type {(remark: Remark, actions: Actions) => HTMLElement} */
export function drawRemark({ text, line, refersTo }, actions) {
  if (refersTo === undefined) {
    const steps = line ? drawSteps(line, actions) : [];
    return html("p", { class: `remark ${line?.role ?? ""}` }, [...withMarks(text), ...steps]);
  }
  const link = html("button", { type: "button", class: "remark link" }, withMarks(text));
  link.onclick = () => actions.goTo(refersTo);
  return link;
}

/**
 * Marks the move of a line that led to `frame`, if any did.
 * @param {Frame} frame
 */
export function markStep(frame) {
  const [notes, button] = [find("#notes"), stepButtons.get(frame)];
  notes.querySelector(".step[aria-current]")?.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");
  if (button) scrollWithin(notes, button);
}

/** @param {Frame} frame */
export const linesOf = (frame) => (frame.remarks ?? []).flatMap(({ line }) => line ?? []);
