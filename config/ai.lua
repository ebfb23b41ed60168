-- Who writes the colony's visitors; docs/visitors.md has the details. Try a change with `gristmill visitor preview`.
return {
  -- "builtin" needs no key and no network. It also fills in whenever a model fails or a cap is reached.
  -- "anthropic" takes its key from ANTHROPIC_API_KEY in the server's environment.
  -- "openai" is any server with that API, such as Ollama or llama.cpp. It needs `url` and `model`, and sends
  -- OPENAI_API_KEY if that is set.
  provider = "builtin",
  -- Without /v1, as in "http://127.0.0.1:11434". Empty is Anthropic's own.
  url = "",
  -- For "anthropic", empty is the first below.
  model = "",

  -- US dollars for a million tokens. List any model that you pay for, or its caps cannot be kept.
  models = {
    { id = "claude-haiku-5-5", input = 0.10, output = 0.50, effort = "low" },
    { id = "claude-haiku-4-5", input = 1.00, output = 5.00 },
  },
  -- The most to spend in a UTC day, in US dollars.
  colony_cap = 0.03,
  server_cap = 2,

  -- A model on a slow machine may need longer.
  timeout = "50s",
}
