// The viewer's state, and the keys and buttons that change it.

import { showBoard, slide } from "./board.js";
import { loadGame } from "./data.js";
import { field, find, markCurrent } from "./dom.js";
import { gameRows, neighbour, watchGames } from "./games.js";
import { moveCursor, showGraph, watchGraph } from "./graph.js";
import { showMoves } from "./moves.js";
import { showGameNotes, showMoveNotes } from "./notes.js";
import { inkFaces } from "./pieces.js";

const state = { index: 0, game: loadGame(0), ply: 0, nearSide: 0 };
const slider = field("#slider");
let addressTimer = 0;

/** @param {number} wanted A ply, which may lie beyond either end. */
function goTo(wanted) {
  const { game, nearSide } = state;
  const ply = Math.max(0, Math.min(wanted, game.frames.length - 1));
  const { name, played } = game.frames[ply];
  showBoard(game, ply, nearSide);
  if (played && ply === state.ply + 1) slide(played, nearSide);
  showMoveNotes(game, ply, goTo);
  moveCursor(game, ply);
  markCurrent(find("#moves"), ply);
  slider.value = `${ply}`;
  slider.ariaValueText = played ? `${ply} ${name}` : name;
  state.ply = ply;
}

/** @type {(index: number | undefined, ply?: number) => void} */
function openGame(index, ply = Infinity) {
  if (index === undefined) return;
  state.index = index;
  state.game = loadGame(index);
  slider.max = `${state.game.frames.length - 1}`;
  markCurrent(find("#games"), index);
  showGameNotes(state.game);
  showGraph(state.game);
  showMoves(state.game, goTo);
  goTo(ply);
}

/** Goes to the next move that has a remark, and round again after the last. */
function goToRemark() {
  const plies = state.game.frames.flatMap(({ remarks }, ply) => (remarks ? [ply] : []));
  goTo(plies.find((ply) => ply > state.ply) ?? plies[0] ?? state.ply);
}

function flip() {
  state.nearSide = 1 - state.nearSide;
  goTo(state.ply);
}

/** Opens the place that an address such as `#game=3&ply=40` names, or else the first game's end. */
function followAddress() {
  const [, game = 1, ply = Infinity] = location.hash.match(/^#game=(\d+)(?:&ply=(\d+))?$/) ?? [];
  openGame(gameRows[Number(game) - 1] ? Number(game) - 1 : 0, Number(ply));
  if (location.hash) showTable();
}

function showTable() {
  find("#table").scrollIntoView({ block: "nearest" });
}

/** Browsers limit how often the address may change, so this waits for a pause. */
function updateAddress() {
  clearTimeout(addressTimer);
  const update = () => history.replaceState(null, "", `#game=${state.index + 1}&ply=${state.ply}`);
  addressTimer = setTimeout(update, 400);
}

/** @type {Record<string, (stride: number) => void>} */
const KEYS = {
  arrowleft: (stride) => goTo(state.ply - stride),
  arrowright: (stride) => goTo(state.ply + stride),
  home: () => goTo(0),
  end: () => goTo(Infinity),
  f: flip,
  m: goToRemark,
  p: () => openGame(neighbour(state.index, -1)),
  n: () => openGame(neighbour(state.index, 1)),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (target !== slider && target.matches("input, select")) return;
  // Up and down walk the list that has the focus, and otherwise scroll the page.
  const [up, down] = target.closest("#games") ? ["p", "n"] : ["arrowleft", "arrowright"];
  const inList = target.closest("ol") && { ArrowUp: up, ArrowDown: down }[event.key];
  const action = KEYS[inList || event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event.shiftKey ? 10 : 1);
}

inkFaces();
watchGames((index) => {
  openGame(index);
  showTable();
});
watchGraph((share) => goTo(Math.round(share * (state.game.frames.length - 1))));
find("#first").onclick = () => goTo(0);
find("#back").onclick = () => goTo(state.ply - 1);
find("#forward").onclick = () => goTo(state.ply + 1);
find("#last").onclick = () => goTo(Infinity);
find("#flip").onclick = flip;
slider.oninput = () => goTo(slider.valueAsNumber);
for (const id of ["#sfen", "#usi"]) field(id).onfocus = () => field(id).select();
addEventListener("keydown", onKey);
addEventListener("keyup", updateAddress);
find("#viewer").addEventListener("click", updateAddress);
addEventListener("hashchange", followAddress);
followAddress();
