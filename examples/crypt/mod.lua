return {
  version = "1.0.0",
  description = "A co-op dungeon crawl for one to four.",
  requires = { "leaderboard" },
}
