// Money that was taken is never lost: it grants its product once, or waits for an admin.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import WebSocket from "ws";
import { audited } from "../support/market.mjs";
import { Player } from "../support/player.mjs";
import { PASSWORD, Server } from "../support/server.mjs";
import { FakeStripe, refusal } from "../support/stripe.mjs";
import { until } from "../support/until.mjs";

const COMPLETED = "checkout.session.completed";
const DAY = 86400;

async function begin(t, options) {
  const stripe = await FakeStripe.start(t, options);
  const { server } = stripe;
  // Otherwise its first look at Stripe could find a payment that a test means it to miss.
  await stripe.settled();
  return {
    stripe,
    server,
    ada: await server.player("Ada"),
    items: async (player = "Ada") => (await server.admin("player.show", { player })).items,
    states: async () => (await server.admin("shop.orders", { player: "Ada" })).orders.map(({ state }) => state),
  };
}

async function restore(server) {
  await server.stop();
  server.write({ data: null });
  assert.equal((await server.run("restore", "backup.mdb")).code, 0);
  await server.start();
}

test("tax and promotion codes change what is charged, and a refund is a share of that", async (t) => {
  const { stripe, server, ada, items, states } = await begin(t);
  const taxed = { ...(await stripe.checkout(ada, "hunters_luck")), amount_total: 719 };
  const halved = { ...(await stripe.checkout(ada, "instant_hatch_5")), amount_total: 75 };
  const free = { amount_total: 0, payment_intent: null, payment_status: "no_payment_required" };
  for (const session of [taxed, halved, { ...(await stripe.checkout(ada, "breeders_crest")), ...free }])
    await stripe.send(COMPLETED, session);
  assert.deepEqual(await items(), { hunters_luck: 1, instant_hatch: 5, breeders_crest: 1 });

  for (const [{ payment_intent }, amount_refunded] of [
    [taxed, 599],
    [halved, 75],
  ])
    await stripe.send("charge.refunded", { id: "ch_1", payment_intent, amount_refunded });
  assert.deepEqual(await items(), { hunters_luck: 1, breeders_crest: 1 });
  assert.deepEqual(await states(), ["paid", "refunded", "paid"]);
  await audited(server);
});

test("each kind of tax is asked for as Stripe takes it, and a price that tax is added to says so", async (t) => {
  const { stripe, server, ada } = await begin(t);
  const fields = ["managed_payments[enabled]", "automatic_tax[enabled]", "line_items[0][price_data][tax_behavior]"];
  for (const [config, product, expected] of [
    ['tax = "managed", promotion_codes = true', "a", ["true", null, "inclusive", "true"]],
    ['tax = "automatic", tax_included = false', "b", ["false", "true", "exclusive", null]],
  ]) {
    const products = `{ { id = "${product}", name = "A", price = 100, item = "cash" } }`;
    server.write({ "config/shop.lua": `return { ${config}, products = ${products} }` });
    await server.admin("reload");
    await ada.call("shop.buy", { product });
    assert.deepEqual(
      [...fields, "allow_promotion_codes"].map((name) => stripe.forms.at(-1).get(name)),
      expected,
    );
  }
  for (const name of ["shop", "shop.checkout"])
    assert.match(JSON.stringify(await ada.call("screen.open", { name })), /USD 1\.00 plus tax/);
});

test("a currency's decimals are Stripe's, and a config that says otherwise is refused", async (t) => {
  const stripe = await FakeStripe.listen(t);
  const check = async (more) => {
    const flags = Object.entries({ ...stripe.set, ...more }).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
    return (await new Server(t).run("check", ...flags)).stdout;
  };
  assert.match(await check({ "shop.currency": "jpy", "shop.decimals": 2 }), /counts jpy with 0 .* write 5 jpy as 5$/m);
  const isk = await check({ "shop.currency": "isk", "shop.decimals": 0 });
  assert.match(isk, /write 5 isk as 500$/m);
  assert.match(isk, /shop.lua:\d+: Stripe charges isk only in multiples of 100/);
  const ada = await (await stripe.serve(t, { set: { "shop.currency": "jpy" } })).player("Ada");
  assert.equal((await ada.call("shop.show")).offers[0].decimals, 0);
});

test("a thin event is looked up, for a payment, a refund and a delayed payment that fails", async (t) => {
  const { stripe, ada, items, states } = await begin(t);
  const session = stripe.update(await stripe.checkout(ada, "hunters_luck"));
  assert.equal(await stripe.sendThin(COMPLETED, session), 200);
  await until(async () => (await items()).hunters_luck, "the grant");
  const refund = stripe.add("refunds", { payment_intent: session.payment_intent, amount: 599, status: "succeeded" });
  await stripe.sendThin("refund.created", refund);
  await until(async () => !(await items()).hunters_luck, "the refund");

  const debit = stripe.update({ ...(await stripe.checkout(ada, "cash_small")), payment_status: "unpaid" });
  stripe.payments.set(debit.payment_intent, "requires_payment_method");
  await stripe.sendThin("checkout.session.async_payment_failed", debit);
  await until(async () => (await states())[0] === "failed", "the failure");
});

test("a dispute that was won can be lost afterwards, in whichever order the news comes", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  const now = Math.floor(Date.now() / 1000);
  const news = [
    ["needs_response", -30],
    ["won", -20],
    ["lost", -10],
  ];
  for (const [product, order] of [
    ["hunters_luck", news],
    ["breeders_crest", news.toReversed()],
  ]) {
    const session = await stripe.checkout(ada, product);
    await stripe.send(COMPLETED, session);
    for (const [status, ago] of order) {
      const dispute = { id: `du_${product}`, payment_intent: session.payment_intent, status };
      await stripe.send("charge.dispute.closed", dispute, { event: { created: now + ago } });
    }
  }
  assert.deepEqual(await items(), {});
  await audited(server);
});

test("after a restore, a resent event makes its order again and grants once", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  await server.run("backup", "backup.mdb");
  const session = await stripe.checkout(ada, "instant_hatch_5");
  await stripe.send(COMPLETED, session);
  await restore(server);
  await stripe.send(COMPLETED, session);
  await stripe.send(COMPLETED, session);
  assert.deepEqual(await items(), { instant_hatch: 5 });
  await audited(server);
});

test("after a restore the server pages through a shared account, and takes its own payments alone", async (t) => {
  const { stripe, server, ada, items, states } = await begin(t);
  const other = await stripe.serve(t, { set: { "shop.public_url": "https://other.example" } });
  await stripe.settled();
  await server.run("backup", "backup.mdb");
  const paid = {};
  for (const product of ["instant_hatch_5", "hunters_luck", "breeders_crest"])
    paid[product] = stripe.update(await stripe.checkout(ada, product));
  await stripe.checkout(ada, "cash_small");
  stripe.add("refunds", { payment_intent: paid.hunters_luck.payment_intent, amount: 599, status: "succeeded" });
  stripe.add("disputes", { payment_intent: paid.breeders_crest.payment_intent, status: "lost" });
  stripe.update(await stripe.checkout(await other.player("Ada"), "hunters_luck"));
  for (let i = 0; i < 230; i++) stripe.update(stripe.asPaid(stripe.add("checkout/sessions", { amount_total: 100 })));
  server.write({ "config/shop.lua": "return { products = {} }" });

  await restore(server);
  assert.deepEqual((await stripe.settled()).unmatched, []);
  await stripe.reconciled();
  assert.deepEqual(await items(), { instant_hatch: 5 });
  assert.deepEqual(await states(), ["disputed", "refunded", "paid"]);
  assert.equal((await audited(server)).hunters_luck, undefined);
  assert.deepEqual((await stripe.reconciled(other)).unmatched, []);
  assert.deepEqual((await other.admin("player.show", { player: "Ada" })).items, { hunters_luck: 1 });
});

test("with no webhook, a player who comes back has what they paid for, and the rest is found in time", async (t) => {
  const { stripe, server, ada, items, states } = await begin(t);
  await stripe.settled();
  stripe.update(await stripe.checkout(ada, "hunters_luck"));
  const back = await server.connect(ada.token);
  await back.event("toast", ({ text }) => text === "Thank you! You got: Hunter's Luck");

  const old = Math.floor(Date.now() / 1000) - 10 * DAY;
  stripe.update({ ...(await stripe.checkout(back, "breeders_crest")), created: old });
  stripe.update({ ...(await stripe.checkout(back, "cash_small")), status: "expired", payment_status: "unpaid" });
  stripe.update(await stripe.checkout(back, "instant_hatch_5"));
  await server.admin("clock.advance", { seconds: "1h" });
  await until(async () => (await items()).instant_hatch, "the hourly run");
  await stripe.settled();
  assert.deepEqual(await states(), ["paid", "expired", "open", "paid"]);
  await server.admin("clock.advance", { seconds: "1d" });
  await until(async () => (await items()).breeders_crest, "the daily run, which finds a bank debit");
});

test("a page that fails is read again, and a list that the key may not read holds up no other", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  await stripe.settled();
  const old = Math.floor(Date.now() / 1000) - 100 * DAY;
  stripe.update({ ...(await stripe.checkout(ada, "hunters_luck")), created: old });
  for (let i = 0; i < 100; i++) stripe.add("checkout/sessions", { status: "expired" });
  stripe.update(await stripe.checkout(ada, "breeders_crest"));
  const key = (server.options.env.STRIPE_SECRET_KEY = stripe.keys[0] = "rk_test_narrow0123");
  stripe.interfere = (url) =>
    /refunds|starting_after/.test(url) ? refusal(403, `${key} lacks a permission.`) : undefined;
  await server.restart();
  const reason = "Stripe answered 403: [hidden] lacks a permission.";
  assert.deepEqual((await stripe.settled()).problems, [
    { call: "refunds", reason },
    { call: "sessions", reason },
  ]);
  assert.deepEqual(await items(), { breeders_crest: 1 });
  assert.ok(server.log.includes(reason) && !server.log.includes(key));

  stripe.interfere = () => undefined;
  assert.deepEqual((await stripe.reconciled()).problems, []);
  assert.deepEqual(await items(), { breeders_crest: 1, hunters_luck: 1 });
});

test("a checkout whose answer a restore lost is granted once", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  stripe.troubles.push(null);
  void ada.request("shop.buy", { product: "instant_hatch_5" });
  await until(() => stripe.forms.length, "the request");
  const waiting = await ada.call("screen.open", { name: "shop.product", args: { product: "instant_hatch_5" } });
  assert.match(JSON.stringify(waiting), /Your checkout is being prepared/);
  await server.run("backup", "backup.mdb");
  await server.restart();
  await server.admin("clock.advance", { seconds: "2m" });
  stripe.update(stripe.asPaid(await until(() => [...stripe.sessions.values()][0], "the session")));

  await restore(server);
  await server.admin("clock.advance", { seconds: "2m" });
  await until(async () => stripe.forms.length === 3 && !(await server.admin("outbox.list")).calls.length, "the calls");
  assert.deepEqual((await stripe.reconciled()).problems, []);
  assert.deepEqual(await items(), { instant_hatch: 5 });
  await audited(server);
});

test("a missed payment that was granted by hand under its payment's id is not granted again", async (t) => {
  const { stripe, server, ada, items, states } = await begin(t);
  const { payment_intent } = stripe.update(await stripe.checkout(ada, "instant_hatch_5"));
  await server.admin("shop.grant", { player: "Ada", product: "instant_hatch_5", receipt: payment_intent });
  for (let run = 0; run < 2; run++) assert.deepEqual((await stripe.reconciled()).unmatched, []);
  assert.deepEqual(await items(), { instant_hatch: 5 });
  assert.deepEqual(await states(), ["paid", "expired"]);
  assert.doesNotMatch(JSON.stringify(await ada.events("toast")), /did not go through/);

  stripe.add("refunds", { payment_intent, amount: 149, status: "succeeded" });
  await stripe.reconciled();
  assert.deepEqual(await items(), {});
  await audited(server);
});

test("what cannot be matched waits in the console until an admin grants or dismisses it", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  await server.run("backup", "backup.mdb");
  const lost = stripe.update(await stripe.checkout(await server.player("Bia"), "hunters_luck"));
  const byHand = stripe.update(await stripe.checkout(ada, "cash_large"));
  const legacy = stripe.update({
    ...(await stripe.checkout(ada, "cash_small")),
    metadata: { sku: "gone", player: ada.id },
  });
  const moved = stripe.update({
    ...(await stripe.checkout(ada, "breeders_crest")),
    success_url: "https://copy.example/",
  });
  stripe.interfere = () => refusal(403, "Not yet.");
  await restore(server);
  await stripe.settled();
  await server.admin("shop.grant", { player: "Ada", product: "cash_large", receipt: "made good" });
  stripe.interfere = () => undefined;
  const reasons = async () => (await stripe.reconciled()).unmatched.map(({ receipt, reason }) => [receipt, reason]);
  assert.deepEqual(await reasons(), [
    [lost.id, "unknown_player"],
    [byHand.id, "granted_by_hand"],
    [legacy.id, "unknown_product"],
    [moved.id, "other_address"],
  ]);
  assert.deepEqual(await items(), {});

  const admin = await server.connect(ada.token);
  const page = async (args) => JSON.stringify(await admin.call("screen.open", { name: "admin", args }));
  assert.match(await page({}), /4 payments have granted nothing/);
  assert.match(await page({ page: "payments" }), /USD 5\.99.*A restore may have lost the account/);
  assert.equal((await admin.call("account.export")).shop.unmatched_payments.length, 3);

  await server.signUp("Bia");
  const grant = async (receipt) =>
    (await admin.call("shop.grant", { player: "Bia", product: "hunters_luck", receipt })).changed;
  assert.deepEqual(
    [await grant(lost.payment_intent), await grant(lost.payment_intent), await grant(lost.id)],
    [true, false, false],
  );
  assert.deepEqual(await admin.call("shop.dismiss", { receipts: [byHand.id, legacy.id, lost.id] }), { dismissed: 2 });
  assert.deepEqual(await reasons(), [[moved.id, "other_address"]]);
  assert.deepEqual(await items("Bia"), { hunters_luck: 1 });
  stripe.add("refunds", { payment_intent: lost.payment_intent, amount: 599, status: "succeeded" });
  await stripe.reconciled();
  assert.deepEqual(await items("Bia"), {});
  await audited(server);
});

test("a payment for a deleted account can go to another, and a download has the orders", async (t) => {
  const { stripe, server, ada, items } = await begin(t);
  const session = await stripe.checkout(ada, "hunters_luck");
  assert.equal((await ada.call("account.export")).shop.orders[0].receipt, session.id);
  await server.admin("clock.advance", { seconds: "61m" });
  const headers = { authorization: `Bearer ${ada.token}` };
  assert.equal((await server.post("/api/delete-account", { password: PASSWORD }, headers)).status, 200);
  await stripe.send(COMPLETED, session);
  const { unmatched } = await server.admin("shop.payments");
  assert.equal(unmatched[0].reason, "account_deleted");
  assert.doesNotMatch(JSON.stringify([unmatched, await server.admin("shop.orders")]), /Ada/);
  await server.signUp("Bia");
  await server.admin("shop.grant", { player: "Bia", product: "hunters_luck", receipt: session.id });
  await stripe.send(COMPLETED, session);
  assert.deepEqual([await items("Bia"), (await server.admin("shop.payments")).waiting], [{ hunters_luck: 1 }, 0]);
  await audited(server);
});

test("under --dev the free shop is closed to a stranger, and open to an admin", async (t) => {
  const server = await Server.start(t);
  const token = await server.signUp("Ada");
  const { order } = await (await server.connect(token)).call("shop.buy", { product: "hunters_luck" });
  const headers = { authorization: `Bearer ${token}`, "x-forwarded-for": "203.0.113.9" };
  const stranger = new Player(new WebSocket(`${server.url.replace("http", "ws")}/ws`, { headers }), token);
  await once(stranger.socket, "open");
  await stranger.event("hello");
  assert.deepEqual((await stranger.call("shop.show")).offers, []);
  assert.equal((await stranger.refused("shop.buy", { product: "cash_small" })).code, "shop_closed");
  assert.equal((await stranger.refused("shop.test_pay", { order })).code, "not_dev");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  await stranger.call("shop.test_pay", { order });
  stranger.socket.terminate();
});
