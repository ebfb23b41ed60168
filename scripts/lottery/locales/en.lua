return {
  title = "Lottery",
  about = "A ticket costs 100. Each day, one of them wins four fifths of what was paid.",
  prize = "Today's prize",
  sold = "Tickets sold: {count}",
  buy = "Buy one",
  lucky = "{name} feels lucky",
  won = "Your lottery ticket has won!",
}
