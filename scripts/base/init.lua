-- The screens that every server needs. Its locales also translate the core's own words.
require("backpack")
require("mailbox")
