// Pieces: a wooden wedge, and a character brushed along the centre lines in pieces.svg.

import { ownerOf } from "./data.js";
import { LABELS, svg } from "./dom.js";

/**
 * The brush's width at even steps along each kind of stroke.
 * @type {Record<string, number[]>}
 */
const PRESSURE = {
  line: [8.5, 6.5, 6, 6, 6.5, 8.5],
  bend: [8.5, 7, 6.5, 7, 8, 8.5],
  sweep: [9.5, 8, 7.5, 6, 4, 0.5],
  press: [3, 4.5, 6.5, 9, 12, 1],
  dot: [2.5, 6, 9, 10.5],
};

const STEPS = 20;

/**
 * The outline of one stroke. The brush is held at a slant, so uprights come out heavier than
 * crossbars, and ends are cut on the diagonal.
 * @param {string} centreLine
 * @param {number[]} widths
 */
function outline(centreLine, widths) {
  const path = /** @type {SVGPathElement} */ (svg("path", { d: centreLine }));
  const length = path.getTotalLength();
  /** @type {string[][]} */
  const [left, right] = [[], []];
  for (let step = 0; step <= STEPS; step++) {
    const along = (length * step) / STEPS;
    const [from, at, to] = [-1, 0, 1].map((ahead) => path.getPointAtLength(along + ahead));
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    const place = ((widths.length - 1) * step) / STEPS;
    const [before, after] = [widths[Math.floor(place)], widths[Math.ceil(place)]];
    const reach = (before + (after - before) * (place % 1)) / 2;
    const [across, down] = [-Math.sin(heading), Math.cos(heading)];
    const [x, y] = [reach * (1.1 * across + 0.3 * down), reach * (0.3 * across + 0.8 * down)];
    left.push(`${(at.x + x).toFixed(1)} ${(at.y + y).toFixed(1)}`);
    right.unshift(`${(at.x - x).toFixed(1)} ${(at.y - y).toFixed(1)}`);
  }
  return `M${[...left, ...right].join(" ")}z`;
}

/** Turns the centre lines of every face into outlines. */
export function inkFaces() {
  for (const path of document.querySelectorAll("[id^=face-] path")) {
    const brush = Number(path.parentElement?.dataset.brush ?? 1);
    const widths = PRESSURE[path.getAttribute("data-stroke") ?? "line"].map(
      (width) => width * brush,
    );
    const strokes = path.getAttribute("d")?.split(/(?=M)/) ?? [];
    path.setAttribute("d", strokes.map((stroke) => outline(stroke, widths)).join(""));
  }
}

/**
 * Both sides share their faces, but for White's king, which is the senior 王.
 * @param {string} piece
 */
function faceOf(piece) {
  const id = `face-${piece === "k" ? piece : piece.toUpperCase()}`;
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} piece */
export const pieceName = (piece) => LABELS[faceOf(piece).dataset.name ?? ""];

/**
 * A piece centred on the origin. Its edge and shadow fall toward the reader whichever way it points.
 * @param {string} piece As in SFEN.
 * @param {number} nearSide The side whose pieces point up.
 */
export function drawPiece(piece, nearSide) {
  const face = faceOf(piece);
  const turn = `rotate(${ownerOf(piece) === nearSide ? 0 : 180})`;
  const ink = piece.startsWith("+") ? "ink promoted" : "ink";
  return svg("g", { transform: `translate(0 -1.5) scale(${face.dataset.size})` }, [
    svg("use", { href: "#wedge", class: "shadow", transform: `translate(1.2 3.6) ${turn}` }),
    svg("use", { href: "#wedge", class: "edge", transform: `translate(.3 2.4) ${turn}` }),
    svg("g", { transform: turn }, [
      svg("use", { href: "#wedge", class: "wood" }),
      svg("use", { href: "#grain", class: "grain" }),
      svg("use", { href: `#${face.id}`, class: ink, transform: "matrix(.38 0 0 .41 -19 -17.5)" }),
    ]),
  ]);
}
