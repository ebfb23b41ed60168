return {
  title = "Starfall",
  begun = "Starfall has begun! All weekend, every zone of the quarry holds meteors and mythic golems.",
  meteor = "Meteor",
  comet = "Comet",
}
