import { expect } from "@playwright/test";
import {
  buttonNamed,
  collectErrors,
  expectAccessible,
  expectResult,
  PHONE,
  point,
  startGame,
  stateOf,
  takeTurn,
  test,
} from "./fixtures.js";

const SQUARE = "/?game=triangles&board=0,0;90,0;90,90;0,90";

async function tapBoth(page, ends) {
  for (const end of ends) await point(page, end).tap();
}

test.use(PHONE);

test("a whole rated game by taps and drags, then its review", async ({ page }) => {
  await startGame(page, "Triangles", "Rated");
  await expect(buttonNamed(page, "Undo")).toBeHidden();
  let state = await stateOf(page);
  for (let turn = 0; !state.result; turn++) {
    const [from, to] = state.board.legal[0];
    const drag = () => point(page, from).dragTo(point(page, to));
    state = await takeTurn(page, turn % 2 ? drag : () => tapBoth(page, [from, to]));
    expect(state.board.lines[2 * turn]).toEqual([from, to]);
  }
  await expectResult(page, state, "Easy");
  await expect(page.getByText(`Your rating is ${state.result.winner === 0 ? 5 : 0}.`)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.locator(".legend")).toContainText("solid is proved", { timeout: 30_000 });
  await page.getByRole("slider").fill(String(state.step - 3));
  await expect(page.locator(".outlook")).toContainText("proved");
  await page.getByRole("slider").fill("1");
  await expect(page.locator(".lines > *")).toHaveCount(1);
  await expect(page.locator(".outlook")).toContainText("≈");
  await expectAccessible(page);
  await buttonNamed(page, "Play on from here").click();
  await buttonNamed(page.getByRole("dialog"), "Play").click();
  await expect(page.getByRole("status")).toContainText("Your turn");
  expect(await stateOf(page)).toMatchObject({ step: 1, players: ["medium", "human"] });
});

test("the keyboard alone plays, a refusal shows its obstacle, and a lost connection loses nothing", async ({
  page,
  context,
  consoleErrors,
}) => {
  await page.goto(SQUARE);
  await buttonNamed(page, "Play").press("Enter");
  const board = page.getByRole("application");
  const press = async (...keys) => {
    for (const key of keys) await board.press(key);
  };
  const state = await takeTurn(page, () => press("ArrowLeft", "Enter", "ArrowRight", "ArrowDown", "Enter"));
  expect(state.board.lines[0]).toEqual([0, 2]);
  await press("ArrowLeft", "Enter", "ArrowUp", "ArrowRight", "Enter");
  await expect(page.getByRole("status")).toContainText("crosses");
  await expect(page.locator(".line.obstacle")).toHaveCount(1);

  await takeTurn(page, () => buttonNamed(page, "Undo").press("Enter"));
  await expect(page.locator(".lines > *")).toHaveCount(0);
  await context.setOffline(true);
  await buttonNamed(page, "Redo").press("Enter");
  await expect(page.getByRole("status")).toContainText("isn’t answering");
  await context.setOffline(false);
  await expect(page.getByRole("status")).toContainText("Your turn");
  expect(consoleErrors.splice(0).filter((error) => !error.includes("DISCONNECTED"))).toEqual([]);
  await takeTurn(page, () => buttonNamed(page, "Redo").press("Enter"));
  await page.reload();
  await expect(page.locator(".lines > *")).toHaveCount(2);

  await buttonNamed(page, "Resign").click();
  await buttonNamed(page.getByRole("dialog"), "Resign").click();
  await expect(page.getByRole("heading", { name: "Easy wins" })).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("You resigned.");
});

test("two browsers play a whole game through a link, on a board from the editor", async ({ page, browser }) => {
  await page.goto("/editor");
  for (const [x, y] of [
    [40, 40],
    [220, 40],
    [220, 260],
    [40, 260],
  ])
    await page.getByRole("application").tap({ position: { x, y } });
  await expectAccessible(page);
  await buttonNamed(page, "Use this board").tap();
  await page.getByRole("radio", { name: "By link" }).check();
  await buttonNamed(page, "Play").tap();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await buttonNamed(page, "Done").tap();

  const friend = await (await browser.newContext({ viewport: { width: 1200, height: 750 }, hasTouch: true })).newPage();
  const errors = collectErrors(friend);
  await friend.goto(link);
  for (const [turn, ends] of [
    [0, 2],
    [0, 1],
    [1, 2],
    [2, 3],
    [0, 3],
  ].entries()) {
    const mover = turn % 2 ? friend : page;
    await expect(mover.getByRole("status")).toContainText("Your turn");
    await tapBoth(mover, ends);
  }
  await expect(page.getByRole("heading", { name: "You win!" })).toBeVisible();
  await expect(friend.getByRole("heading", { name: "Friend wins" })).toBeVisible();
  expect(errors).toEqual([]);
});
