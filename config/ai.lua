-- Who writes the colony's visitors; docs/visitors.md has the details. Try a change with `gristmill visitor preview`.
return {
  -- "builtin" needs no key and no network. It also fills in whenever a model fails or a cap is reached.
  -- "anthropic" takes its key from ANTHROPIC_API_KEY in the server's environment. A key that is not scoped to one
  -- workspace also needs `workspace = "wrkspc_…"`.
  -- "openai" is any server with that API, such as Ollama or Gemini. It needs `url` and `model`, and sends
  -- OPENAI_API_KEY if that is set.
  provider = "builtin",
  -- As in "http://127.0.0.1:11434". /v1 is added unless it has a version. Empty is Anthropic's own.
  url = "",
  -- For "anthropic", empty is the first below.
  model = "",

  -- US dollars for a million tokens. A model that is not listed counts as the dearest here, or as free with no key.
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
