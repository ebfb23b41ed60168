-- What mods may use. Each mod's own settings are in config/mods/NAME.lua.
return {
  -- Reload when a script or config file is saved. With false, run: gristmill admin reload
  watch = true,

  -- For each mod.
  memory_mib = 64,
  storage_mib = 1024,

  -- Processor time for one call into a mod, and for one mod to load. A call that runs over is undone.
  call_budget = "50ms",
  load_budget = "500ms",

  -- Processor time a second for each player's requests, for each mod's timers and screen updates,
  -- and for each mod's commands, hooks and listeners, whoever sets them off.
  time_per_second = "250ms",

  -- Where mods may send HTTP requests, such as { "api.example.com", "localhost:8080" }.
  http_hosts = {},
}
