// The board, the stands and what is laid over them.

import { COLORS, ownerOf, RANKS, readSfen } from "./data.js";
import { fill, find, html, LABELS, svg } from "./dom.js";
import { drawPiece, pieceName } from "./pieces.js";

/** @import { Frame, Game, Played } from "./data.js" */

// A real board's squares are a little taller than wide.
const [WIDTH, HEIGHT, MARGIN] = [60, 66, 26];
const NUMERALS = "一二三四五六七八九";

/**
 * @param {string} square As in USI.
 * @param {number} nearSide
 */
function centre(square, nearSide) {
  const steps = [9 - Number(square[0]), RANKS.indexOf(square[1])];
  const [column, row] = steps.map((step) => (nearSide === 0 ? step : 8 - step));
  return { x: MARGIN + (column + 0.5) * WIDTH, y: MARGIN + (row + 0.5) * HEIGHT };
}

/** @param {number} nearSide */
function drawGrid(nearSide) {
  const [width, height] = [9 * WIDTH, 9 * HEIGHT];
  const lines = [1, 2, 3, 4, 5, 6, 7, 8].map(
    (n) => `M${n * WIDTH} 0v${height}M0 ${n * HEIGHT}h${width}`,
  );
  const stars = [3, 6].flatMap((x) =>
    [3, 6].map((y) => svg("circle", { cx: x * WIDTH, cy: y * HEIGHT, r: 3.5 })),
  );
  const coordinates = [...RANKS].flatMap((rank, index) => {
    const { x, y } = centre(`${index + 1}${rank}`, nearSide);
    return [
      svg("text", { x, y: MARGIN / 2 }, [`${index + 1}`]),
      svg("text", { x: width + 1.5 * MARGIN, y }, [NUMERALS[index]]),
      svg("text", { x: MARGIN / 2, y }, [LABELS.rankLetters[index]]),
    ];
  });
  return svg("g", { class: "grid", "aria-hidden": "true" }, [
    svg("g", { transform: `translate(${MARGIN} ${MARGIN})` }, [
      svg("path", { d: lines.join("") }),
      svg("rect", { width, height }),
      ...stars,
    ]),
    ...coordinates,
  ]);
}

/** @type {(square: string, kind: string, nearSide: number) => SVGElement} */
function tint(square, kind, nearSide) {
  const { x, y } = centre(square, nearSide);
  const corner = { x: x - WIDTH / 2, y: y - HEIGHT / 2 };
  return svg("rect", { class: `tint ${kind}`, ...corner, width: WIDTH, height: HEIGHT });
}

/** @type {(kind: string, text: string, x: number, y: number) => SVGElement} */
const badge = (kind, text, x, y) =>
  svg("g", { class: `badge ${kind}`, transform: `translate(${x} ${y})` }, [
    svg("circle", { r: 11 }),
    svg("text", {}, [text]),
  ]);

/** @param {number | undefined} points */
const pointsBadge = (points) => points !== undefined && badge("points", `${points}`, 19, -21);

/** @param {Played} played `from` is undefined for a drop. */
const squaresOf = ({ usi }) => ({
  from: usi[1] === "*" ? undefined : usi.slice(0, 2),
  to: usi.slice(2, 4),
});

/**
 * An illegal move, which was never made: an arrow, or the ghost of the piece dropped.
 * @param {Played} played
 * @param {number} nearSide
 */
function drawAttempt(played, nearSide) {
  const { from, to } = squaresOf(played);
  const { x, y } = centre(to, nearSide);
  const start = from && centre(from, nearSide);
  const dropped = played.side === 0 ? played.usi[0] : played.usi[0].toLowerCase();
  return svg("g", { class: "attempt", role: "img", "aria-label": `${played.foul}` }, [
    start
      ? svg("line", { x1: start.x, y1: start.y, x2: x, y2: y })
      : svg("g", { class: "ghost", transform: `translate(${x} ${y})` }, [
          drawPiece(dropped, nearSide),
        ]),
    badge("foul", "×", x + 19, y - 21),
  ]);
}

/** @type {(game: Game, frame: Frame, side: number, nearSide: number) => void} */
function showSeat(game, frame, side, nearSide) {
  const seat = side === nearSide ? "#near" : "#far";
  const { held, toMove } = readSfen(frame.sfen);
  const hasEnded = !frame.played && frame !== game.frames[0];
  const role = [
    game.sides[side] !== game.names[side] && game.sides[side],
    side === toMove && !hasEnded && LABELS.toMove,
  ];
  fill(find(`${seat} .player`), [
    html("b", { class: `name ${COLORS[side]}`, title: game.names[side] }, [game.names[side]]),
    html("small", {}, [role.filter(Boolean).join(" · ")]),
  ]);
  const hand = held.filter(({ piece }) => ownerOf(piece) === side);
  const pieces = hand.map(({ piece, count }) => {
    const label = `${pieceName(piece)} ${count}`;
    return svg("svg", { viewBox: "-30 -33 62 66", role: "img", "aria-label": label }, [
      drawPiece(piece, nearSide),
      count > 1 && badge("number", `${count}`, 21, 22),
      pointsBadge(frame.count?.points[piece]),
    ]);
  });
  fill(find(`${seat} .stand`), pieces);
}

/**
 * Draws frame `ply` of `game`.
 * @param {Game} game
 * @param {number} ply
 * @param {number} nearSide
 */
export function showBoard(game, ply, nearSide) {
  const frame = game.frames[ply];
  // The ending goes on showing the last move.
  const played = frame.played ?? game.frames[ply - 1]?.played;
  const move = played && squaresOf(played);
  const pieces = readSfen(frame.sfen).pieces.map(({ piece, square }) => {
    const { x, y } = centre(square, nearSide);
    const label = `${square} ${game.sides[ownerOf(piece)]} ${pieceName(piece)}`;
    const place = { id: `on-${square}`, transform: `translate(${x} ${y})` };
    return svg("g", { ...place, role: "img", "aria-label": label }, [
      svg("g", {}, [drawPiece(piece, nearSide)]),
      pointsBadge(frame.count?.points[square]),
    ]);
  });
  fill(find("#board"), [
    ...(frame.count?.camp ?? []).map((square) => tint(square, "camp", nearSide)),
    move?.from && tint(move.from, "from", nearSide),
    move && tint(move.to, played.foul ? "foul" : "to", nearSide),
    frame.check && tint(frame.check, "check", nearSide),
    drawGrid(nearSide),
    ...pieces,
    played?.foul && drawAttempt(played, nearSide),
  ]);
  for (const side of [0, 1]) showSeat(game, frame, side, nearSide);
}

/**
 * Slides the piece that has just moved into its square.
 * @param {Played} played
 * @param {number} nearSide
 */
export function slide(played, nearSide) {
  const { from, to } = squaresOf(played);
  if (!from || played.foul || matchMedia("(prefers-reduced-motion)").matches) return;
  const [start, end] = [centre(from, nearSide), centre(to, nearSide)];
  const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
  find(`#on-${to} > g`).animate({ translate }, { duration: 130, easing: "ease-out" });
}
