import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeDiscord, FORUM, refusal, TEXT_CHANNEL, THREAD, TOKEN, webhook } from "../support/discord.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const POSTER = mod(
  "poster",
  'gm.command("post", { text = gm.text() }, function(player, args) player:colony():post(args.text) end)',
);

async function begin(t, url) {
  const discord = await fakeDiscord(t);
  const server = await Server.start(t, { files: POSTER, set: { ...discord.set, "colony.raids.first": "30d" } });
  const ada = await server.player("Ada");
  await ada.call("colony.create", { name: "Oakvale" });
  await ada.call("colony.set_webhook", { url });
  t.after(() => assert.ok(!server.log.includes(TOKEN)));
  return {
    discord,
    server,
    ada,
    posted: (count) =>
      until(() => discord.posts.length >= count && discord.posts.map((post) => post.slice(12)), "posts"),
    trouble: () => until(async () => (await server.admin("discord.status")).troubles[0], "a trouble"),
    letters: async () => (await ada.call("mail.list")).letters.filter(({ subject }) => subject.includes("Discord")),
  };
}

for (const [who, answer, reason] of [
  [
    "Cloudflare",
    refusal(403, 40333, `blocked /api/webhooks/1/${TOKEN} today`),
    "blocked [hidden] today (HTTP 403, code 40333)",
  ],
  ["a proxy", [404, "<html>Not Found</html>"], "HTTP 404, with no message from Discord"],
]) {
  test(`when ${who} refuses the server, webhooks and posts are kept and the admin is told`, async (t) => {
    const { discord, server, ada, posted, trouble, letters } = await begin(t, webhook(TEXT_CHANNEL));
    discord.trouble = answer;
    await ada.call("post", { text: "one" });
    assert.deepEqual(await trouble(), { channel: null, cause: "other", reason });
    await ada.call("post", { text: "two" });
    await server.admin("clock.advance", { seconds: "5m" });
    assert.ok(server.log.includes(reason));
    assert.equal(discord.requests.length, 1);

    discord.trouble = undefined;
    await server.admin("clock.advance", { seconds: "6m" });
    assert.deepEqual(await posted(2), ["one", "two"]);
    assert.deepEqual([await letters(), (await server.admin("discord.status")).troubles], [[], []]);
  });
}

test("a forum's webhook tells the founder once what it needs, and its posts go when it has a thread", async (t) => {
  const { discord, ada, posted, trouble, letters } = await begin(t, webhook(FORUM));
  await ada.call("post", { text: "one" });
  assert.equal((await trouble()).cause, "needs_thread");
  await ada.call("post", { text: "two" });
  await until(() => discord.requests.length === 2, "another try");
  assert.deepEqual(
    (await letters()).map(({ body }) => /forum channel.*thread_id/.test(body)),
    [true],
  );

  await ada.call("colony.set_webhook", { url: webhook(FORUM, "?thread_id=5") });
  assert.equal((await trouble()).cause, "bad_thread");
  await ada.call("colony.set_webhook", { url: webhook(FORUM, `?thread_id=${THREAD} `) });
  assert.deepEqual(await posted(2), ["one", "two"]);
  for (const query of ["?thread_id=", "?thread_id=1&x=y", "?x=1", "?thread_id=1/../2"])
    assert.equal((await ada.refused("colony.set_webhook", { url: webhook(FORUM, query) })).code, "bad_webhook");
});

test("a post that is refused for its words holds up no other, and the founder is told why", async (t) => {
  const { discord, ada, posted, trouble, letters } = await begin(t, webhook(TEXT_CHANNEL));
  discord.trouble = refusal(400, 200000, "Message was blocked by automatic moderation");
  await ada.call("post", { text: "rude" });
  await trouble();
  discord.trouble = undefined;
  await ada.call("post", { text: "polite" });
  assert.deepEqual(await posted(1), ["polite"]);
  assert.match((await letters())[0].body, /automatic moderation/);
});

test("a wrong token ends a webhook, with any thread", async (t) => {
  const { ada, letters } = await begin(t, `${webhook(TEXT_CHANNEL)}x`);
  await ada.call("post", { text: "one" });
  await until(async () => (await letters()).length, "the letter");
  const url = webhook(TEXT_CHANNEL, `x?thread_id=${THREAD}`);
  assert.equal((await ada.refused("colony.set_webhook", { url })).code, "dead_webhook");
});

test("a post that waits loses a deleted player's name, and is dropped after a day", async (t) => {
  const { discord, server, ada, posted, trouble } = await begin(t, webhook(FORUM));
  await server.signUp("Zeb_1");
  await ada.call("post", { text: "stale" });
  await trouble();
  await server.admin("clock.advance", { seconds: "25h" });
  await ada.call("post", { text: "Zeb_1 and Zeb_12" });
  await until(() => discord.requests.length === 2, "another try");
  await server.admin("player.delete", { player: "Zeb_1" });
  await ada.call("colony.set_webhook", { url: webhook(TEXT_CHANNEL) });
  assert.deepEqual(await posted(1), ["… and Zeb\\_12"]);
});
