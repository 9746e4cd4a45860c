import { expect } from "@playwright/test";
import { buttonNamed, expectResult, PHONE, sceneOf, startGame, takeTurn, test } from "./fixtures.js";

const point = (page, index) => page.locator(".board .point").nth(index);

async function tapBoth(page, ends) {
  for (const end of ends) await point(page, end).tap();
}

test.use(PHONE);

test("a whole game of triangles, by taps and drags", async ({ page }) => {
  await startGame(page, "Triangles", "Medium");
  let scene = await sceneOf(page);
  for (let turn = 0; !scene.result; turn++) {
    const [from, to] = scene.board.legal[0];
    const drag = () => point(page, from).dragTo(point(page, to));
    scene = await takeTurn(page, turn % 2 ? drag : () => tapBoth(page, [from, to]));
    expect(scene.board.lines[2 * turn]).toEqual([from, to]);
  }
  await expectResult(page, scene, "Medium");
  await expect(page.locator(".captures > *")).toHaveCount(scene.score[0] + scene.score[1]);

  await buttonNamed(page, "Play again").click();
  await expect(page.locator(".table")).toHaveAttribute("data-step", "0");
});

test("a refused line says why, a reload resumes, and resigning loses", async ({ page, consoleErrors }) => {
  await startGame(page, "Triangles");
  const [ends] = (await sceneOf(page)).board.legal;
  await takeTurn(page, () => tapBoth(page, ends));
  await tapBoth(page, ends);
  await expect(page.getByRole("status")).toContainText("already");
  expect(consoleErrors.splice(0)).toEqual([expect.stringContaining("422")]);

  await page.reload();
  await expect(page.locator(".lines > *")).toHaveCount(2);

  await buttonNamed(page, "Resign").click();
  await buttonNamed(page.getByRole("dialog"), "Resign").click();
  await expect(page.getByRole("heading", { name: "Easy wins" })).toBeVisible();
});
