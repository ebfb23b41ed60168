-- glTF models to draw in place of the built-in looks, from files in config/models/. docs/models.md has the steps.
--
--   ["building.tavern"] = { file = "kaykit/building_tavern_blue.gltf" },
--   ["person.watchtower"] = { file = "kenney/character-soldier.glb", animations = { idle = "idle", walk = "walk" } },
return {}
