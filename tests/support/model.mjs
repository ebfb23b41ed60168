// Stands in for Anthropic's API or an OpenAI-compatible server, and holds each request to that API's rules.
import assert from "node:assert/strict";
import { service } from "./service.mjs";

export const KEY = "sk-test-0123456789abcdef";
const UNSUPPORTED = ["minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems", "oneOf", "not"];

function checkSchema(schema) {
  for (const keyword of UNSUPPORTED) assert.equal(schema[keyword], undefined, keyword);
  if (schema.enum) assert.ok(schema.enum.length && schema.enum.every((choice) => typeof choice === "string"));
  if (schema.items) checkSchema(schema.items);
  if (schema.type !== "object") return;
  assert.equal(schema.additionalProperties, false);
  assert.deepEqual(schema.required, Object.keys(schema.properties));
  Object.values(schema.properties).forEach(checkSchema);
}

const DIALECTS = {
  anthropic: {
    read({ url, headers }, body) {
      assert.deepEqual(
        [url, headers["anthropic-version"], headers["x-api-key"], headers.authorization],
        ["/messages", "2026-10-21", KEY, undefined],
      );
      assert.deepEqual(Object.keys(body).sort(), ["max_tokens", "messages", "model", "output_config", "system"]);
      assert.equal(body.output_config.effort, body.model.startsWith("claude-haiku-5") ? "low" : undefined);
      assert.equal(body.output_config.format.type, "json_schema");
      const [message, ...more] = body.messages;
      assert.deepEqual([message.role, more], ["user", []]);
      return { system: body.system, user: message.content, schema: body.output_config.format.schema };
    },
    write: ({ text, stop = "end_turn", before = [] }) => ({
      content: [...before, { type: "text", text }],
      stop_reason: stop,
      usage: { input_tokens: 900, cache_read_input_tokens: 100, cache_creation_input_tokens: null, output_tokens: 200 },
    }),
  },
  openai: {
    read({ url, headers }, { messages: [system, user], response_format: format }) {
      assert.deepEqual([url, headers["x-api-key"]], ["/chat/completions", undefined]);
      assert.deepEqual([system.role, user.role, format.type], ["system", "user", "json_schema"]);
      return { system: system.content, user: user.content, schema: format.json_schema.schema };
    },
    write: ({ text, stop = "stop" }) => ({
      choices: [{ message: { role: "assistant", content: text }, finish_reason: stop }],
      usage: { prompt_tokens: 1000, completion_tokens: 200 },
    }),
  },
};

const refusal = (status, message, more) => [
  status,
  JSON.stringify({ error: { message, type: "invalid_request_error", ...more } }),
];

/** What sets real services apart. `answer` may give one in place of the usual. */
const SERVICES = {
  // It ignores what it does not know, and thinks through the whole limit unless it is told not to.
  ollama: {
    answer(body) {
      assert.ok(body.max_tokens, "nothing limits the reply");
      const spent = JSON.stringify(DIALECTS.openai.write({ text: "", stop: "length" }));
      return body.reasoning_effort === "none" ? undefined : [200, spent];
    },
  },
  reasoning: {
    answer(body) {
      if ("max_tokens" in body)
        return refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
      assert.ok(body.max_completion_tokens, "nothing limits the reply");
      return body.reasoning_effort === "none" ? refusal(400, "Unsupported value: 'none'.") : undefined;
    },
  },
  unreasoning: {
    answer: (body) => (body.reasoning_effort ? refusal(400, "Unrecognized argument: reasoning_effort") : undefined),
  },
  gemini: { base: "/v1beta/openai" },
  // Anthropic, with a key that is not scoped to one workspace.
  unscoped: {
    admit: (headers) =>
      headers["anthropic-workspace-id"] === "wrkspc_1" ? undefined : refusal(400, "anthropic-workspace-id is required"),
  },
};

/** A visitor who suits the prompt's data. */
export function draftFor(data, index) {
  const { type, target, least } = data.quests.find((offer) => offer.type === "deliver");
  return {
    name: `Modelled ${index + 1}`,
    lore: "I kept bees until they learned to read.",
    traits: ["swift"],
    appearance: { skin: "tan", hair: "grey", clothes: "teal", parts: ["hair.bun"] },
    quest: { type, target, amount: least },
    plea: "It is for the bees.",
  };
}

export const failure = (status, type, more = {}, headers = {}) => [
  status,
  JSON.stringify({ type: "error", error: { type, message: `No, ${KEY}.`, ...more } }),
  headers,
];

/**
 * Each of `script` answers one call, and calls beyond it get a good reply. An entry is a raw answer as for `service`,
 * or `{text, stop, before}`, or a function from the good draft and the prompt's data to another draft. `like` is one of
 * SERVICES.
 */
export async function model(t, provider, script = [], like = "") {
  const { base = "/v1", admit, answer: quirk } = SERVICES[like] ?? {};
  const asked = [];
  const breaches = [];
  function answer(request) {
    const { method, url, headers } = request;
    if (!url.startsWith(`${base}/`)) return refusal(404, "Not found.");
    if ((headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", "") ?? KEY) !== KEY)
      return refusal(401, `Incorrect API key provided: ${headers["x-api-key"] ?? headers.authorization}`);
    if (admit?.(headers)) return admit(headers);
    if (method === "GET" && url.startsWith(`${base}/models`))
      return [200, JSON.stringify({ data: [{ id: "tiny:latest" }, { id: "claude-haiku-5-5" }] })];
    assert.deepEqual([method, headers["content-type"]], ["POST", "application/json"]);
    const body = JSON.parse(request.body);
    const { system, user, schema } = DIALECTS[provider].read({ url: url.slice(base.length), headers }, body);
    checkSchema(schema);
    if (quirk?.(body)) return quirk(body);
    const data = JSON.parse(user);
    const index = asked.push({ body, headers, system, data, schema }) - 1;
    const step = index < script.length ? script[index] : {};
    if (step === null || Array.isArray(step)) return step;
    const draft = data.quests ? draftFor(data, index) : { ready: true };
    const text = JSON.stringify(typeof step === "function" ? step(draft, data) : draft);
    return [200, JSON.stringify(DIALECTS[provider].write({ text, ...step }))];
  }
  const { host, requests } = await service(t, (request) => {
    try {
      return answer(request);
    } catch (error) {
      breaches.push(error.stack);
      return failure(400, "invalid_request_error");
    }
  });
  t.after(() => assert.deepEqual(breaches, []));
  const set = {
    "ai.provider": provider,
    "ai.url": `http://${host}${base === "/v1" ? "" : `${base}/`}`,
    ...(provider === "openai" && { "ai.model": "tiny" }),
  };
  return { asked, requests, set, env: { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: "" } };
}
