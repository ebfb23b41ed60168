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
        ["/v1/messages", "2026-10-21", KEY, undefined],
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
      assert.deepEqual([url, headers["x-api-key"]], ["/v1/chat/completions", undefined]);
      assert.deepEqual([system.role, user.role, format.type], ["system", "user", "json_schema"]);
      return { system: system.content, user: user.content, schema: format.json_schema.schema };
    },
    write: ({ text, stop = "stop" }) => ({
      choices: [{ message: { role: "assistant", content: text }, finish_reason: stop }],
      usage: { prompt_tokens: 1000, completion_tokens: 200 },
    }),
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
 * or `{text, stop, before}`, or a function from the good draft and the prompt's data to another draft.
 */
export async function model(t, provider, script = []) {
  const asked = [];
  const breaches = [];
  function answer(request, index) {
    assert.deepEqual([request.method, request.headers["content-type"]], ["POST", "application/json"]);
    const body = JSON.parse(request.body);
    const { system, user, schema } = DIALECTS[provider].read(request, body);
    checkSchema(schema);
    const data = JSON.parse(user);
    asked.push({ body, headers: request.headers, system, data, schema });
    const step = index < script.length ? script[index] : {};
    if (step === null || Array.isArray(step)) return step;
    const draft = draftFor(data, index);
    const text = JSON.stringify(typeof step === "function" ? step(draft, data) : draft);
    return [200, JSON.stringify(DIALECTS[provider].write({ text, ...step }))];
  }
  const { host } = await service(t, (request, index) => {
    try {
      return answer(request, index);
    } catch (error) {
      breaches.push(error.stack);
      return failure(400, "invalid_request_error");
    }
  });
  t.after(() => assert.deepEqual(breaches, []));
  const set = {
    "ai.provider": provider,
    "ai.url": `http://${host}`,
    ...(provider === "openai" && { "ai.model": "tiny" }),
  };
  return { asked, set, env: { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: "" } };
}
