return {
  backpack = {
    title = "Backpack",
    empty = "Nothing else yet.",
    inert = "Not in use on this server",
  },
  mailbox = {
    title = "Mailbox",
    empty = "No letters.",
    waiting = { one = "1 letter", other = "{count} letters" },
    claim = "Take it",
    discard = "Throw away",
  },

  -- These replace the core's own messages, in which {what} is an item's id and not its name.
  server = {
    errors = {
      mill_full = "The Mill has no room for more {what}.",
      not_enough = "That takes {need} {what}, and there is only {have}.",
      over_limit = "Nobody can hold that much {what}.",
    },
  },
}
