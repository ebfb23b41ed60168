// Every service here is a fake that the test has started.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeDiscord, FORUM, refusal as discordRefusal, TEXT_CHANNEL, TOKEN, webhook } from "../support/discord.mjs";
import { failure, KEY, model } from "../support/model.mjs";
import { Server } from "../support/server.mjs";
import { FakeStripe, KEYS, refusal } from "../support/stripe.mjs";

/** Gives each finding as a line, less those about the files and the store. */
async function doctor(server, set, ...args) {
  const flags = Object.entries(set).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  const { code, stdout, stderr } = await server.run("doctor", "--json", ...args, ...flags);
  for (const secret of [KEY, TOKEN, "sk_test", "whsec_example", "sk-wrong"])
    assert.ok(!(stdout + stderr).includes(secret));
  const findings = JSON.parse(stdout);
  assert.equal(code, findings.some(({ finding }) => finding === "problem") ? 1 : 0);
  return findings
    .filter(({ subject }) => subject !== "files" && subject !== "store")
    .map(({ finding, found, advice }) => `${finding}: ${found} ${advice ?? ""}`)
    .join("\n");
}

const methods = ({ requests }) => [...new Set(requests.map(({ method }) => method))];

test("it names a broken file at its line, a missing store and a system with nothing to try", async (t) => {
  const server = new Server(t);
  const fresh = await server.run("doctor", "shop");
  assert.equal(fresh.code, 0);
  assert.match(fresh.stdout, /^fine +files: .*\nwarning +store: there is no store in data/m);
  const wrong = await server.run("doctor", "stripe");
  assert.deepEqual([wrong.code, /choose one of: .*shop/.test(wrong.stderr)], [2, true]);
  server.write({ "config/shop.lua": "return {\n  curency = 1 }" });
  const broken = await server.run("doctor");
  assert.deepEqual([broken.code, /^problem +files: config\/shop.lua:2/.test(broken.stdout)], [1, true]);
});

test("Stripe: the key, its permissions, the endpoint and its events, by reading alone", async (t) => {
  const stripe = await FakeStripe.listen(t);
  const examine = (env) => doctor(new Server(t, { env: { ...KEYS, ...env } }), stripe.set, "shop");
  assert.match(await examine({ STRIPE_SECRET_KEY: "" }), /^problem: STRIPE_SECRET_KEY is not set/);
  assert.match(
    await examine({ STRIPE_SECRET_KEY: "sk_test_old" }),
    /^problem: .*401: Invalid API Key provided: \[hidden\] Set/,
  );
  assert.match(await examine(), /test card[^]*warning: it lists no endpoint at https:\/\/game.example\/api\/stripe/);

  const endpoint = stripe.add("webhook_endpoints", {
    url: "https://game.example/api/stripe",
    status: "enabled",
    enabled_events: ["checkout.session.completed"],
  });
  stripe.interfere = (url) => (url.includes("disputes") ? refusal(403, "It lacks dispute_read.") : undefined);
  assert.match(
    await examine(),
    /problem: .*lacks dispute_read. Give the key[^]*Add these to it: checkout.session.expired/,
  );
  endpoint.enabled_events = ["*"];
  stripe.interfere = () => undefined;
  assert.doesNotMatch(await examine({ STRIPE_SECRET_KEY: (stripe.keys[0] = "sk_live_example") }), /warning|problem/);
  assert.deepEqual(methods(stripe), ["GET"]);
});

test("Stripe: --post opens a checkout and closes it, and a wrong clock or a silence is named", async (t) => {
  const stripe = await FakeStripe.listen(t);
  const server = new Server(t, { env: KEYS });
  assert.match(await doctor(server, stripe.set, "shop", "--post"), /fine: a checkout opens for instant_hatch_5/);
  assert.deepEqual(
    [...stripe.sessions.values()].map(({ status }) => status),
    ["expired"],
  );
  const cheap = { ...stripe.set, "shop.stripe_minimum": 1 };
  assert.match(
    await doctor(server, cheap, "shop", "--post"),
    /problem: no checkout opens for instant_hatch: .*50 cents/,
  );
  stripe.interfere = () => [200, '{"data": []}', { date: new Date(Date.now() - 3_600_000).toUTCString() }];
  assert.match(await doctor(server, stripe.set, "shop"), /problem: this machine's clock is .* ahead of Stripe's/);
  stripe.interfere = () => null;
  assert.match(
    await doctor(server, stripe.set, "shop", "--timeout", "100ms"),
    /^problem: Stripe did not answer: Timeout/,
  );
});

test("the model: its key, workspace and name for free, and a question only with --pay", async (t) => {
  const anthropic = await model(t, "anthropic", [failure(402, "billing_error")], "unscoped");
  const server = new Server(t, { env: anthropic.env });
  const set = { ...anthropic.set, "ai.workspace": "wrkspc_1" };
  assert.match(
    await doctor(server, anthropic.set, "ai"),
    /^problem: .*400: anthropic-workspace-id .* Set ai.workspace/,
  );
  assert.match(await doctor(server, set, "ai", "--post"), /^fine: .* lists claude-haiku-5-5/);
  const stale = new Server(t, { env: { ANTHROPIC_API_KEY: "sk-wrong-0123" } });
  assert.match(await doctor(stale, set, "ai"), /^problem: .*401: Incorrect API key .* check ANTHROPIC_API_KEY/);
  assert.deepEqual(methods(anthropic), ["GET"]);
  assert.match(await doctor(server, set, "ai", "--pay"), /problem: .*402.*billing problem/);
  assert.match(await doctor(server, set, "ai", "--pay"), /fine: it answers in JSON, which cost \$0\.000200/);

  const openai = await model(t, "openai", [], "reasoning");
  assert.match(await doctor(server, { ...openai.set, "ai.model": "tinny" }, "ai"), /^warning: .*such as tiny:latest/);
  assert.doesNotMatch(await doctor(server, openai.set, "ai", "--pay"), /warning|problem/);
});

test("Discord: each webhook of a running server, with a post only when asked", async (t) => {
  const discord = await fakeDiscord(t);
  const server = await Server.start(t, { set: discord.set });
  const ada = await server.player("Ada");
  await ada.call("colony.create", { name: "Oakvale" });
  // Until its first raid has been announced, which would be a post.
  await server.admin("clock.advance", { seconds: 60 });
  await ada.call("colony.set_webhook", { url: webhook(FORUM) });
  await server.admin("enchant.set_webhook", { url: webhook(TEXT_CHANNEL) });
  assert.match(
    await doctor(server, discord.set, "discord"),
    /^fine: the webhook of enchant exists \nfine: .* colony\./,
  );
  assert.deepEqual(methods(discord), ["GET"]);
  const posted = await doctor(server, discord.set, "discord", "--post");
  assert.match(posted, /^fine: enchant took a post \nwarning: colony\..*220001.*thread_id/);
  assert.equal(discord.posts.length, 1);
  discord.trouble = discordRefusal(403, 40333, `No ${TOKEN}`);
  assert.match(
    await doctor(server, discord.set, "discord"),
    /^problem: it cannot be reached: .*40333.*Cloudflare[^\n]*$/,
  );
});
