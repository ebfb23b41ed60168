return {
  name = "my_mod",
  version = "0.1.0",
  description = "A gift that each player can claim once a day.",
  -- author = "Your name", license = "MIT", homepage = "https://example.com",
  gristmill = ">= 0.1",
  requires = {},
}
