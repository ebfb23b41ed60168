import assert from "node:assert/strict";
import { test } from "node:test";
import { failure, KEY, model } from "../support/model.mjs";
import { Server } from "../support/server.mjs";
import { storedBytes } from "../support/stored.mjs";
import { build, foundTown } from "../support/town.mjs";
import { until } from "../support/until.mjs";

/** 1,000 tokens in and 200 out, at Haiku 5.5's prices. */
const CALL_USD = 0.0002;

async function preview(t, provider, script, { set: more, count = 1, env: moreEnv, like } = {}) {
  const { asked, requests, set, env } = await model(t, provider, script, like);
  const flags = Object.entries({ ...set, ...more }).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  const server = new Server(t, { env: { ...env, ...moreEnv } });
  const { code, stdout, stderr } = await server.run("visitor", "preview", "--json", "--count", `${count}`, ...flags);
  assert.equal(code, 0, stderr + stdout);
  assert.ok(!(stdout + stderr).includes(KEY));
  const visitors = JSON.parse(stdout);
  return { asked, requests, visitors, stderr, ...visitors[0] };
}

for (const provider of ["anthropic", "openai"]) {
  test(`${provider}: a good reply is the visitor, whatever the case of its choices`, async (t) => {
    const loud = (draft) => ({ ...draft, traits: ["Swift"], quest: { ...draft.quest, type: "DELIVER" } });
    const { asked, visitors, name, source, traits, usd } = await preview(t, provider, [loud], { count: 2 });
    assert.deepEqual([name, source, traits], ["Modelled 1", provider, ["swift"]]);
    assert.deepEqual([usd, visitors[1].name], [provider === "openai" ? 0 : CALL_USD, "Modelled 2"]);
    assert.deepEqual([asked[0].schema, asked[0].system], [asked[1].schema, asked[1].system]);
    assert.notDeepEqual(asked[0].data.inspiration, asked[1].data.inspiration);
  });

  test(`${provider}: a reply that is cut off is asked for again with more room`, async (t) => {
    const stop = provider === "openai" ? "length" : "max_tokens";
    const { asked, name } = await preview(t, provider, [{ text: '{"name": "Mo', stop }]);
    assert.deepEqual([name, asked[1].body.max_tokens], ["Modelled 2", 2 * asked[0].body.max_tokens]);
  });

  test(`${provider}: a hang, an overload and a huge body each cost one more call`, async (t) => {
    const script = [null, failure(529, "overloaded_error"), [200, `"${"x".repeat(5_000_000)}"`]];
    const { name, rejections } = await preview(t, provider, script, { set: { "ai.timeout": "2s" } });
    assert.deepEqual([name, rejections], ["Modelled 4", ["the reply was far too long"]]);
  });

  test(`${provider}: a wrong key or model is said once, and not tried again`, async (t) => {
    for (const [answer, advice] of [
      [failure(401, "authentication_error"), /refuses the key; check \w+_API_KEY/g],
      [failure(404, "not_found_error"), /has no model "[\w-]+"; check ai.model/g],
    ]) {
      const { asked, visitors, stderr } = await preview(t, provider, [answer], {
        count: 3,
        env: { OPENAI_API_KEY: KEY },
      });
      assert.deepEqual([asked.length, stderr.match(advice).length], [1, 1]);
      assert.ok(visitors.every(({ source }) => source === "builtin"));
    }
  });
}

test("a thinking block may come first", async (t) => {
  const before = [{ type: "thinking", thinking: '{"name": "Not this"}' }];
  assert.equal((await preview(t, "anthropic", [{ before }])).name, "Modelled 1");
});

test("a refusal is paid for, and after three rejections the built-in generator fills in", async (t) => {
  const script = [{ stop: "refusal" }, { text: "Certainly! Here is" }, { text: "[]" }];
  const { asked, source, rejections, usd } = await preview(t, "anthropic", script);
  assert.deepEqual([asked.length, source, rejections.length], [3, "builtin", 3]);
  assert.ok(Math.abs(usd - 3 * CALL_USD) < 1e-12);
  assert.deepEqual(asked[2].data.rejected, ['the reply stopped with "refusal"', "the reply was not JSON"]);
});

test("every field is checked, and the model is told why it failed", async (t) => {
  const flaws = [
    [{ name: "x".repeat(41) }, /name/],
    [{ name: "mabel thorn" }, /name is taken/],
    [{ lore: "I am \u001b[31mred all over." }, /lore/],
    [{ traits: ["immortal"] }, /cannot be "immortal"; choose from .*swift/],
    [{ traits: ["woodwise", "green_thumb"] }, /at most one trait/],
    [{ appearance: { skin: "green", hair: "grey", clothes: "teal", parts: [] } }, /skin cannot be/],
    [{ quest: { type: "deliver", target: "wood", amount: 999999 } }, /amount must be from \d+ to \d+/],
    [{ quest: { type: "build", target: "mill", amount: 1 } }, /not one of those on offer/],
    [{ quest: { type: "population", target: "none", amount: 5 } }, /not one of those on offer/],
  ];
  const script = flaws.map(([change]) => (draft) => ({ ...draft, ...change }));
  const { name, asked } = await preview(t, "anthropic", script, { set: { "visitor.attempts": 10 } });
  assert.equal(name, "Modelled 10");
  flaws.forEach(([, reason], i) => assert.match(asked[9].data.rejected[i], reason));
});

test("a model is offered the quirks apart from the traits, and may choose one of them", async (t) => {
  const choices = [
    ["night_owl", "lark"],
    ["sleepwalker"],
    ["swift", "frugal", "hearty"],
    ["swift", "woodwise", "lark"],
  ];
  const script = choices.map((traits) => (draft) => ({ ...draft, traits }));
  const { asked, traits } = await preview(t, "anthropic", script, { set: { "visitor.attempts": 4 } });
  const { data } = asked.at(-1);
  const offers = (list, wanted) => list.some(({ id }) => id === wanted);
  assert.ok(offers(data.quirks, "night_owl") && !offers(data.traits, "night_owl") && offers(data.traits, "swift"));
  for (const [i, reason] of [/one quirk/, /cannot be "sleepwalker"/, /two plain traits/].entries())
    assert.match(data.rejected[i], reason);
  assert.deepEqual(traits, choices.at(-1));
});

test("what waiting cannot mend is not retried, and an echoed key is hidden", async (t) => {
  for (const [answer, advice] of [
    [failure(429, "rate_limit_error", { details: { error_code: "enforced_spend_limit_reached" } }), /spending limit/],
    [failure(400, "invalid_request_error"), /answered 400: No, \[hidden\]/],
    [failure(500, "api_error", {}, { "x-should-retry": "false" }), /answered 500/],
  ]) {
    const { asked, stderr } = await preview(t, "anthropic", [answer]);
    assert.equal(asked.length, 1);
    assert.match(stderr, advice);
  }
});

for (const [like, refused, effort] of [
  ["ollama", 0, "none"],
  ["reasoning", 2, "low"],
  ["unreasoning", 2, undefined],
  ["gemini", 0, "none"],
]) {
  test(`openai: a service like ${like} is asked in its own way, which is found once`, async (t) => {
    const { visitors, asked, requests } = await preview(t, "openai", [], { like, count: 2 });
    assert.deepEqual(
      visitors.map(({ name }) => name),
      ["Modelled 1", "Modelled 2"],
    );
    assert.deepEqual([requests.length, asked[1].body.reasoning_effort], [refused + 2, effort]);
  });
}

test("openai: a listed effort is sent as it is, and a model with a key and no price is not taken for free", async (t) => {
  const set = { "ai.models": '[{"id": "tiny", "input": 1, "output": 1, "effort": "high"}]' };
  assert.equal((await preview(t, "openai", [], { set })).asked[0].body.reasoning_effort, "high");
  for (const unlisted of [{}, { "ai.models": "[]" }])
    assert.equal((await preview(t, "openai", [], { set: unlisted, env: { OPENAI_API_KEY: KEY } })).usd, 0.002);
});

test("openai: an error comes with the service's reason and no key, and a spent quota is not retried", async (t) => {
  const quota = { message: "You exceeded your current quota.", type: "insufficient_quota", code: "insufficient_quota" };
  const masked = `Incorrect API key provided: ${KEY.slice(0, 5)}*******${KEY.slice(-4)}.`;
  for (const [status, body, retries, said] of [
    [429, { error: quota }, 2, /answered 429: You exceeded your current quota\..*billing problem/],
    [500, { error: "model requires more\nsystem memory" }, 0, /answered 500: model requires more system memory/],
    [403, [{ error: { message: "The API is not enabled." } }], 2, /answered 403: The API is not enabled\./],
    [401, { error: { message: masked } }, 2, /answered 401: Incorrect API key provided: \[hidden\] \(/],
  ]) {
    const options = { set: { "ai.retries": retries }, env: { OPENAI_API_KEY: KEY } };
    const { asked, stderr } = await preview(t, "openai", [[status, JSON.stringify(body)]], options);
    assert.equal(asked.length, 1);
    assert.match(stderr, said);
  }
});

test("anthropic: a key that is not scoped to a workspace names one, and is told to", async (t) => {
  const { stderr } = await preview(t, "anthropic", [], { like: "unscoped" });
  assert.match(stderr, /anthropic-workspace-id is required \(Set ai.workspace/);
  const { source } = await preview(t, "anthropic", [], { like: "unscoped", set: { "ai.workspace": "wrkspc_1" } });
  assert.equal(source, "anthropic");
});

test("openai: a server of one's own gets one call at a time", async (t) => {
  const { asked, set, env } = await model(t, "openai", [null]);
  const server = await Server.start(t, { set: { ...set, "ai.timeout": "10m" }, env });
  for (const name of ["Ada", "Bia"]) {
    const player = await server.player(name);
    await foundTown(server, player, 1);
    await build(player, "tavern");
  }
  await until(() => asked.length, "the first call");
  await server.admin("clock.advance", { seconds: 1 });
  const { in_flight, calls } = await server.admin("outbox.list");
  assert.deepEqual([in_flight, calls.map(({ attempts }) => attempts).sort(), asked.length], [1, [0, 1], 1]);
});

test("a key that is missing, or pasted with a line break, is named before any call", async (t) => {
  for (const [key, advice] of [
    ["", /ANTHROPIC_API_KEY is not set/],
    [`${KEY}\r`, /ANTHROPIC_API_KEY holds a space, a quote or a line break/],
  ]) {
    const { asked, source, stderr } = await preview(t, "anthropic", [], { env: { ANTHROPIC_API_KEY: key } });
    assert.deepEqual([asked.length, source], [0, "builtin"]);
    assert.match(stderr, advice);
  }
});

async function tavern(t, script, more, name = "Ada") {
  const { asked, set, env } = await model(t, "anthropic", script);
  const server = await Server.start(t, { set: { ...set, ...more }, env });
  const ada = await server.player(name);
  const colony = await foundTown(server, ada, 3);
  await build(ada, "tavern");
  t.after(() => assert.ok(!server.log.includes(KEY)));
  const queue = () => server.admin("visitor.queue", { colony });
  return {
    server,
    ada,
    colony,
    asked,
    advance: (seconds) => server.admin("clock.advance", { seconds }),
    settled: () => until(() => queue().then((found) => !found.asking && found), "the queue to settle"),
    today: async () => (await server.admin("ai.usage")).days[0],
    visitors: async () => (await ada.call("colony.show")).visitors,
  };
}

test("two are written ahead and outlast a restart, and players' words reach the model only as data", async (t) => {
  const { server, ada, colony, asked, advance, settled, today } = await tavern(t, [], {}, "Zebulon");
  assert.equal((await settled()).ready.length, 2);
  assert.ok(asked[0].data.town.name === "Oakvale" && !asked[0].system.includes("Oakvale"));
  assert.doesNotMatch(JSON.stringify(asked), /Zebulon/);
  const { calls, input_tokens, output_tokens, usd } = await today();
  assert.deepEqual([calls, input_tokens, output_tokens, usd], [2, 2000, 400, 2 * CALL_USD]);
  await server.restart();
  await advance(60);
  const back = await server.connect(ada.token);
  await back.call("colony.enter", { colony });
  assert.equal((await back.call("colony.show")).visitors[0].name, "Modelled 1");
  assert.equal((await server.run("colony", "replay", colony)).code, 0);
});

test("a quest that the town has outgrown by the time of arrival is dropped", async (t) => {
  const pile = (draft, { quests }) => {
    const { target, least } = quests.find((offer) => offer.type === "stockpile" && offer.target === "food");
    return { ...draft, quest: { type: "stockpile", target, amount: least } };
  };
  const { server, colony, advance, settled, visitors, today } = await tavern(t, [pile]);
  await settled();
  await server.admin("colony.grant", { colony, stock: { food: 1000 } });
  await advance(60);
  assert.deepEqual([(await visitors())[0].name, (await today()).rejections], ["Modelled 2", 1]);
});

test("a call that hangs holds nobody up, and is made again after a reload and a kill", async (t) => {
  const { server, asked, advance, settled, visitors, today } = await tavern(t, [null], { "ai.timeout": "10m" });
  await until(() => asked.length, "the call");
  await server.admin("reload");
  await advance(60);
  assert.deepEqual([(await visitors()).length, (await today()).fallbacks], [1, 1]);
  await server.kill();
  await server.start();
  await advance("15m");
  assert.equal((await settled()).ready.length, 2);
  assert.ok((await today()).usd > 2 * CALL_USD, "the call that was lost may have been billed");
});

test("what was sent to the model is in a member's download, and loses their name with their account", async (t) => {
  const flatter = (draft) => ({ ...draft, lore: "I have heard of ZEBULON, who built the mill." });
  const { server, ada, colony, settled } = await tavern(t, [flatter], {}, "Zebulon");
  assert.match(JSON.stringify(await settled()), /ZEBULON/);
  assert.match((await ada.call("account.export")).sent_to_model[0].data, /Oakvale/);
  await (await server.player("Bia")).call("colony.join", await ada.call("colony.invite"));
  await server.admin("player.delete", { player: "Zebulon" });
  const queue = JSON.stringify(await server.admin("visitor.queue", { colony }));
  assert.match(queue, /I have heard of …, who/);
  assert.doesNotMatch(queue, /Zebulon/i);
});

test("a deleted member's name leaves a visitor's story, however the model wrote it", async (t) => {
  const flatter = (draft) => ({ ...draft, lore: "I have heard of ZEBULON, who built the mill." });
  const { server, ada, advance, settled } = await tavern(t, [flatter], {}, "Zebulon");
  await settled();
  await advance(60);
  await (await server.player("Bia")).call("colony.join", await ada.call("colony.invite"));
  await server.admin("player.delete", { player: "Zebulon" });
  const kept = (await storedBytes(server)).toString().match(/I have heard of .*?, who/g);
  assert.deepEqual([...new Set(kept)], ["I have heard of …, who"]);
});

test("retry-after is waited out", async (t) => {
  const script = [failure(429, "rate_limit_error", {}, { "retry-after": "600" })];
  const { asked, advance, settled, today } = await tavern(t, script);
  await until(async () => (await today())?.failures, "the first answer");
  await advance(480);
  assert.equal(asked.length, 1);
  await advance(121);
  assert.equal((await settled()).ready.length, 2);
});

for (const cap of ["colony_cap", "server_cap"]) {
  test(`spending stops short of ai.${cap}, and starts again the next day`, async (t) => {
    const { server, asked, advance, settled, today } = await tavern(t, [], {
      [`ai.${cap}`]: 0.002,
      "visitor.ahead": 10,
    });
    assert.match((await settled()).latest.failure, new RegExp(cap));
    const calls = asked.length;
    assert.ok(calls > 0 && (await today()).usd <= 0.002);
    await advance("2d");
    await until(() => asked.length > calls, "another call");
    await settled();
    assert.ok((await server.admin("ai.usage")).days.every(({ usd }) => usd <= 0.002));
  });
}
