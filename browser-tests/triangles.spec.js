import { expect } from "@playwright/test";
import {
  buttonNamed,
  expectAccessible,
  expectResult,
  PHONE,
  point,
  startGame,
  stateOf,
  takeTurn,
  tapBoth,
  test,
} from "./fixtures.js";

test.use(PHONE);

test("a whole rated game by taps and drags, then its review", async ({ page }) => {
  test.slow();
  await startGame(page, "Triangles", "Rated");
  await expect(buttonNamed(page, "Undo")).toBeHidden();
  let state = await stateOf(page);
  for (let turn = 0; !state.result; turn++) {
    const [from, to] = state.board.legal[0];
    const drag = () => point(page, from).dragTo(point(page, to));
    const taps = async () => {
      await tapBoth(page, [from, to]);
      // A tap so soon after the last line, and at its end, may be a double tap.
      if (await page.locator(".question").isVisible()) await buttonNamed(page, "Draw this line").tap();
    };
    state = await takeTurn(page, turn % 2 ? drag : taps);
    expect(state.board.lines[2 * turn]).toEqual([from, to]);
  }
  await expectResult(page, state);
  await expect(
    page.getByText(`${state.result.winner === 0 ? "+5 Your rating is 5" : "Your rating is 0"}. Medium is at 25.`),
  ).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.locator(".mistakes h2").first()).toBeVisible({ timeout: 90_000 });
  await page.getByRole("slider").fill(String(state.step - 3));
  await expect(page.locator(".outlook")).toContainText("played perfectly");
  await page.getByRole("slider").fill("1");
  await expect(page.locator(".lines > *")).toHaveCount(1);
  await expect(page.locator(".outlook")).toHaveText(/about|played perfectly/);
  await expectAccessible(page);
  await buttonNamed(page, "Play on from here").click();
  await buttonNamed(page.getByRole("dialog"), "Play").click();
  await expect(page.getByRole("status").first()).toContainText("Your turn");
  expect(await stateOf(page)).toMatchObject({ step: 2, players: ["human", "easy"], can: { undo: false } });
});
