// A new Stripe account on loopback, which refuses what Stripe refuses. Its events are signed by Stripe's own package.
import Stripe from "stripe";
import { Server } from "./server.mjs";
import { service } from "./service.mjs";
import { until } from "./until.mjs";

export const KEYS = { STRIPE_SECRET_KEY: "sk_test_example0123", STRIPE_WEBHOOK_SECRET: "whsec_example" };

const PRICE = "line_items[0][price_data]";
const KNOWN_FIELDS = new Set([
  ...["mode", "success_url", "cancel_url", "expires_at", "client_reference_id", "allow_promotion_codes"],
  ...["managed_payments[enabled]", "automatic_tax[enabled]", "line_items[0][quantity]"],
  ...["[currency]", "[unit_amount]", "[tax_behavior]", "[product_data][name]", "[product_data][tax_code]"].map(
    (field) => PRICE + field,
  ),
]);
const STEPS = { isk: 100, ugx: 100, kwd: 10 };

const now = () => Math.floor(Date.now() / 1000);
const json = (body) => [200, JSON.stringify(body, null, 2)];
export const refusal = (status, message) => [
  status,
  JSON.stringify({ error: { type: "invalid_request_error", message } }),
];

function objectionTo(form) {
  const unknown = [...form.keys()].find((name) => !KNOWN_FIELDS.has(name) && !name.startsWith("metadata["));
  const managed = form.get("managed_payments[enabled]") !== "false";
  const life = Number(form.get("expires_at")) - now();
  if (unknown) return `Received unknown parameter: ${unknown}`;
  if (managed && !form.has(`${PRICE}[product_data][tax_code]`)) return "Managed Payments needs a product tax code.";
  if (managed && form.has("automatic_tax[enabled]")) return "Managed Payments does not take automatic_tax.";
  if (life < 1800 || life > 86400) return "expires_at must be from 30 minutes to 24 hours away.";
  if (form.get(`${PRICE}[unit_amount]`) < 50) return "The total must be at least 50 cents.";
  return form.get(`${PRICE}[unit_amount]`) % (STEPS[form.get(`${PRICE}[currency]`)] ?? 1) && "Invalid amount.";
}

export class FakeStripe {
  /** What the account holds, oldest first. */
  objects = { "checkout/sessions": [], refunds: [], disputes: [], charges: [], webhook_endpoints: [] };
  /** By Idempotency-Key. */
  sessions = new Map();
  /** The form of each request to open a checkout. */
  forms = [];
  /** Answers to give to those before any real one, as for `service`. */
  troubles = [];
  /** May give an answer to a GET of that URL, in place of the real one. */
  interfere = () => undefined;
  /** The status of each payment that is not as its session suggests. */
  payments = new Map();
  keys = [KEYS.STRIPE_SECRET_KEY];
  #bodies = new Map();
  #count = 0;

  /** Starts it, and a server whose shop uses it. */
  static async start(t, options) {
    const stripe = await FakeStripe.listen(t);
    stripe.server = await stripe.serve(t, options);
    return stripe;
  }

  static async listen(t) {
    const stripe = new FakeStripe();
    Object.assign(stripe, await service(t, (request) => stripe.#answer(request)));
    stripe.set = {
      "shop.provider": "stripe",
      "shop.public_url": "https://game.example/",
      "shop.stripe_url": `http://${stripe.host}`,
    };
    return stripe;
  }

  /** Starts a server on this account. */
  serve(t, { set, env, ...options } = {}) {
    return Server.start(t, { ...options, set: { ...this.set, ...set }, env: { ...KEYS, ...env } });
  }

  #answer({ method, url, headers, body }) {
    const { pathname, searchParams } = new URL(url, "http://stripe");
    const [, kind, id, action] = /^\/v1\/(checkout\/sessions|\w+)(?:\/(\w+))?(\/expire)?$/.exec(pathname) ?? [];
    const key = headers.authorization?.replace("Bearer ", "");
    if (!kind) return [200, "<h1>Pay here</h1>", { "content-type": "text/html" }];
    if (!this.keys.includes(key))
      return refusal(401, `Invalid API Key provided: ${key?.slice(0, 8)}********${key?.slice(-4)}`);
    if (method === "POST" && !id) return this.#open(headers["idempotency-key"], body);
    const interference = this.interfere(url);
    if (interference !== undefined) return interference;
    if (!id) return this.#list(this.objects[kind], searchParams);
    const object = this.objects[kind].find((each) => each.id === id);
    if (!object) return refusal(404, `No such object: '${id}'`);
    if (action) object.status = "expired";
    const { payment_intent, payment_status } = object;
    const status = this.payments.get(payment_intent) ?? (payment_status === "paid" ? "succeeded" : "processing");
    const expands = searchParams.get("expand[0]") === "payment_intent";
    return json(expands ? { ...object, payment_intent: { id: payment_intent, status } } : object);
  }

  #list(objects, query) {
    const limit = Number(query.get("limit") ?? 10);
    const unknown = [...query.keys()].find((name) => !["limit", "created[gte]", "starting_after"].includes(name));
    if (unknown || limit > 100) return refusal(400, `Invalid parameter: ${unknown ?? "limit"}`);
    const all = objects.filter(({ created }) => created >= Number(query.get("created[gte]"))).reverse();
    const start = all.findIndex(({ id }) => id === query.get("starting_after")) + 1;
    return json({ object: "list", data: all.slice(start, start + limit), has_more: start + limit < all.length });
  }

  #open(key, body) {
    const form = new URLSearchParams(body);
    const parameters = JSON.stringify([...form]);
    this.forms.push(form);
    if (this.troubles.length > 0) return this.troubles.shift();
    if (this.sessions.has(key))
      return this.#bodies.get(key) === parameters
        ? json(this.sessions.get(key))
        : refusal(400, "That key has other parameters.");
    if (objectionTo(form)) return refusal(400, objectionTo(form));
    const amount = Number(form.get(`${PRICE}[unit_amount]`));
    const metadata = [...form].filter(([name]) => name.startsWith("metadata["));
    const session = this.add("checkout/sessions", {
      status: "open",
      url: `http://${this.host}/pay/${this.sessions.size + 1}`,
      success_url: form.get("success_url"),
      client_reference_id: form.get("client_reference_id"),
      metadata: Object.fromEntries(metadata.map(([name, value]) => [name.slice("metadata[".length, -1), value])),
      amount_subtotal: amount,
      amount_total: amount,
      currency: form.get(`${PRICE}[currency]`),
      payment_intent: null,
      payment_status: "unpaid",
    });
    this.sessions.set(key, session);
    this.#bodies.set(key, parameters);
    return json(session);
  }

  /** Puts an object in the account. Sessions' ids are as long as Stripe's, and the objects as large. */
  add(kind, fields) {
    const number = `${++this.#count}`;
    const id = kind === "checkout/sessions" ? `cs_test_${number.padStart(58, "a")}` : `${kind.slice(0, 2)}_${number}`;
    this.objects[kind].push({ id, created: now(), livemode: false, unread: "x".repeat(2500), ...fields });
    return this.objects[kind].at(-1);
  }

  /** Opens a checkout, and gives its session as it would be once paid. */
  async checkout(player, product) {
    return this.asPaid(this.sessions.get((await player.call("shop.buy", { product })).order));
  }

  asPaid(session) {
    return { ...session, status: "complete", payment_status: "paid", payment_intent: `pi_${session.id.slice(-8)}` };
  }

  /** Makes the account's session so, and sends no event. */
  update(session) {
    return Object.assign(
      this.objects["checkout/sessions"].find(({ id }) => id === session.id),
      session,
    );
  }

  /** Has the server ask for what it missed, and gives what its admins then see. */
  async reconciled(server = this.server) {
    await server.admin("shop.reconcile");
    return this.settled(server);
  }

  settled(server = this.server) {
    return until(() => server.admin("shop.payments").then((found) => !found.reconciling && found), "Stripe to be read");
  }

  /** Gives the status of the answer. `event` overrides its fields, `signing` the SDK's, and `alter` changes the body. */
  async send(type, object, { event, signing, alter = (body) => body, server = this.server } = {}) {
    const fields = { id: `evt_${++this.#count}`, object: "event", created: now(), livemode: false, type };
    const payload = JSON.stringify({ ...fields, data: { object }, ...event }, null, 2);
    const signature = Stripe.webhooks.generateTestHeaderString({
      payload,
      secret: KEYS.STRIPE_WEBHOOK_SECRET,
      ...signing,
    });
    return (await server.post("/api/stripe", alter(payload), { "stripe-signature": signature })).status;
  }

  sendThin(type, { id }) {
    const event = {
      object: "v2.core.event",
      created: new Date().toISOString(),
      data: undefined,
      related_object: { id },
    };
    return this.send(`v1.${type}`, undefined, { event });
  }
}
