-- Each monster asks for a different answer. Every blow is marked on the ground before it lands.
local gm = require("gristmill")
local hero = require("hero")
local run = require("run")

local RED = "#ff5a4d"
local POINT = gm.record({ x = gm.number(), y = gm.number() })
local FIELDS = { state = gm.id({ default = "asleep" }), aims = gm.list(POINT, 16, { default = {} }) }

---Marks circles, and leaves the timer to land the blow.
---@param monster Actor
---@param spots Point[]
---@param radius number
---@param seconds number
local function wind_up(monster, spots, radius, seconds)
  monster:stop()
  monster:set("aims", spots)
  monster:after(seconds, "land")
  for _, spot in ipairs(spots) do
    monster:room():mark(spot, { radius = radius, lasts = seconds, color = RED })
  end
end

---@param monster Actor
---@param radius number
---@param damage integer
local function land(monster, radius, damage)
  local room = monster:room()
  monster:animate("attack")
  for _, spot in ipairs(monster:get("aims")) do
    room:burst(spot, { color = RED, count = math.ceil(radius * 6) })
    for _, player in ipairs(room:within(spot, radius).players) do
      hero.wound(player, damage + room:get("depth"), monster)
    end
  end
end

---@param kind string
---@param silver integer
---@param options table # As for gm.actor.
---@param think fun(monster: Actor, prey: Player, distance: number, what: string?)
local function monster(kind, silver, options, think)
  local function wake(self)
    if self:get("state") == "asleep" then
      self:set("state", "awake")
      self:after(0.2 + math.random() / 2)
    end
  end
  options.fields, options.dot, options.near, options.on_near, options.on_hurt = FIELDS, RED, 8, wake, wake
  function options.on_spawn(self)
    local room = self:room()
    local deeper = kind == "crypt.king" and 1 or 0.8 + 0.2 * room:get("depth")
    local scale = kind == "crypt.rat" and 1 or deeper * (0.5 + 0.5 * math.max(#room:players(), 1))
    self:set_health(math.ceil(self.health * scale), math.ceil(self.health * scale))
    room:set("left", room:get("left") + 1)
  end
  function options.on_timer(self, what)
    local prey = self:room():within(self, 12).players[1] or run.standing(self:room())[1]
    self:after(0.4) -- Thinking may set a timer of its own in place of this.
    if prey then
      local at = assert(prey:position())
      think(self, prey, self:room():sees(self, at) and math.sqrt((at.x - self.x) ^ 2 + (at.y - self.y) ^ 2) or 99, what)
    end
  end
  function options.on_died(self) -- The death and the loot are one transaction.
    run.slain(self, silver)
  end
  gm.actor(kind, options)
end

-- Rats come in packs, faster than one can strike them. Whirl.
monster("crypt.rat", 1, { health = 4, speed = 4.2, radius = 0.25 }, function(rat, prey, distance, what)
  if what == "land" then
    land(rat, 0.9, 0)
  elseif distance < 1.2 then
    wind_up(rat, { assert(prey:position()) }, 0.9, 0.6)
  else
    rat:follow(prey, { distance = 0.9 })
  end
end)

gm.actor("crypt.bolt", {
  speed = 13,
  lift = 0.6,
  radius = 0.15,
  light = "#9dff8a",
  on_hit = function(bolt, player, by)
    hero.wound(player --[[@as Player]], 4 + bolt:room():get("depth"), by)
  end,
})

---@param shooter Actor
---@param aims Point[]
local function take_aim(shooter, aims)
  shooter:stop()
  shooter:face(aims[1])
  shooter:set("aims", aims)
  shooter:after(0.9, "shoot")
  for _, aim in ipairs(aims) do
    shooter:room():mark(shooter, { toward = aim, width = 0.6, lasts = 0.9, color = RED })
  end
end

---@param shooter Actor
local function shoot(shooter)
  shooter:animate("cast")
  shooter:room():sound("arrow", shooter)
  for _, aim in ipairs(shooter:get("aims")) do
    shooter:room():shoot("crypt.bolt", { from = shooter, toward = aim, range = 14 })
  end
end

-- Archers keep their distance. Step off the line, or behind a pillar, and corner them.
monster("crypt.archer", 4, { health = 10, speed = 3.2 }, function(archer, prey, distance, what)
  if what == "shoot" then
    shoot(archer)
    archer:flee(prey, { distance = 6 })
    archer:after(1.4)
  elseif distance < 9 then
    take_aim(archer, { assert(prey:position()) })
  else
    archer:follow(prey, { distance = 6 })
  end
end)

-- A knight's shield stops everything. Draw its blow, step out, and strike while it is dazed.
monster("crypt.knight", 7, { health = 20, speed = 2.3, radius = 0.4 }, function(knight, prey, distance, what)
  if what == "land" then
    land(knight, 2, 9)
    knight:set("state", "dazed")
    knight:change({ caption = gm.t("dazed"), light = "#ffe27a", animation = "bob" })
    knight:after(2.6, "recover")
  elseif what == "recover" then
    knight:set("state", "awake")
    knight:reset({ "caption", "light", "animation" })
  elseif distance < 2 then
    wind_up(knight, { knight:position() }, 2, 1)
  else
    knight:follow(prey, { distance = 1.3 })
  end
end)

-- The king does all three, and faster once he is half dead.
local KING = { name = gm.t("king"), health = 220, speed = 2, radius = 0.8, bar = "boss", light = "#b48cff" }
monster("crypt.king", 60, KING, function(king, prey, distance, what)
  local room, angry = king:room(), king.health * 2 < king.max_health
  if what == "land" then
    room:sound("smash", king)
    land(king, 2.4, 8)
  elseif what == "shoot" then
    shoot(king)
  end
  local move = not what and gm.pick({ slam = distance < 3 and 4 or 0, curse = 3, volley = 3, rats = 1 })
  local aims = {}
  if not move then
    king:follow(prey, { distance = 1.8 })
    king:after(angry and 1.1 or 2)
  elseif move == "rats" then
    king:say(gm.t("summons"))
    king:after(1, "rest")
    for _, hole in ipairs(room:get("left") < 8 and room:markers("hole") or {}) do
      room:spawn("crypt.rat", { x = hole.x, y = hole.y }):hurt(0, king, { quiet = true })
    end
  elseif move == "volley" then
    for i = 1, angry and 12 or 7 do
      local angle = math.random() * 0.5 + i * 2 * math.pi / (angry and 12 or 7)
      aims[i] = { x = king.x + 9 * math.cos(angle), y = king.y + 9 * math.sin(angle) }
    end
    aims[#aims + 1] = prey:position()
    take_aim(king, aims)
  else
    for i, player in ipairs(run.standing(room)) do
      aims[i] = player:position()
    end
    wind_up(king, move == "slam" and { king:position() } or aims, 2.4, angry and 1 or 1.3)
  end
end)
