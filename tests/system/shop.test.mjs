import assert from "node:assert/strict";
import { test } from "node:test";
import Stripe from "stripe";
import { FAULTY_DISK } from "../support/faults.mjs";
import { audited } from "../support/market.mjs";
import { Server } from "../support/server.mjs";
import { FakeStripe, KEYS } from "../support/stripe.mjs";
import { until } from "../support/until.mjs";

const COMPLETED = "checkout.session.completed";

const posts = (stripe) => stripe.requests.filter(({ method }) => method === "POST");

async function begin(t, options) {
  const stripe = await FakeStripe.start(t, options);
  const { server } = stripe;
  const shown = () => server.admin("player.show", { player: "Ada" });
  const newest = async () => (await server.admin("shop.orders", { player: "Ada" })).orders[0];
  return { stripe, server, ada: await server.player("Ada"), shown, newest, items: async () => (await shown()).items };
}

test("the shop is off until an admin sets it up, and only --dev has a test checkout", async (t) => {
  const server = await Server.start(t);
  const token = await server.signUp("Ada");
  const { order } = await (await server.connect(token)).call("shop.buy", { product: "cash_small" });
  server.options.dev = false;
  await server.restart();
  const ada = await server.connect(token);
  assert.deepEqual((await ada.call("shop.show")).offers, []);
  assert.equal((await ada.refused("shop.buy", { product: "cash_small" })).code, "shop_closed");
  assert.equal((await ada.refused("shop.test_pay", { order })).code, "not_dev");
  assert.equal((await ada.call("catalog.show")).screens.find(({ name }) => name === "shop").menu, undefined);
  assert.equal((await server.post("/api/stripe", {})).status, 503);
});

test("with an empty secret the shop stays closed, says why and believes no event", async (t) => {
  const { stripe, server, ada } = await begin(t, { env: { STRIPE_WEBHOOK_SECRET: "" } });
  await server.logged(/the shop stays closed: STRIPE_WEBHOOK_SECRET is not set/);
  assert.equal((await ada.refused("shop.buy", { product: "hunters_luck" })).code, "shop_closed");
  assert.equal(await stripe.send(COMPLETED, {}, { signing: { secret: "whsec_" } }), 503);
});

test("mistakes in the shop's config are named at their lines", async (t) => {
  const server = new Server(t, {
    files: {
      "config/shop.lua": `return {
        provider = "stripe",
        currency = "dollars",
        products = {
          { id = "a", name = "A", price = 99, item = "iron_sword" },
          { id = "a", name = "B", price = 99, item = "hunters_luck", count = 2 },
          { id = "c", name = "C", price = 99, item = "dusst" },
        },
      }`,
    },
  });
  const { stdout } = await server.run("check");
  for (const problem of [
    /shop.lua:3: currency must be/,
    /shop.lua:\d+: with Stripe, public_url must be/,
    /shop.lua:5: each "iron_sword" is unique/,
    /shop.lua:6: two products are "a"/,
    /shop.lua:6: nobody can hold that many/,
    /shop.lua:7: there is no item "dusst".*did you mean "dust"/,
  ])
    assert.match(stdout, problem);
});

test("a checkout is asked for as Stripe's own package asks, once, and not below its minimum", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  const began = Math.floor(Date.now() / 1000);
  const offered = (await ada.call("shop.show")).offers.map(({ id, price }) => `${id} ${price}`);
  assert.deepEqual(offered.slice(0, 3), ["hunters_luck 599", "breeders_crest 499", "instant_hatch_5 149"]);
  assert.equal((await ada.refused("shop.buy", { product: "instant_hatch" })).code, "not_offered");

  const { order, url } = await ada.call("shop.buy", { product: "hunters_luck" });
  assert.equal(url, stripe.sessions.get(order).url);
  assert.equal((await ada.call("shop.buy", { product: "hunters_luck" })).url, url);
  assert.equal((await ada.refused("shop.test_pay", { order })).code, "not_dev");
  assert.deepEqual(await items(), {});

  const expires_at = Number(stripe.forms[0].get("expires_at"));
  assert.ok(expires_at >= began + 3599 && expires_at <= Date.now() / 1000 + 3600);
  const [host, port] = stripe.host.split(":");
  await new Stripe(KEYS.STRIPE_SECRET_KEY, { host, port, protocol: "http", telemetry: false }).checkout.sessions.create(
    {
      mode: "payment",
      line_items: [
        { price_data: { currency: "usd", unit_amount: 599, product_data: { name: "Hunter's Luck" } }, quantity: 1 },
      ],
      success_url: "https://game.example/",
      cancel_url: "https://game.example/",
      expires_at,
      client_reference_id: order,
      metadata: { sku: "hunters_luck", player: ada.id, item: "hunters_luck", count: 1 },
      managed_payments: { enabled: false },
    },
    { idempotencyKey: order },
  );
  const [ours, theirs] = posts(stripe).map(({ method, url, headers, body }) => [
    [method, url, ...new URLSearchParams(body)],
    ["authorization", "content-type", "stripe-version", "idempotency-key"].map((name) => headers[name]),
  ]);
  assert.equal(stripe.forms.length, 2);
  assert.deepEqual(ours, theirs);
  assert.doesNotMatch(server.log, /sk_test|whsec_/);
});

test("a pass has one checkout at a time, and one from a test key is not reopened for real money", async (t) => {
  const { stripe, server, ada } = await begin(t);
  const buy = (player) => player.request("shop.buy", { product: "hunters_luck" });
  const { order } = (await buy(ada)).result;
  await server.admin("shop.grant", { player: "Ada", product: "cash_small", receipt: "newer" });
  await buy(ada);
  assert.match(JSON.stringify(await ada.call("screen.open", { name: "shop.checkout" })), /pay\/1/);

  server.write({ "config/shop.lua": server.read("config/shop.lua").replace("price = 599", "price = 699") });
  await server.admin("reload");
  assert.equal((await buy(ada)).error.code, "checkout_open");
  await server.admin("clock.advance", { seconds: "1h" });
  assert.notEqual((await buy(ada)).result.order, order);

  server.options.env.STRIPE_SECRET_KEY = stripe.keys[0] = "sk_live_example";
  await server.restart();
  await buy(await server.connect(ada.token));
  assert.equal(stripe.sessions.size, 3);
});

test("a checkout is tried again with the same key, through a kill, unless Stripe says not to", async (t) => {
  const { stripe, server, ada, newest } = await begin(t);
  stripe.troubles.push([500, "{}"], null);
  void ada.request("shop.buy", { product: "cash_small" }, "once");
  await until(() => stripe.forms.length === 2, "a second attempt");
  await server.kill();
  await server.start();
  await server.admin("clock.advance", { seconds: "2m" });
  const again = await server.connect(ada.token);
  assert.match((await again.call("shop.buy", { product: "cash_small" }, "once")).url, /pay\/1$/);
  assert.equal(new Set(posts(stripe).map(({ headers, body }) => headers["idempotency-key"] + body)).size, 1);

  stripe.troubles.push([500, '{"error": {"message": "No."}}', { "stripe-should-retry": "false" }]);
  assert.equal((await again.refused("shop.buy", { product: "cash_large" })).code, "checkout_failed");
  assert.equal((await newest()).state, "failed");
  await server.logged(/\(checkout\) has failed: Stripe answered 500: No\./);
  assert.deepEqual((await server.admin("shop.payments")).problems, [
    { call: "checkout", reason: "Stripe answered 500: No." },
  ]);
  assert.equal(stripe.forms.length, 4);
});

test("a paid session grants once, on its own terms, however events repeat or reorder", async (t) => {
  const { stripe, server, ada, items, newest } = await begin(t);
  const session = await stripe.checkout(ada, "instant_hatch_5");
  server.write({ "config/shop.lua": "return { products = {} }" });
  await server.admin("reload");
  const statuses = await Promise.all([
    stripe.send("checkout.session.async_payment_succeeded", session),
    stripe.send(COMPLETED, session, { event: { id: "evt_same" } }),
    stripe.send(COMPLETED, session, { event: { id: "evt_same" } }),
  ]);
  await server.kill();
  await server.start();
  statuses.push(await stripe.send(COMPLETED, session));
  for (const late of [COMPLETED, "checkout.session.expired", "checkout.session.async_payment_failed"])
    statuses.push(await stripe.send(late, { ...session, payment_status: "unpaid" }));
  statuses.push(await stripe.send("customer.created", { id: "cus_1", description: "x".repeat(200_000) }));
  assert.deepEqual(new Set(statuses), new Set([200]));
  assert.deepEqual(await items(), { instant_hatch: 5 });
  assert.equal((await newest()).state, "paid");
  assert.equal((await audited(server)).instant_hatch.faucets.shop, "5");
});

test("an event is answered only once its grant is on disk", async (t) => {
  const { stripe, server, ada, items } = await begin(t, { env: FAULTY_DISK });
  const session = await stripe.checkout(ada, "instant_hatch_5");
  server.write({ "disk-full": "" });
  assert.notEqual(await stripe.send(COMPLETED, session).catch(() => 0), 200);
  assert.equal(await server.exited, 1);
  server.write({ "disk-full": null });
  await server.start();
  assert.equal(await stripe.send(COMPLETED, session), 200);
  assert.deepEqual(await items(), { instant_hatch: 5 });
});

test("a forged, stale or foreign event grants nothing and is logged", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  const session = await stripe.checkout(ada, "hunters_luck");
  const now = Math.floor(Date.now() / 1000);
  for (const [changes, options, status, logged] of [
    [{}, { signing: { secret: "whsec_other" } }, 400, /its signature was not made with/],
    [{ amount_total: 1 }, { alter: (body) => body.replace(": 1,", ": 599,") }, 400, /its signature was not made/],
    [{}, { signing: { scheme: "v0" } }, 400, /its signature was not made with/],
    [{}, { signing: { timestamp: now - 301 } }, 400, /signed over 300 s ago/],
    [{}, { event: { livemode: true } }, 200, /is live, and the other is for testing/],
    [{ id: "cs_other", payment_intent: "pi_other" }, {}, 200, /cs_other cannot be matched \(other_session\)/],
    [{ id: "../x" }, {}, 200, /it names no session/],
  ]) {
    server.log = "";
    assert.equal(await stripe.send(COMPLETED, { ...session, ...changes }, options), status);
    await server.logged(logged);
  }
  assert.equal((await server.post("/api/stripe", { type: COMPLETED, data: { object: session } })).status, 400);
  assert.deepEqual(await items(), {});

  await server.admin("clock.advance", { seconds: "1h" });
  await stripe.send(COMPLETED, session);
  assert.deepEqual(await items(), { hunters_luck: 1 });
});

test("a payment at another price or in another currency waits for an admin", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  await stripe.send(COMPLETED, { ...(await stripe.checkout(ada, "hunters_luck")), amount_subtotal: 598 });
  await stripe.send(COMPLETED, { ...(await stripe.checkout(ada, "breeders_crest")), currency: "brl" });
  const { unmatched } = await server.admin("shop.payments");
  assert.deepEqual([unmatched.map(({ reason }) => reason), await items()], [["other_price", "other_price"], {}]);
  await server.admin("shop.grant", { player: "Ada", product: "hunters_luck", receipt: unmatched[0].receipt });
  await server.admin("shop.dismiss", { receipts: [unmatched[1].receipt] });
  assert.deepEqual(
    (await server.admin("shop.orders")).orders.map(({ state }) => state),
    ["failed", "paid"],
  );
  assert.deepEqual(await items(), { hunters_luck: 1 });
});

test("a delayed payment grants when it arrives, and not when it fails", async (t) => {
  const { stripe, server, ada, items, shown } = await begin(t);
  const failing = { ...(await stripe.checkout(ada, "breeders_crest")), payment_status: "unpaid" };
  await stripe.send(COMPLETED, failing);
  assert.equal((await ada.refused("shop.buy", { product: "breeders_crest" })).code, "payment_pending");
  await stripe.send("checkout.session.async_payment_failed", failing);
  await ada.event("toast", ({ text }) => text === "Your payment for Breeder's Crest did not go through.");

  const session = await stripe.checkout(ada, "breeders_crest");
  await stripe.send(COMPLETED, { ...session, payment_status: "unpaid" });
  assert.deepEqual(await items(), {});
  server.options.set["shop.provider"] = "off";
  await server.restart();
  await stripe.send("checkout.session.async_payment_succeeded", session);
  assert.deepEqual(await items(), { breeders_crest: 1 });
  assert.equal((await shown()).mail[0].subject, "Thank you! You got: Breeder's Crest");
});

test("a refund takes back its share of what is left, also when it comes first, and one that fails returns it", async (t) => {
  const { stripe, server, ada, items, newest, shown } = await begin(t);
  const session = await stripe.checkout(ada, "instant_hatch_5");
  const { payment_intent } = session;
  const refunded = (amount_refunded) => stripe.send("charge.refunded", { id: "ch_1", payment_intent, amount_refunded });
  await stripe.send(COMPLETED, session);
  await refunded(60);
  await refunded(30);
  assert.deepEqual(await items(), { instant_hatch: 3 });
  await server.admin("take", { player: "Ada", item: "instant_hatch", count: 2 });
  await refunded(149);
  assert.deepEqual(await items(), {});
  assert.deepEqual([(await newest()).state, (await newest()).kept], ["refunded", 2]);
  await stripe.send("refund.failed", { id: "re_2", payment_intent, amount: 89, status: "failed" });
  await stripe.send("refund.created", { id: "re_2", payment_intent, amount: 89, status: "pending" });
  assert.deepEqual(await items(), { instant_hatch: 1 });

  const early = await stripe.checkout(ada, "cash_small");
  await stripe.send("charge.refunded", { id: "ch_2", payment_intent: early.payment_intent, amount_refunded: 199 });
  await stripe.send(COMPLETED, early);
  assert.equal((await shown()).cash, 0);
  await audited(server);
});

test("a dispute takes a pass until it is won", async (t) => {
  const { stripe, server, ada, items, newest } = await begin(t);
  const dispute = ({ payment_intent }, type, status, ago = 0) =>
    stripe.send(
      `charge.dispute.${type}`,
      { id: `du_${payment_intent}`, payment_intent, status },
      { event: { created: Math.floor(Date.now() / 1000) - ago } },
    );
  const won = await stripe.checkout(ada, "hunters_luck");
  const lost = await stripe.checkout(ada, "breeders_crest");
  for (const session of [won, lost]) {
    await stripe.send(COMPLETED, session);
    await dispute(session, "created", "needs_response");
  }
  assert.deepEqual(await items(), {});
  await dispute(won, "closed", "won");
  await dispute(won, "created", "needs_response", 60);
  await dispute(lost, "closed", "lost");
  assert.deepEqual(await items(), { hunters_luck: 1 });
  assert.equal((await newest()).state, "disputed");
  await audited(server);
});

test("an admin grants a product once for each receipt, Stripe's own among them", async (t) => {
  const { stripe, server, ada, items, shown } = await begin(t);
  await server.signUp("Bia");
  const grant = (receipt, product = "hunters_luck") => server.admin("shop.grant", { player: "Ada", product, receipt });
  assert.equal((await grant("steam 1")).changed, true);
  await server.kill();
  await server.start();
  assert.equal((await grant(" steam 1 ")).changed, false);
  const stolen = JSON.stringify({ player: "Bia", product: "hunters_luck", receipt: "steam 1" });
  assert.match((await server.run("admin", "shop.grant", stolen)).stderr, /That receipt belongs to the order/);
  assert.equal((await server.admin("shop.orders")).orders.length, 1);

  await grant(2);
  await server.admin("shop.revoke", { receipt: "2" });
  assert.equal((await server.admin("shop.revoke", { receipt: 2 })).changed, false);
  assert.equal((await grant(2)).changed, false);
  assert.deepEqual(await items(), { hunters_luck: 1 });
  assert.ok((await shown()).mail.every((letter) => !letter.items.hunters_luck));

  const again = await server.connect(ada.token);
  assert.equal(
    (await again.refused("shop.grant", { player: "Ada", product: "cash_large", receipt: "x" })).code,
    "forbidden",
  );
  const session = await stripe.checkout(again, "instant_hatch_5");
  await grant(session.id, "instant_hatch_5");
  await stripe.send(COMPLETED, session);
  assert.equal((await items()).instant_hatch, 5);
  await audited(server);
});
