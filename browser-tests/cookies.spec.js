import { expect } from "@playwright/test";
import { buttonNamed, expectAccessible, expectResult, PHONE, startGame, stateOf, takeTurn, test } from "./fixtures.js";

const cellButton = (page, row, column) => buttonNamed(page, `Row ${row}, column ${column}`);

/** Offers one of the suggested cutters, by keyboard. */
async function offer(page, suggestion) {
  await buttonNamed(page, `Suggestion ${suggestion}`).press("Enter");
  await buttonNamed(page, "Offer this cutter").press("Enter");
}

/** Offers the staircase shape in each round. Medium never offers it, so there is no clash. */
async function draftStairs(page) {
  for (let round = 0; round < 3; round++) await takeTurn(page, () => offer(page, 3));
}

const myCuts = ({ board }) => board.cuts.filter(({ seat }) => seat === 0).map(({ cells }) => cells);

function normalise(cells) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells.map(([row, column]) => [row - top, column - left]);
}

/** Cuts with `cut` until nothing is contested, then presses "Finish for me". */
async function playToEnd(page, cut) {
  let state = await stateOf(page);
  while (!state.result)
    state = await takeTurn(page, state.can.finish ? () => buttonNamed(page, "Finish for me").click() : cut);
  await expectResult(page, state);
  await expect(page.locator(".cookies > *")).toHaveCount(state.board.cuts.length);
}

test("a whole game by mouse and keyboard, with a clash, a rotation and a hint", async ({ page }) => {
  await startGame(page, "Cookies", "Medium", "Design your own");

  // Medium opens with the straight bar.
  await cellButton(page, 1, 1).hover();
  await page.mouse.down();
  for (let column = 2; column <= 10; column++) await cellButton(page, 1, column).hover();
  await page.mouse.up();
  await expect(buttonNamed(page, "Add 1 cell")).toBeDisabled();
  await cellButton(page, 3, 3).click();
  await expect(buttonNamed(page, "Join the 2 pieces")).toBeDisabled();
  await cellButton(page, 3, 3).press("Space");
  await cellButton(page, 1, 11).click();
  await takeTurn(page, () => buttonNamed(page, "Offer this cutter").click());
  await expect(page.getByRole("status")).toContainText("Clash!");
  await expect(page.locator(".clashes")).toHaveText("Clashes: 1 of 5");
  await expectAccessible(page);
  await takeTurn(page, () => offer(page, 4));
  await takeTurn(page, () => offer(page, 3));
  const { board } = await takeTurn(page, () => offer(page, 3));

  const dough = page.getByRole("application");
  await page.keyboard.press("r");
  await dough.click({ button: "right" });
  await buttonNamed(page, "Rotate").click();
  const state = await takeTurn(page, () => dough.dblclick());
  expect(myCuts(state).map(normalise)).toEqual([board.legal[2][3].cells]);

  await buttonNamed(page, "Hint").click();
  await expect(page.getByRole("status")).toContainText(/You would (win|lose) by about \d+|about even/);
  await expect(page.locator(".cut-preview")).toHaveAttribute("d", await page.locator(".suggested").getAttribute("d"));
  await buttonNamed(page, "Territory").click();
  await expect(page.locator(".territory-legend")).toHaveText(/You \d+Medium \d+/);
  await expectAccessible(page);
  await playToEnd(page, async () => {
    await dough.press("ArrowRight");
    await dough.press("Enter");
  });
});

test("two people at one device keep their offers from each other", async ({ page }) => {
  await startGame(page, "Cookies", "Pass and play", "Design your own");
  await offer(page, 2);
  await expect(page.getByRole("status")).toContainText("pass the device to Player 2");
  await expect(page.locator('.cell-buttons [aria-pressed="true"], .owned-cutters svg')).toHaveCount(0);
  await offer(page, 3);
  await expect(page.locator(".owned-cutters svg")).toHaveCount(2);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap zooms and previews, and only the button cuts", async ({ page }) => {
    await startGame(page, "Cookies", "Medium", "Full", "Design your own");
    await draftStairs(page);
    await page.getByRole("application").tap({ position: { x: 8, y: 8 } });
    await expect(buttonNamed(page, "Zoom")).toHaveAttribute("aria-pressed", "true");
    expect(myCuts(await stateOf(page))).toEqual([]);

    const [cut] = myCuts(await takeTurn(page, () => buttonNamed(page, "Cut").tap()));
    expect(cut).toContainEqual([0, 0]);
  });

  test("a whole game by touch", async ({ page }) => {
    await startGame(page, "Cookies", "Medium");
    await playToEnd(page, async () => {
      await page.getByRole("application").tap();
      await buttonNamed(page, "Cut").tap();
    });
  });
});
