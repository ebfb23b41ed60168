return { version = "1.0.0", description = "Meteor showers over the colonies.", requires = { "colony" } }
