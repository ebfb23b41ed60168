return {
  title = "Daily gift",
  claim = "Claim",
  claimed = "You got {cash} cash.",
  next = "Next gift in",
  too_soon = "You have had today's gift.",
}
