// The evaluation graph: a line for each player's opinion, both from Black's side.

import { COLORS } from "./data.js";
import { fill, find, html, say, svg } from "./dom.js";

/** @import { Game } from "./data.js" */

const GRID_SCORE = 1000;

/**
 * How far down a score lies, in percent. Large scores are squeezed, so that small ones still show.
 * @param {number} score
 */
const depthOf = (score) => 50 - (100 / Math.PI) * Math.atan(score / GRID_SCORE);

/** @type {(game: Game, ply: number) => number} */
const across = (game, ply) => (100 * ply) / Math.max(1, game.frames.length - 1);

/** @type {(game: Game, side: number) => SVGElement | undefined} */
function drawOpinion(game, side) {
  const points = game.frames.flatMap(({ played, thought }, ply) =>
    thought && played?.side === side ? [[across(game, ply), depthOf(thought.score)]] : [],
  );
  if (points.length === 0) return undefined;
  const [first, last] = [points[0], points[points.length - 1]];
  return svg("g", { class: COLORS[side] }, [
    svg("polygon", { points: `${first[0]},50 ${points.join(" ")} ${last[0]},50` }),
    svg("polyline", { points: `${first} ${points.join(" ")}` }),
  ]);
}

/** @param {Game} game */
export function showGraph(game) {
  const opinions = [0, 1].map((side) => drawOpinion(game, side));
  const [upper, lower] = [depthOf(GRID_SCORE), depthOf(-GRID_SCORE)];
  const label = say("Evaluation by move", "評価値の推移");
  const picture = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
  find("#evaluation").hidden = !opinions.some(Boolean);
  fill(find("#graph"), [
    svg("svg", { ...picture, "aria-label": label }, [
      svg("path", { class: "rule", d: `M0 ${upper}H100M0 ${lower}H100` }),
      svg("path", { class: "axis", d: "M0 50H100" }),
      ...opinions,
      svg("path", { id: "cursor" }),
    ]),
    html("span", { style: `top: ${upper}%` }, [`+${GRID_SCORE}`]),
    html("span", { style: "top: 50%" }, ["0"]),
    html("span", { style: `top: ${lower}%` }, [`−${GRID_SCORE}`]),
  ]);
  const keys = opinions.map(
    (opinion, side) => opinion && html("span", { class: COLORS[side] }, [game.names[side]]),
  );
  fill(find("#legend"), keys);
}

/** @type {(game: Game, ply: number) => void} */
export const moveCursor = (game, ply) =>
  find("#cursor").setAttribute("d", `M${across(game, ply)} 0V100`);

/**
 * Reports where the graph is pressed or dragged, as a share of its width.
 * @param {(share: number) => void} seek
 */
export function watchGraph(seek) {
  const graph = find("#graph");
  graph.onpointerdown = graph.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const { left, width } = graph.getBoundingClientRect();
    seek((event.clientX - left) / width);
  };
}
