-- Your own settings. Each replaces one value of the file that it is named after, so upgrades can still change the rest:
--
--   return {
--     server = { behind_proxy = true, sign_ups = "invite" },
--     colony = { buildings = { farm = { work = "20s" } } },
--     mods = { quests = { daily = 5 } },
--   }
--
-- A list is replaced whole.
return {}
