import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { bazaar } from "./bazaar.mjs";
import { button, inBrowser, sees, signUp } from "./browser.mjs";

/**
 * Presses Ring on a page whose first `bazaar.ring` goes to `interfere(request, link)` in place of the server. Resolves
 * to every copy of the request that the page sent, once the button has its answer and the bell has rung just once.
 */
async function ringThrough(t, newPage, interfere) {
  const server = await Server.start(t, { files: bazaar() });
  const page = await newPage();
  const sent = [];
  await page.routeWebSocket("**/ws", (toPage) => {
    const toServer = toPage.connectToServer();
    toPage.onMessage((text) => {
      const request = JSON.parse(text);
      if (request.op === "bazaar.ring" && sent.push(request) === 1) interfere(request, { toPage, toServer });
      else toServer.send(text);
    });
  });
  await signUp(page, server.url, "Ada");
  await button(page, "Bazaar").click();
  await button(page, "Ring").click();
  await until(() => sent.length > 0, "the request");
  await button(page, "Ring").and(page.locator("[aria-disabled=false]")).waitFor();
  await sees(page, "Rung 1 times");
  assert.equal(await page.locator(".notice.bad").count(), 0);
  return sent;
}

const refusal = (id, code) => JSON.stringify({ id, ok: false, error: { code, message: code } });

test(
  "a command whose reply is lost is sent again with its key, and takes effect once",
  inBrowser(async (t, newPage) => {
    const sent = await ringThrough(t, newPage, (request, { toPage, toServer }) => {
      toServer.onMessage((text) => JSON.parse(text).id === request.id && toPage.close({ code: 1001 }));
      toServer.send(JSON.stringify(request));
    });
    assert.match(sent[0].key, /^[0-9a-f]{32}$/);
    assert.deepEqual(sent, [sent[0], sent[0]]);
  }),
);

test(
  "a command that meets a busy server is tried again",
  inBrowser(async (t, newPage) => {
    const sent = await ringThrough(t, newPage, ({ id }, { toPage }) => toPage.send(refusal(id, "busy")));
    assert.deepEqual(sent, [sent[0], sent[0]]);
  }),
);

test(
  "a pending command waits for its outcome",
  inBrowser(async (t, newPage) => {
    const sent = await ringThrough(t, newPage, (request, { toPage, toServer }) => {
      toPage.send(refusal(request.id, "pending"));
      toServer.onMessage((text) => {
        const data = { ...JSON.parse(text), key: request.key };
        toPage.send(data.id === request.id ? JSON.stringify({ event: "outcome", data }) : text);
      });
      toServer.send(JSON.stringify(request));
    });
    assert.equal(sent.length, 1);
  }),
);
