import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { service } from "../support/service.mjs";
import { until } from "../support/until.mjs";
import { walkInColony } from "../support/walk.mjs";

const WEBHOOK = "https://discord.com/api/webhooks/123/se-cret_TOKEN";
const POSTED = [200, "{}"];

async function found(t, options, name = "Oakvale") {
  const server = await Server.start(t, options);
  const ada = await server.player("Ada");
  const { colony } = await ada.call("colony.create", { name });
  return { server, ada, colony, advance: (seconds) => server.admin("clock.advance", { seconds }) };
}

test("friends call the raid early, fight it with their gear, and are paid", async (t) => {
  const files = mod("sword", 'gm.command("arm", function(player) player:set_fight_bonus(6, 1) end)');
  const { server, ada, colony, advance } = await found(t, { files, set: { "colony.walk_speed": 30 } });
  assert.equal((await ada.refused("colony.call_raid")).code, "too_few");
  const bram = await server.player("Bram");
  await bram.call("colony.join", await ada.call("colony.invite"));
  await ada.call("arm");
  await bram.call("colony.call_raid");
  assert.equal((await ada.refused("colony.call_raid")).code, "raid_coming");
  await advance(34);
  const goblins = async () => (await ada.call("colony.show")).battle.goblins;
  const [first] = await goblins();
  assert.equal((await ada.refused("colony.strike", { goblin: first.id })).code, "too_far");
  assert.equal((await ada.refused("colony.place_road", { tiles: [{ x: 31, y: 34 }] })).code, "under_attack");

  await walkInColony(bram, first);
  assert.deepEqual(await bram.call("colony.strike", { goblin: first.id }), { damage: 3, health: 6 });
  const { battle } = await bram.event("colony.changed", (change) => change.battle?.fighters[0]?.health < 10);
  assert.deepEqual(battle.fighters, [{ player: bram.id, health: 7, max_health: 10 }]);

  for (let [goblin] = await goblins(); goblin; [goblin] = (await goblins()) ?? []) {
    await walkInColony(ada, goblin);
    await ada.request("colony.strike", { goblin: goblin.id });
    await advance(1);
  }
  const { xp, stock } = await until(() => ada.call("colony.show").then((shown) => !shown.battle && shown), "the end");
  assert.deepEqual([xp, stock.stone, (await server.admin("player.show", { player: "Bram" })).cash], [45, 27, 30]);
  assert.equal((await server.run("colony", "replay", colony)).code, 0);
});

async function withDiscord(t, answers, name) {
  const { requests, host } = await service(t, answers);
  const founded = await found(t, { set: { "discord.url": `http://${host}` } }, name);
  await founded.advance(1);
  await founded.ada.call("colony.set_webhook", { url: ` ${WEBHOOK.replace("/api/", "/api/v10/")}/ ` });
  const posts = (count) =>
    until(() => requests.length >= count && requests.map(({ body }) => JSON.parse(body)), `${count} posts`);
  return { ...founded, requests, posts };
}

test("Discord hears of results and warnings on time, unloaded and across restarts, and nothing can ping", async (t) => {
  const { server, requests, posts, advance } = await withDiscord(t, [POSTED, POSTED], "@everyone **[x](https://a.b)**");
  await server.restart();
  await advance("39m");
  assert.deepEqual(requests, []);
  await advance("4m");
  const [result] = await posts(1);
  assert.deepEqual(result, {
    content: "**\\@everyone \\*\\*\\[x\\]\\(https\\://a.b\\)\\*\\*** The goblins got away with 30% of the stock.",
    allowed_mentions: { parse: [] },
    flags: 4,
  });
  assert.equal(requests[0].url, "/api/v10/webhooks/123/se-cret_TOKEN?wait=true");
  assert.match(requests[0].headers["user-agent"], /^DiscordBot \(/);

  await server.restart();
  let now = 0;
  while (requests.length < 2) now = (await advance("30m")).now_ms / 1000;
  const arrival = Number(/3 goblins are on their way, and arrive <t:(\d+):R>$/.exec((await posts(2))[1].content)[1]);
  assert.ok(arrival - now > 4.5 * 3600 && arrival - now <= 6 * 3600);
  assert.doesNotMatch(server.log, /se-cret/);
});

const TWICE = mod("twice", 'gm.command("post", function(player) player:colony():post("hello") end)');

test("Discord's limits are waited out, and its failures retried", async (t) => {
  const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "300.5" };
  const { server, ada, requests, posts, advance } = await withDiscord(t, [
    [429, '{"retry_after": 120.25}', { "retry-after": "1" }],
    [502, "<html>"],
    [200, "{}", spent],
    POSTED,
  ]);
  server.write(TWICE);
  await server.admin("reload");
  const waiting = async () =>
    /^gristmill_outbox_in_flight 0$/m.test(await (await fetch(`${server.url}/metrics`)).text());
  const after = async (seconds) => {
    await until(waiting, "the attempt to end");
    await advance(seconds);
    await until(waiting, "the attempt to end");
    return requests.length;
  };
  await ada.call("post");
  await posts(1);
  assert.deepEqual([await after(90), await after(31)], [1, 2]);
  assert.equal(await after(5), 3);
  await ada.call("post");
  assert.deepEqual([await after(240), await after(61)], [3, 4]);
});

test("posts keep their order through a failure", async (t) => {
  const { server, ada, requests, posts, advance } = await withDiscord(t, [[502, ""], POSTED, POSTED, POSTED]);
  server.write(
    mod("count", 'gm.command("post", function(player) for i = 1, 3 do player:colony():post("n" .. i) end end)'),
  );
  await server.admin("reload");
  await ada.call("post");
  await until(async () => (await advance(1)) && requests.length === 4, "the posts");
  assert.deepEqual(
    (await posts(4)).map(({ content }) => content.slice(-2)),
    ["n1", "n1", "n2", "n3"],
  );
});

test("a webhook that is dead is never used again, and the founder is told", async (t) => {
  const { server, ada, requests, advance } = await withDiscord(t, [[404, '{"code": 10015}']]);
  await advance("45m");
  const { subject } = await until(async () => (await ada.call("mail.list")).letters[0], "the letter");
  await advance("3d");
  assert.deepEqual([subject, requests.length], ["Discord webhook lost", 1]);
  assert.equal((await ada.refused("colony.set_webhook", { url: WEBHOOK })).code, "dead_webhook");
  assert.doesNotMatch(server.log, /se-cret/);
});

test("only a Discord webhook is accepted", async (t) => {
  const { ada } = await found(t, { set: { "discord.url": "http://127.0.0.1:1" } });
  for (const url of [
    WEBHOOK.replace("https", "http"),
    WEBHOOK.replace("discord.com", "discord.com.example"),
    WEBHOOK.replace("discord.com", "discord.com@example.org"),
    `${WEBHOOK}/../../../users/@me`,
    `${WEBHOOK}?thread_id=x`,
    "https://discord.com/api/webhooks/123",
    "https://discord.gg/invite",
  ]) {
    assert.equal((await ada.refused("colony.set_webhook", { url })).code, "bad_webhook", url);
  }
});
