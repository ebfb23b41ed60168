-- The golems' numbers; docs/golems.md says how they work together, and `gristmill golem economy` what a change does.
-- Power is never stored, so a saved change applies to every golem. The golems of a removed species stay, inert.
return {
  -- Golems that one player holds, in all places, with eggs and purchases under way.
  cap = 200,

  -- `income` is cash a second, `weight` counts among drops, and `dust` is what dissolving one gives.
  rarities = {
    {
      id = "common",
      name = "Common",
      color = "#9AA0A6",
      income = 1,
      weight = 1000,
      scarcity = 1,
      breed_time = 1,
      dust = 1,
    },
    {
      id = "uncommon",
      name = "Uncommon",
      color = "#4CAF50",
      income = 6,
      weight = 420,
      scarcity = 1,
      breed_time = 1.4,
      dust = 3,
    },
    {
      id = "rare",
      name = "Rare",
      color = "#2F7BE5",
      income = 30,
      weight = 150,
      scarcity = 1.1,
      breed_time = 2,
      dust = 8,
    },
    {
      id = "epic",
      name = "Epic",
      color = "#9B59B6",
      income = 150,
      weight = 48,
      scarcity = 1.25,
      breed_time = 3,
      dust = 25,
    },
    {
      id = "legendary",
      name = "Legendary",
      color = "#F2B233",
      income = 750,
      weight = 14,
      scarcity = 1.5,
      breed_time = 4.5,
      dust = 80,
    },
    {
      id = "mythic",
      name = "Mythic",
      color = "#E8554E",
      income = 3800,
      weight = 4,
      from_zone = 4,
      scarcity = 2,
      breed_time = 7,
      dust = 250,
    },
    {
      id = "ancient",
      name = "Ancient",
      color = "#16C0A8",
      income = 19000,
      scarcity = 2.6,
      breed_time = 11,
      dust = 800,
    },
    { id = "relic", name = "Relic", color = "#FF7A2F", income = 95000, scarcity = 3.4, breed_time = 18, dust = 2500 },
    {
      id = "celestial",
      name = "Celestial",
      color = "#62E8FF",
      income = 480000,
      scarcity = 4.5,
      breed_time = 30,
      dust = 8000,
    },
    {
      id = "primordial",
      name = "Primordial",
      color = "#FF6FD8",
      rainbow = true,
      income = 2400000,
      scarcity = 6,
      breed_time = 48,
      dust = 25000,
    },
  },

  -- The float at which each finish begins. Below the first, a golem is rustic.
  finishes = { polished = 0.20, chrome = 0.45, prismatic = 0.72, flawless = 0.92 },

  -- Power is income × (floor + float_bonus × float). From `near_from` it also gains up to `near_share` of the gap to
  -- the next rarity. The market's lowest price is `anchor_seconds` of power, times the rarity's scarcity.
  power = { floor = 0.80, float_bonus = 0.50, near_from = 0.92, near_share = 0.35, anchor_seconds = 1800 },

  -- A base earns `away_share` while its owner is not in the quarry, and for `away_for` after they log out.
  income = { upkeep = 0.08, away_share = 0.25, away_for = "8h", rebirth_bonus = 0.25 },

  -- From each broken rock, without and with Hunter's Luck.
  drops = { chance = 0.04, lucky_chance = 0.07 },

  -- One with no `weight` is secret. A child is of it only if the lower parent has its `min_rarity`.
  species = {
    stone = { name = "Stone", multiplier = 1, weight = 1 },
    sand = { name = "Sand", multiplier = 1, weight = 1 },
    verdant = { name = "Verdant", multiplier = 1.02, weight = 1, fertility = 0.02 },
    tide = { name = "Tide", multiplier = 1.02, weight = 1 },
    fungal = { name = "Fungal", multiplier = 1.02, weight = 1, fertility = 0.02 },
    coral = { name = "Coral", multiplier = 1.02, weight = 1, fertility = 0.02 },
    magma = { name = "Magma", multiplier = 1.04, weight = 1 },
    frost = { name = "Frost", multiplier = 1.04, weight = 1 },
    toxic = { name = "Toxic", multiplier = 1.04, weight = 1 },
    iron = { name = "Iron", multiplier = 1.04, weight = 1 },
    amber = { name = "Amber", multiplier = 1.04, weight = 1 },
    storm = { name = "Storm", multiplier = 1.06, weight = 1 },
    crystal = { name = "Crystal", multiplier = 1.06, weight = 1 },
    crimson = { name = "Crimson", multiplier = 1.06, weight = 1 },
    magnet = { name = "Magnet", multiplier = 1.06, weight = 1 },
    obsidian = { name = "Obsidian", multiplier = 1.08, weight = 0.4 },
    void = { name = "Void", multiplier = 1.08, weight = 0.4, fertility = 0.02 },
    aurora = { name = "Aurora", multiplier = 1.08, weight = 0.4 },

    steam = { name = "Steam", multiplier = 1.1 },
    ooze = { name = "Ooze", multiplier = 1.08 },
    darkbolt = { name = "Darkbolt", multiplier = 1.14 },
    rime = { name = "Rime", multiplier = 1.12 },
    emberwing = { name = "Emberwing", multiplier = 1.16 },
    stained = { name = "Stained Glass", multiplier = 1.13 },
    lodestone = { name = "Lodestone", multiplier = 1.15 },
    tarheart = { name = "Tarheart", multiplier = 1.14 },
    livecoral = { name = "Live Coral", multiplier = 1.1 },
    fossil = { name = "Fossil", multiplier = 1.18 },
    astralcap = { name = "Astralcap", multiplier = 1.17 },
    quicksilver = { name = "Quicksilver", multiplier = 1.2 },
    livingglass = { name = "Living Glass", multiplier = 1.22, min_rarity = 6 },
    eclipse = { name = "Eclipse", multiplier = 1.3, min_rarity = 7 },
    genesis = { name = "Genesis", multiplier = 1.3, min_rarity = 9 },
  },

  -- What a mutation of two parents makes; with one parent named, the other can be any. Each adds `bonus` rarities, by
  -- default 1, up to `ceiling`, by default 9. Players learn a recipe only by hatching it.
  recipes = {
    { makes = "steam", parents = { "magma", "tide" } },
    { makes = "steam", parents = { "magma", "frost" } },
    { makes = "ooze", parents = { "toxic", "verdant" } },
    { makes = "darkbolt", parents = { "storm", "void" } },
    { makes = "rime", parents = { "frost", "void" } },
    { makes = "emberwing", parents = { "magma", "aurora" } },
    { makes = "stained", parents = { "crystal", "aurora" } },
    { makes = "lodestone", parents = { "iron", "magnet" } },
    { makes = "tarheart", parents = { "crimson", "void" } },
    { makes = "livecoral", parents = { "coral", "verdant" } },
    { makes = "fossil", parents = { "amber", "iron" }, min_generation = 3 },
    { makes = "astralcap", parents = { "fungal", "aurora" } },
    { makes = "quicksilver", parents = { "iron", "tide" }, min_float = 0.8 },
    { makes = "livingglass", parents = { "obsidian" } },
    { makes = "eclipse", parents = { "void", "aurora" }, min_float = 0.85, bonus = 2 },
    { makes = "genesis", parents = { "eclipse", "eclipse" }, bonus = 2, ceiling = 10, mutation = "genesis" },
  },
  -- What each of the recipes' mutations multiplies power by.
  mutations = { genesis = 1.10 },

  breeding = {
    -- Multiplies every breeding time and cooldown. Cash soon limits nobody, so this is the game's pace.
    time_scale = 1,

    -- cost × cost_growth ^ the higher rarity × (mixed_cost for two species) × (1 + float_cost × the average float)
    cost = 2500,
    cost_growth = 3.4,
    mixed_cost = 1.5,
    float_cost = 0.6,

    -- time × the higher rarity's breed_time. The parents rest for `cooldown` times that.
    time = "5m",
    shortest = "1m",
    longest = "1d",
    cooldown = 1.5,
    slots = 1,

    -- What Breeder's Crest and Instant Hatch do. Nothing that can be bought changes the child.
    crest_slots = 3,
    crest_cut = 0.30,
    hatches_per_day = 10,

    -- The child's float is within this of the average.
    float_spread = 0.12,
    -- Its rarity starts at the better parent's with this chance.
    better_parent = 0.40,
    -- Lower this, to 2 say, to stop one great golem from being copied through commons. 9 is no limit.
    most_above_worse = 9,
  },

  -- The chance of one rarity more. From celestial it is `top_chance`, for two celestials with `top_float` each.
  promotion = {
    base = 0.08,
    float_bonus = 0.12,
    pure = 0.10,
    pity = 0.02,
    pity_most = 0.20,
    most = 0.50,
    top_chance = 0.10,
    top_float = 0.90,
  },

  -- The chance of another species, with both parents' fertility.
  mutation = {
    base = 0.04,
    float_bonus = 0.05,
    rarity_bonus = 0.005,
    pity = 0.01,
    pity_most = 0.10,
    certain_after = 40,
  },

  -- For what a player has mined or bred: each species adds to the Dex multiplier, and each rarity with all of
  -- `base_species` to the rebirth multiplier.
  dex = {
    species_bonus = 0.01,
    most = 1.18,
    rarity_bonus = 0.05,
    base_species = {
      "stone",
      "sand",
      "verdant",
      "tide",
      "fungal",
      "coral",
      "magma",
      "frost",
      "toxic",
      "iron",
      "amber",
      "storm",
      "crystal",
      "crimson",
      "magnet",
      "obsidian",
      "void",
      "aurora",
    },
  },
}
