// The list of games and its filters.

import { field, fill, find } from "./dom.js";

export const gameRows = /** @type {HTMLElement[]} */ ([...find("#games").children]);

function applyFilters() {
  const words = field("#search").value.toLowerCase().split(/\s+/);
  const tag = field("#filter").value;
  for (const row of gameRows) {
    const text = row.textContent.toLowerCase();
    const isTagged = !tag || JSON.parse(row.dataset.tags ?? "[]").includes(tag);
    row.hidden = !isTagged || !words.every((word) => text.includes(word));
  }
  const shown = gameRows.filter((row) => !row.hidden);
  shown[0]?.firstElementChild?.setAttribute("tabindex", "0");
  const total = gameRows.length;
  fill(find("#matches"), [shown.length < total ? `${shown.length} / ${total}` : `${total}`]);
}

/** @param {(index: number) => void} open */
export function watchGames(open) {
  for (const [index, row] of gameRows.entries()) row.onclick = () => open(index);
  find("#search").oninput = find("#filter").oninput = applyFilters;
  applyFilters();
}

/**
 * The nearest game after or before `index` that the filters let through, if there is one.
 * @param {number} index
 * @param {1 | -1} direction
 */
export function neighbour(index, direction) {
  let next = index + direction;
  while (gameRows[next]?.hidden) next += direction;
  return gameRows[next] ? next : undefined;
}
