/** Real touches, through Chromium's own input. A position is [x, y] in the window. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...positions) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: positions.map(([x, y], id) => ({ x, y, id })) });
  const between = (from, to, part) => from.map((start, axis) => start + part * (to[axis] - start));

  async function slide(from, to, steps = 3) {
    await send("touchStart", from);
    for (let step = 1; step <= steps; step++) await send("touchMove", between(from, to, step / steps));
  }
  const lift = () => send("touchEnd");

  return {
    slide,
    lift,
    cancel: () => send("touchCancel"),
    tap: (at) => slide(at, at, 0).then(lift),
    drag: (from, to, steps) => slide(from, to, steps).then(lift),
    async stroke(start, ...places) {
      await send("touchStart", start);
      for (const place of places) await send("touchMove", place);
      await lift();
    },
    /** A drag that is lifted at speed. */
    async flick(from, to) {
      await send("touchStart", from);
      for (let step = 1; step <= 6; step++) {
        send("touchMove", between(from, to, step / 6));
        await page.waitForTimeout(8);
      }
      await lift();
    },
    async pinch([first, second], [firstEnd, secondEnd]) {
      await send("touchStart", first);
      await send("touchStart", first, second);
      for (const part of [0.5, 1])
        await send("touchMove", between(first, firstEnd, part), between(second, secondEnd, part));
      await lift();
    },
  };
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
