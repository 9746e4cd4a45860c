import { expect } from "@playwright/test";
import { buttonNamed, expectResult, PHONE, sceneOf, startGame, takeTurn, test } from "./fixtures.js";

const square = (page, row, column) => buttonNamed(page, `Row ${row}, column ${column}`);

async function offerSuggestion(page, number) {
  await buttonNamed(page, `Suggestion ${number}`).click();
  return takeTurn(page, () => buttonNamed(page, "Offer this cutter").click());
}

/** Takes the stairs of each size, which Medium never offers. */
async function draftStairs(page) {
  for (let round = 0; round < 3; round++) await offerSuggestion(page, 3);
}

const myCuts = ({ board }) => board.cuts.filter(({ seat }) => seat === 0).map(({ cells }) => cells);

function shifted(cells) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells.map(([row, column]) => [row - top, column - left]);
}

test("a whole game of cookies, with a clash and a rotation", async ({ page }) => {
  await startGame(page, "Cookies", "Medium", "Small");

  // Medium opens with the straight bar.
  await square(page, 1, 1).hover();
  await page.mouse.down();
  for (let column = 2; column <= 10; column++) await square(page, 1, column).hover();
  await page.mouse.up();
  await expect(buttonNamed(page, "Add 1 cell")).toBeDisabled();
  await square(page, 3, 3).click();
  await expect(buttonNamed(page, "Join the 2 pieces")).toBeDisabled();
  await square(page, 3, 3).press("Space");
  await square(page, 1, 11).click();
  await takeTurn(page, () => buttonNamed(page, "Offer this cutter").click());
  await expect(page.getByRole("status")).toContainText("Clash!");
  await expect(page.locator(".clashes")).toHaveText("Clashes: 1 of 5");
  await offerSuggestion(page, 4);
  await offerSuggestion(page, 3);
  const { board } = await offerSuggestion(page, 3);

  const dough = page.getByRole("application");
  await page.keyboard.press("r");
  await dough.click({ button: "right" });
  await buttonNamed(page, "Rotate").click();
  let scene = await takeTurn(page, () => dough.click());
  expect(shifted(myCuts(scene)[0])).toEqual(board.legal[2][3].cells);

  while (!scene.result) scene = await takeTurn(page, () => dough.press("Enter"));
  await expectResult(page, scene, "Medium");
  await expect(page.locator(".cookies > *")).toHaveCount(scene.board.cuts.length);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap previews a cut, and the button makes it", async ({ page }) => {
    await startGame(page, "Cookies", "Medium");
    await draftStairs(page);
    await page.getByRole("application").tap({ position: { x: 12, y: 12 } });
    expect(myCuts(await sceneOf(page))).toEqual([]);

    const [cut] = myCuts(await takeTurn(page, () => buttonNamed(page, "Cut").tap()));
    expect(cut).toContainEqual([0, 0]);
  });
});
