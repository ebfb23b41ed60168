// A mod can offer an API as a system does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { IMPATIENT, mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const BANK = {
  ...mod(
    "bank",
    `gm.event("bank.paid", { doc = "Interest.", fields = { player = gm.object("Player"), cash = gm.integer(1) } })
gm.method("Player", "bank_pay", { doc = "Pays.", writes = true, params = { { cash = gm.integer(0, 9) } } }, function(player, cash)
  return player:run("bank.pay", { cash = cash }).paid
end)
gm.command("bank.pay", { cash = gm.integer() }, function(player, args)
  if args.cash == 7 then gm.refuse("bank_shut", nil, { day = 7 }) end
  player:give("cash", args.cash)
  gm.emit("bank.paid", { player = player, cash = args.cash })
  return { paid = args.cash }
end)
gm.command("bank.peek", {}, { only_reads = true }, function(player) player:give("cash", 1) end)`,
  ),
  "scripts/bank/locales/en.lua": 'return { server = { errors = { bank_shut = "Shut on day {day}." } } }',
  "scripts/bank/locales/pt-BR.lua": 'return { server = { errors = { bank_shut = "Fechado no dia {day}." } } }',
};

// It loads before the bank, and does not require it.
const AGENT = mod(
  "agent",
  `gm.command("agent.ask", { cash = gm.any() }, function(player, args) return { got = player:bank_pay(args.cash) } end)
gm.before("bank.pay", function(_, args) return args.cash ~= 4 end)
gm.on("bank.paid", function(event) event.player:toast("Paid " .. event.cash) end)
gm.command("agent.forge", function(player) gm.emit("bank.paid", { player = player, cash = 1 }) end)
gm.command("agent.borrow", function(player) player:run("bank.pay", { cash = 1 }) end)
gm.command("agent.hang", function() return ("a"):rep(5000):find(".-.-.-.-b") end)`,
);

test("a mod's methods, events and commands are checked, hooked and translated as the server's are", async (t) => {
  const server = await Server.start(t, { files: { ...BANK, ...AGENT } });
  const ada = await server.player("Ada");
  const complaint = async (op, args) => (await ada.refused(op, args)).message;
  assert.deepEqual(await ada.call("agent.ask", { cash: 5 }), { got: 5 });
  assert.equal((await ada.event("toast")).text, "Paid 5");
  assert.equal((await ada.refused("agent.ask", { cash: 4 })).code, "not_allowed");
  assert.match(await complaint("agent.ask", { cash: 10 }), /agent\/init.lua:2: Player:bank_pay: cash must be/);
  assert.match(await complaint("agent.ask", { cash: 0 }), /the event bank.paid: .*cash must be/);
  assert.match(await complaint("agent.forge"), /only bank emits "bank.paid"/);
  assert.match(await complaint("agent.borrow"), /this mod's own commands/);
  assert.match(await complaint("bank.peek"), /may only read/);
  assert.equal((await server.admin("player.show", { player: "Ada" })).cash, 5);
  await ada.call("player.set_locale", { locale: "pt-BR" });
  assert.deepEqual(await ada.refused("bank.pay", { cash: 7 }), {
    code: "bank_shut",
    message: "Fechado no dia 7.",
    details: { day: 7 },
  });
});

test("a mod that is stopped by force has other mods' methods in its fresh state", async (t) => {
  const server = await Server.start(t, { files: { ...BANK, ...AGENT }, set: IMPATIENT });
  const ada = await server.player("Ada");
  await ada.refused("agent.hang");
  const reply = await until(async () => (await ada.request("agent.ask", { cash: 2 })).result, "a fresh state");
  assert.deepEqual(reply, { got: 2 });
});
