return {
  meteorite = "Meteorite",
  stardust = "Stardust",
  gather = "Break it up",
  gathered = "+{stone} stone, +1 stardust",
  wish = "Make a wish",
  granted = "Your wish brought you {#cash} cash.",
  coming = "Meteors are coming! Break them up with {@use} before they cool.",
  to_come = { one = "1 meteor to come", other = "{count} meteors to come" },
  cooling = "The meteorites cool in",
  over = "The meteor shower is over.",
  start_doc = "Starts a meteor shower in each colony that has someone in it.",
  stop_doc = "Ends the meteor showers.",
}
