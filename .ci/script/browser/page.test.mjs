// The viewer, used as a reader uses it.

import assert from "node:assert/strict";
import {
  awaitAddress,
  boxOf,
  currentPly,
  pageTest,
  SCREENS,
  swipe,
  writePage,
  writeReview,
} from "./support.mjs";

/** @import { Page } from "playwright-core" */

const [review, judged] = [writeReview(), writePage(["judge"])];
const summary = writeReview("--player", "Ann", "--lang", "ja");
const blunder = `${review}#game=1&ply=3`;
const { desktop, phone } = SCREENS;

/** @param {Page} page */
const listedGames = (page) =>
  page.locator("#games li:visible .about:first-child > :first-child").allTextContents();

pageTest(
  "a review opens with its story, which leads to the move",
  review,
  desktop,
  async (page) => {
    await page.getByRole("button", { name: "The game turned at move 3" }).click();
    assert.match(await page.innerText("#notes"), /Blunder: Black's win rate falls/);
    assert.equal(await page.getAttribute("#board .arrow.punishment", "aria-label"), "△８八角成");
    assert.equal(await page.locator("#board .arrow.best").count(), 1);
    assert.match(await page.innerText("#columns"), /Black's win rate/);
    await awaitAddress(page, "#game=1&ply=3");
  },
);

pageTest(
  "a line is stepped through on the board, and left again",
  blunder,
  desktop,
  async (page) => {
    const silverPlayed = page.locator("#on-6h[aria-label='6h Black silver']");
    const inGame = await page.inputValue("#sfen");
    await page.locator(".remark.best .step").first().click();
    assert.equal(await silverPlayed.count(), 0);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    assert.equal(
      await page.locator(".remark.best .step").nth(2).getAttribute("aria-current"),
      "true",
    );
    assert.match(await page.inputValue("#sfen"), / w \S+ 6$/);
    await page.click("#leave");
    assert.deepEqual([await page.inputValue("#sfen"), await silverPlayed.count()], [inGame, 1]);

    for (const key of ["b", "Home"]) await page.keyboard.press(key);
    assert.match(await page.inputValue("#sfen"), / b - 3$/);
    await page.keyboard.press("Escape");
    assert.equal(await page.inputValue("#sfen"), inGame);
  },
);

for (const [name, screen] of Object.entries(SCREENS)) {
  pageTest(`${name}: board, buttons and remark share the screen`, blunder, screen, async (page) => {
    const { width, height } = screen.viewport ?? assert.fail();
    for (const part of ["#board", "#forward", "#remark", "#flip", "#notes .remark"]) {
      const box = await boxOf(page, part);
      assert.ok(box.x >= 0 && box.x + box.width <= width + 1, `${part} is beside the screen`);
      assert.ok(box.y >= 0 && box.y + box.height <= height + 1, `${part} is off the screen`);
    }
    assert.ok((await boxOf(page, "#board")).width >= 220);
    for (const address of [blunder, summary]) {
      await page.goto(address);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    }
  });
}

pageTest("a finger reaches the next remark and the next game", review, phone, async (page) => {
  await page.tap("#remark");
  await awaitAddress(page, "#game=1&ply=3");
  await page.tap("#next-game");
  assert.match(await page.innerText("#about"), /^foul\.csa/);
  await awaitAddress(page, "#game=2&ply=0");
});

pageTest(
  "a swipe over the graph scrolls, and a drag along it seeks",
  review,
  phone,
  async (page) => {
    const middle = async () => {
      await page.locator("#graph").scrollIntoViewIfNeeded();
      const { x, y, width, height } = await boxOf(page, "#graph");
      return { x: x + width / 2, y: y + height / 2, width };
    };
    const start = await middle();
    await swipe(page, start, [start.width / 2, 4]);
    await awaitAddress(page, "#game=1&ply=5");
    await swipe(page, await middle(), [4, -60]);
    assert.equal(await currentPly(page), 5);
  },
);

pageTest(
  "the address follows a drag that ends outside the graph",
  review,
  desktop,
  async (page) => {
    const { x, y, width } = await boxOf(page, "#graph");
    await page.mouse.move(x + 5, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width + 30, y - 60, { steps: 3 });
    await page.mouse.up();
    await awaitAddress(page, "#game=1&ply=5");
  },
);

pageTest("a link to a missing game says so", `${judged}#game=7&ply=1`, desktop, async (page) => {
  assert.match(await page.getByRole("alert").innerText(), /no game 7/);
  await page.locator("#games button").nth(1).click();
  assert.ok(await page.isHidden("#notice"));
});

pageTest("fouls and events are found, and no folder is named", judged, desktop, async (page) => {
  await page.selectOption("#filter", "Foul");
  assert.deepEqual(await listedGames(page), ["foul.csa", "nifu.usi"]);
  await page.selectOption("#filter", "");
  for (const [words, found] of [
    ["ＳＰＲＩＮＧ ann", "blunder.ki2u"],
    ["nifu pawns", "nifu.usi"],
  ]) {
    await page.fill("#search", words);
    assert.deepEqual(await listedGames(page), [found]);
  }
  assert.doesNotMatch(await page.content(), /private-/);
});

pageTest("the list fits the filter after Back", judged, desktop, async (page) => {
  await page.selectOption("#filter", "Resignation");
  await page.goto(review);
  await page.goBack();
  await page.getByText("1 / 3").waitFor();
  assert.deepEqual(
    [await page.inputValue("#filter"), await listedGames(page)],
    ["Resignation", ["blunder.ki2u"]],
  );
});

pageTest("a player's summary links to the positions to study", summary, phone, async (page) => {
  await page.getByRole("link", { name: "3手目" }).tap();
  await page.getByText("大悪手。先手の勝率は").waitFor();
  const { y } = await boxOf(page, "#board");
  assert.ok(y > 0 && y < 200);
});

pageTest("▲ stays dark in the dark scheme", blunder, { colorScheme: "dark" }, async (page) => {
  const mark = page.locator("#moves .side").first();
  const colors = await mark.evaluate((element) => {
    const { color, backgroundColor } = getComputedStyle(element);
    return [color, backgroundColor];
  });
  const [ink, ground] = colors.map((color) => Number(color.match(/\d+/)?.[0]));
  assert.ok(ink + 100 < ground, `${colors}`);
});
