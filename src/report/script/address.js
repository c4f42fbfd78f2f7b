// The address, such as `#game=3&ply=40`, which follows the viewer and can steer it.

let addressTimer = 0;

/**
 * Browsers limit how often the address may change, so this waits for a pause.
 * @type {(index: number, ply: number) => void}
 */
export function updateAddress(index, ply) {
  clearTimeout(addressTimer);
  const update = () => history.replaceState(null, "", `#game=${index + 1}&ply=${ply}`);
  addressTimer = setTimeout(update, 200);
}

/**
 * Reports the place that the address names, now and whenever the reader changes it.
 * @param {(game: string | undefined, ply: number | undefined) => void} follow
 */
export function watchAddress(follow) {
  const read = () => {
    const parts = new URLSearchParams(location.hash.slice(1));
    const ply = parts.get("ply")?.match(/^\d+$/);
    follow(parts.get("game") ?? undefined, ply ? Number(ply[0]) : undefined);
    clearTimeout(addressTimer);
  };
  addEventListener("hashchange", read);
  read();
}
