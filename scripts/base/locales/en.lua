return {
  backpack = {
    title = "Backpack",
    empty = "Nothing else yet.",
    inert = "Not in use on this server",
    use = "Use",
  },
  mailbox = {
    title = "Mailbox",
    empty = "No letters.",
    waiting = { one = "1 letter", other = "{count} letters" },
    many = "Over {count} letters",
    claim = "Take it",
    claimed = "You took all that you had room for.",
    discard = "Throw away",
    discard_inert = "This is not in use on this server, but may be again one day. Destroy it for good?",
    open = "Open the mailbox",
  },

  -- These replace the core's own messages, in which {what} is an item's id and not its name.
  server = {
    notices = {
      other_short = "That player does not have enough {what}.",
      vault_short = "There is not enough {what} there.",
    },
    errors = {
      mill_full = "The Mill has no room for more {what}.",
      not_enough = "That takes {#need} {what}, and there is only {#have}.",
      over_limit = "Nobody can hold that much {what}.",
      price_changed = "The price has changed to {#price}, so nothing was spent.",
    },
  },
}
