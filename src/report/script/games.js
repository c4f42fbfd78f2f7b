// The list of games and its filters.

import { field, fill, find, LABELS } from "./dom.js";

export const gameRows = /** @type {HTMLElement[]} */ ([...find("#games").children]);

/** @param {string} text Case and full-width forms make no difference to a search. */
const folded = (text) => text.normalize("NFKC").toLowerCase();

function applyFilters() {
  const words = folded(field("#search").value).split(/\s+/);
  const tag = field("#filter").value;
  for (const row of gameRows) {
    const tags = JSON.parse(row.dataset.tags ?? "[]");
    const text = folded([row.textContent, row.dataset.keywords, ...tags].join(" "));
    const isTagged = !tag || tags.includes(tag);
    row.hidden = !isTagged || !words.every((word) => text.includes(word));
  }
  const shown = gameRows.filter((row) => !row.hidden);
  shown[0]?.firstElementChild?.setAttribute("tabindex", "0");
  const total = gameRows.length;
  const count = shown.length < total ? `${shown.length} / ${total}` : `${total}`;
  fill(find("#matches"), [shown.length > 0 ? count : LABELS.noMatches]);
}

/** @param {(index: number) => void} open */
export function watchGames(open) {
  for (const [index, row] of gameRows.entries()) row.onclick = () => open(index);
  find("#search").oninput = find("#filter").oninput = applyFilters;
  applyFilters();
  // After Back, a browser puts back what the fields held, but only once the page has loaded.
  addEventListener("pageshow", () => setTimeout(applyFilters));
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
