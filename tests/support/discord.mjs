// Discord's webhooks on loopback, which refuse what Discord refuses.
import { service } from "./service.mjs";

export const TOKEN = "se-cret_TOKEN_0123456789";
export const webhook = (id, query = "") => `https://discord.com/api/webhooks/${id}/${TOKEN}${query}`;
export const TEXT_CHANNEL = 1;
export const FORUM = 2;
export const THREAD = "77";
export const refusal = (status, code, message) => [status, JSON.stringify({ code, message })];

function objectionTo({ method, headers, body }, id, token, thread) {
  if (!/^DiscordBot \(.+, .+\)/.test(headers["user-agent"])) return refusal(403, 40333, "internal network error");
  if (id !== TEXT_CHANNEL && id !== FORUM) return refusal(404, 10015, "Unknown Webhook");
  if (token !== TOKEN) return refusal(401, 50027, "Invalid Webhook Token");
  if (method === "GET") return undefined;
  if (thread && thread !== THREAD) return refusal(400, 10003, "Unknown Channel");
  if (id === FORUM && !thread) return refusal(400, 220001, "Webhooks posted to forum channels must have a thread_id");
  return JSON.parse(body).content.length > 2000 ? refusal(400, 50035, "Invalid Form Body") : undefined;
}

/** `posts` has what it took. While `trouble` is set, that is its answer to everything. */
export async function fakeDiscord(t) {
  const discord = { posts: [], trouble: undefined };
  const { host, requests } = await service(t, (request) => {
    const { pathname, searchParams } = new URL(request.url, "http://discord");
    const [, id, token] = /^\/api\/v10\/webhooks\/(\d+)\/([\w-]+)$/.exec(pathname) ?? [];
    const objection = discord.trouble ?? objectionTo(request, Number(id), token, searchParams.get("thread_id"));
    if (objection) return objection;
    if (request.method === "POST") discord.posts.push(JSON.parse(request.body).content);
    return [200, "{}"];
  });
  return Object.assign(discord, { requests, set: { "discord.url": `http://${host}` } });
}
