import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

const CLUB = mod(
  "club",
  `local club = gm.channel("club", { label = gm.t("label"), chat = "/c", color = "#112233" }, function()
    return { gm.player("Ada"), gm.player("Bram"), gm.player("Ada") }
  end)
  gm.before("chat.say", function(_, args) return not (args.channel and args.text:find("spoiler")) end)
  gm.on("chat.said", function(event) gm.announce("Overheard: " .. event.text) end)
  gm.command("club.ring", function(player) club:tell(player, "Dinner") end)`,
);

const LOCALES = {
  "scripts/club/locales/en.lua": 'return { label = "Club" }',
  "scripts/club/locales/pt-BR.lua": 'return { label = "Clube" }',
};

async function setUp(t) {
  const server = await Server.start(t, { files: { ...CLUB, ...LOCALES } });
  return {
    server,
    ada: await server.player("Ada"),
    bram: await server.player("Bram"),
    eve: await server.player("Eve"),
  };
}

test("a channel's line reaches its members once, in any room or none, as the player's own", async (t) => {
  const { ada, bram, eve } = await setUp(t);
  for (const player of [ada, eve]) await player.call("quarry.enter");
  await bram.call("player.set_locale", { locale: "pt-BR" });
  await ada.call("chat.say", { text: '/c /help "me" now' });
  const line = { text: '/help "me" now', from: { id: ada.id, name: "Ada" }, channel: "club", color: "#112233" };
  assert.deepEqual(await ada.events("chat"), [{ ...line, label: "Club" }]);
  assert.deepEqual(await bram.events("chat"), [{ ...line, label: "Clube" }]);
  await bram.call("chat.say", { channel: "club", text: "Hello" });
  await bram.call("club.ring");
  await eve.call("club.ring");
  assert.deepEqual(
    (await ada.events("chat")).map(({ text, from }) => [text, from?.name]),
    [
      ["Hello", "Bram"],
      ["Dinner", undefined],
    ],
  );
  for (const args of [{ text: "/c Hello" }, { channel: "none", text: "Hello" }])
    assert.equal((await eve.refused("chat.say", args)).code, "not_in_channel");
  assert.deepEqual([await eve.events("chat"), await eve.events("announcement")], [[], []]);
  assert.ok((await ada.call("catalog.show")).chat_commands.some(({ usage }) => usage === "/c <text>"));
});

test("mutes, hooks and the limit on lines hold in a channel", async (t) => {
  const { server, ada, bram } = await setUp(t);
  assert.equal((await ada.refused("chat.say", { text: "/c A spoiler" })).code, "not_allowed");
  await server.admin("player.mute", { player: "Ada", duration: "1h" });
  for (const args of [{ text: "/c Hello" }, { channel: "club", text: "Hello" }])
    assert.equal((await ada.refused("chat.say", args)).code, "muted");
  assert.deepEqual(await bram.events("chat"), []);
  const replies = await Promise.all(Array.from({ length: 30 }, () => bram.request("chat.say", { text: "/c Again" })));
  assert.ok(replies.some(({ error }) => error?.code === "too_chatty"));
  assert.equal((await bram.events("chat")).length, replies.filter(({ ok }) => ok).length);
});

test("a channel cannot take a chat command that is in use", async (t) => {
  const { server } = await setUp(t);
  server.write(mod("other", 'gm.channel("other", { label = "Other", chat = "/help" }, function() end)'));
  await assert.rejects(server.admin("reload"), /other\/init.lua:2: the chat command .*help.* is already defined/);
});
