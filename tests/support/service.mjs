import { once } from "node:events";
import http from "node:http";

/**
 * A web service on loopback that answers with each `[status, body, headers]` in turn, and not at all for a null.
 * `answers` may instead be a function of the request and its index.
 */
export async function service(t, answers) {
  const requests = [];
  const listener = http.createServer(async (request, response) => {
    let body = "";
    for await (const text of request.setEncoding("utf8")) body += text;
    const index = requests.push({ method: request.method, url: request.url, headers: request.headers, body }) - 1;
    const answer = Array.isArray(answers) ? answers[index] : answers(requests[index], index);
    response.on("error", () => {});
    if (answer) response.writeHead(answer[0], answer[2]).end(answer[1]);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    listener.close();
    listener.closeAllConnections();
  });
  const host = `127.0.0.1:${listener.address().port}`;
  return { requests, host, set: { "scripts.http_hosts": host } };
}
