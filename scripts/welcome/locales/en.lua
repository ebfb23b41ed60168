return {
  menu = "News",
  title = "While you were away",
  never = "Come back after a while, and this says what you missed.",
  lasted = "You were away for {span}.",
  todo = "To do now",
  failed = "The news of {part} could not be shown.",
  span = { minutes = "{count} minutes", hours = "{count} hours", days = "{count} days" },
}
