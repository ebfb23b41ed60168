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
  admin = {
    title = "Admin",
    online = "Online: {count}",
    grant = "Give",
    player = "Player",
    item = "Item",
    count = "How many",
    server = "Server",
    message = "To everyone",
    announce = "Announce",
    reload = "Reload scripts and config",
    sure = "Put the files on disk in force?",
  },
}
