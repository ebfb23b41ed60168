// Playing by touch. Chromium is given the touches themselves, and makes its own pointer events, clicks and scrolls of them.
import { PASSWORD } from "../support/server.mjs";

export const SIZES = {
  small: { width: 360, height: 640 },
  upright: { width: 390, height: 844 },
  sideways: { width: 844, height: 390 },
};

/** The options of `newPage` for a phone. */
export const phone = (viewport = SIZES.upright) => ({ viewport, hasTouch: true, isMobile: true });

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }, id) => ({ x, y, id })) });
  const fingers = {
    /** Each takes all the fingers that are down. */
    down: (...points) => send("touchStart", points),
    move: (...points) => send("touchMove", points),
    lift: () => send("touchEnd", []),
    /** Puts fingers down at `at(0)`, moves them to `at(1)`, and lifts them after `meanwhile`. */
    async trace(at, meanwhile) {
      await fingers.down(...at(0));
      for (const share of [0.25, 0.5, 0.75, 1]) await fingers.move(...at(share));
      await meanwhile?.();
      await fingers.lift();
    },
    drag: (from, to, meanwhile) =>
      fingers.trace(
        (share) => [{ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }],
        meanwhile,
      ),
  };
  return fingers;
}

export async function logIn(page, server, name) {
  await page.request.post(`${server.url}/api/logins`, { data: { name, password: PASSWORD } });
  await page.goto(server.url);
}
