// A Stripe on loopback. Its events are signed by Stripe's own package.
import Stripe from "stripe";
import { Server } from "./server.mjs";
import { service } from "./service.mjs";

export const KEYS = { STRIPE_SECRET_KEY: "sk_test_example", STRIPE_WEBHOOK_SECRET: "whsec_example" };

export class FakeStripe {
  /** By Idempotency-Key. */
  sessions = new Map();
  /** Answers to give before any real one, as for `service`. */
  troubles = [];
  #events = 0;

  /** Starts it, and a server whose shop uses it. */
  static async start(t, { set, env, ...options } = {}) {
    const stripe = new FakeStripe();
    Object.assign(stripe, await service(t, (request) => stripe.#answer(request)));
    set = {
      "shop.provider": "stripe",
      "shop.public_url": "https://game.example/",
      "shop.stripe_url": `http://${stripe.host}`,
      ...set,
    };
    stripe.server = await Server.start(t, { ...options, set, env: { ...KEYS, ...env } });
    return stripe;
  }

  #answer({ method, headers, body }) {
    if (method === "GET") return [200, "<h1>Pay here</h1>", { "content-type": "text/html" }];
    if (this.troubles.length > 0) return this.troubles.shift();
    const form = new URLSearchParams(body);
    const number = this.sessions.size + 1;
    const session = this.sessions.get(headers["idempotency-key"]) ?? {
      id: `cs_test_${number}`,
      object: "checkout.session",
      url: `http://${this.host}/pay/${number}`,
      client_reference_id: form.get("client_reference_id"),
      amount_total: Number(form.get("line_items[0][price_data][unit_amount]")),
      currency: form.get("line_items[0][price_data][currency]"),
      payment_intent: `pi_${number}`,
      payment_status: "paid",
    };
    this.sessions.set(headers["idempotency-key"], session);
    return [200, JSON.stringify(session)];
  }

  /** Opens a checkout, and gives its session as it will be once paid. */
  async checkout(player, product) {
    return this.sessions.get((await player.call("shop.buy", { product })).order);
  }

  /** Gives the status of the answer. `event` overrides its fields, `signing` the SDK's, and `alter` changes the body. */
  async send(type, object, { event, signing, alter = (body) => body } = {}) {
    const id = `evt_${++this.#events}`;
    const payload = JSON.stringify({ id, object: "event", livemode: false, type, data: { object }, ...event }, null, 2);
    const signature = Stripe.webhooks.generateTestHeaderString({
      payload,
      secret: KEYS.STRIPE_WEBHOOK_SECRET,
      ...signing,
    });
    return (await this.server.post("/api/stripe", alter(payload), { "stripe-signature": signature })).status;
  }
}
