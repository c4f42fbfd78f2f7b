// The viewer's state, and the ways to change it.

import { updateAddress } from "./address.js";
import { showBoard, slide } from "./board.js";
import { loadGame } from "./data.js";
import { field, find, markCurrent } from "./dom.js";
import { neighbour } from "./games.js";
import { moveCursor, showGraph } from "./graph.js";
import { linesOf, markStep } from "./lines.js";
import { showMoves } from "./moves.js";
import { showGameNotes, showMoveNotes } from "./notes.js";

/** @import { Line } from "./data.js" */

const state = {
  index: 0,
  game: loadGame(0),
  ply: 0,
  nearSide: 0,
  /** @type {Line | undefined} The line that the board shows in place of the game. */
  line: undefined,
  /** How many of its moves are played. */
  step: 0,
};

export const slider = field("#slider");

function currentFrame() {
  const { game, ply, line, step } = state;
  return line ? (line.frames[step - 1] ?? game.frames[line.ply]) : game.frames[ply];
}

/** @param {boolean} hasAdvanced Whether the last board shown was the one before this. */
function showPosition(hasAdvanced) {
  const [{ game, nearSide, line, step }, frame] = [state, currentFrame()];
  const offered = linesOf(frame).filter(({ role }) => role !== "good");
  showBoard(game, frame, line ? [line].filter(() => step === 0) : offered, nearSide);
  if (frame.played && hasAdvanced) slide(frame.played, nearSide);
  markStep(frame);
  find("#stage").dataset.line = line?.role ?? "";
  find("#leave").hidden = !line;
  field("#sfen").value = frame.sfen;
}

/** @param {number} wanted A ply, which may lie beyond either end. */
export function goTo(wanted) {
  const { game } = state;
  const ply = Math.max(0, Math.min(wanted, game.frames.length - 1));
  const { name, played } = game.frames[ply];
  const hasAdvanced = !state.line && ply === state.ply + 1;
  Object.assign(state, { ply, line: undefined });
  showMoveNotes(game, ply, { goTo, goToStep });
  showPosition(hasAdvanced);
  moveCursor(game, ply);
  markCurrent(find("#moves"), ply);
  slider.value = `${ply}`;
  slider.ariaValueText = played ? `${ply} ${name}` : name;
  updateAddress(state.index, ply);
}

/** @param {number} share Of the game's length. */
export const goToShare = (share) => goTo(Math.round(share * (state.game.frames.length - 1)));

/**
 * Shows `line` after `wanted` of its moves. Stepping back from its start returns to the game.
 * @type {(line: Line, wanted: number) => void}
 */
function goToStep(line, wanted) {
  if (wanted < 0) return leaveLine();
  const step = Math.min(wanted, line.frames.length);
  const hasAdvanced = step > 0 && (line !== state.line || step === state.step + 1);
  Object.assign(state, { line, step });
  showPosition(hasAdvanced);
}

export function enterBestLine() {
  const lines = linesOf(state.game.frames[state.ply]);
  const line = lines.find(({ role }) => role === "best") ?? lines[0];
  if (line) goToStep(line, 1);
}

export function leaveLine() {
  state.line = undefined;
  showPosition(false);
}

/** @param {number} moves Along the line being shown, or else the game. */
export const advance = (moves) =>
  state.line ? goToStep(state.line, state.step + moves) : goTo(state.ply + moves);

export const goToStart = () => (state.line ? goToStep(state.line, 0) : goTo(0));

/** @param {1 | -1} direction Toward the nearest move with a remark, and round again at the end. */
export function goToRemark(direction) {
  const plies = state.game.frames.flatMap(({ remarks }, ply) => (remarks ? [ply] : []));
  if (direction < 0) plies.reverse();
  goTo(plies.find((ply) => direction * (ply - state.ply) > 0) ?? plies[0] ?? state.ply);
}

export function flip() {
  state.nearSide = 1 - state.nearSide;
  showPosition(false);
}

/**
 * A review opens at its story, and any other game at its ending.
 * @type {(index: number | undefined, ply?: number) => void}
 */
export function openGame(index, ply) {
  if (index === undefined) return;
  const game = loadGame(index);
  Object.assign(state, { index, game });
  slider.max = `${game.frames.length - 1}`;
  find("#notice").hidden = true;
  find("#remark").hidden = !game.frames.some(({ remarks }) => remarks);
  markCurrent(find("#games"), index);
  showGameNotes(game);
  showGraph(game);
  showMoves(game, goTo);
  goTo(ply ?? (game.frames[0].review ? 0 : Infinity));
}

/** @param {1 | -1} direction */
export const openNeighbour = (direction) => openGame(neighbour(state.index, direction));
