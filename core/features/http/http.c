#include "features/http/http.h"

#include "base/json.h"
#include "kernel/lua/callbacks.h"
#include "kernel/version/config.h"

#include <strings.h>

enum { TIMEOUT_MS = 10000, MAX_JSON_DEPTH = 32, MAX_HEADERS = 20 };

static const char *const RESERVED_HEADERS[] = {"Host", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade"};

static Status check_destination(Arena *arena, const Version *version, const char *url)
{
    const char *destination;
    TRY(fetch_destination(arena, url, &destination));
    EACH_ITEM (allowed, value_get(version_config(version, "scripts"), "http_hosts"))
        if (strcasecmp(allowed->text, destination) == 0)
            return OK;
    return fail(arena, "script_error", "mods may not call %s; an admin can add it to http_hosts in config/scripts.lua",
                destination);
}

void http_conclude(Delivery *delivery, const FetchResponse *response)
{
    Arena *arena = &delivery->arena;
    int status = response->status;
    char *body = arena_copy(arena, response->body.text, response->body.count);
    for (size_t i = 0; i < response->body.count; i++)
        if (!body[i])
            body[i] = '?';
    Value result =
        V_MAP({"status", v_int(status)}, {"body", v_text(text_repair(body))}, {"error", v_text(response->error)});
    if (!response->too_large && (status == 0 || status == 408 || status == 429 || status >= 500))
        outbox_retry(delivery, result, response->retry_after_ms);
    else
        outbox_finish(delivery, result);
}

static void send_request(Delivery *delivery)
{
    Host *host = delivery->host;
    Value payload = delivery->payload, headers = value_get(payload, "headers");
    /* The list may have changed since the mod asked. */
    Status allowed = check_destination(&delivery->arena, host->version, value_text(payload, "url"));
    if (allowed.error) {
        outbox_finish(delivery, V_MAP({"status", v_int(0)}, {"error", v_text(allowed.error->message)}));
        return;
    }
    value_set(&delivery->arena, &headers, "Idempotency-Key", v_text(delivery->id));
    outbox_fetch(delivery,
                 &(FetchRequest){value_text(payload, "method"), value_text(payload, "url"), headers,
                                 value_text(payload, "body"), TIMEOUT_MS},
                 http_conclude);
}

static Status carry(Call *call)
{
    return outbox_deliver(call, arg(call, "payload"), send_request);
}

static Status hear_response(Call *call)
{
    Value result = arg(call, "result"), json = V_NULL;
    int64_t status = value_int(result, "status");
    const char *body = value_text(result, "body") ? value_text(result, "body") : "";
    if (json_decode(call->arena, body, strlen(body), MAX_JSON_DEPTH, &json).error)
        json = V_NULL;
    Value error =
        result.type == VALUE_NULL ? v_text("the server stopped during every attempt") : value_get(result, "error");
    Value response = V_MAP({"ok", v_bool(status >= 200 && status < 300)}, {"status", v_int(status)},
                           {"body", v_text(body)}, {"json", json}, {"error", error});
    const ScriptFunction *handler = call->definition->function;
    return handler ? script_call(call, handler, V_LIST(response, arg(call, "data")), NULL) : OK;
}

static Status lua_http(Call *call)
{
    call->result = value_object(call->arena, "Http", V_MAP({"name", arg(call, "name")}));
    return version_define(call, "timer",
                          (Definition){arg_text(call, "name"), hear_response, arg(call, "handler").function});
}

static Status check_headers(Call *call, Value headers, bool *has_type)
{
    EACH_ENTRY (header, headers) {
        *has_type |= strcasecmp(header->key, "Content-Type") == 0;
        for (size_t i = 0; i < COUNT_OF(RESERVED_HEADERS); i++)
            if (strcasecmp(header->key, RESERVED_HEADERS[i]) == 0)
                return mistake(call, "the server sets the %s header itself", RESERVED_HEADERS[i]);
    }
    return OK;
}

static Status http_send(Call *call)
{
    const char *name = value_text(arg(call, "self"), "name");
    const Definition *reply = name ? version_find(call->version, "timer", name) : NULL;
    if (!reply || reply->run != hear_response || reply->mod != call->mod)
        return mistake(call, "only the mod that named a request may send it");
    Value request = arg(call, "request"), headers = value_get(request, "headers"), body = value_get(request, "body");
    bool has_type = false, has_json = value_has(request, "json");
    TRY(check_destination(call->arena, call->version, value_text(request, "url")));
    TRY(check_headers(call, headers, &has_type));
    if (has_json && body.type != VALUE_NULL)
        return mistake(call, "give a request either json or body, not both");
    if (has_json)
        body = json_encode(call->arena, value_get(request, "json"));
    if (body.type != VALUE_NULL && !has_type)
        value_set(call->arena, &headers, "Content-Type",
                  v_text(has_json ? "application/json" : "text/plain; charset=utf-8"));
    Value method =
        value_has(request, "method") ? value_get(request, "method") : v_text(body.type == VALUE_NULL ? "GET" : "POST");
    Value payload = V_MAP({"method", method}, {"url", value_get(request, "url")}, {"headers", headers}, {"body", body});
    return outbox_post(call, (Parcel){"http.send", payload, name, arg(call, "data")});
}

static Status check_hosts(Call *call)
{
    Value hosts = value_get(version_config(call->version, "scripts"), "http_hosts");
    for (uint32_t i = 0; i < hosts.count; i++) {
        const char *host = value_as_text(hosts.items[i]), *key = arena_format(call->arena, "http_hosts[%u]", i + 1);
        if (host && strpbrk(host, "/*@ "))
            version_problem(
                call->version,
                "%s: %s must be one host and perhaps a port, as in \"api.example.com\", with no scheme, path or *",
                config_where(call, "scripts", key), key);
    }
    return OK;
}

const System HTTP_SYSTEM = {
    "http",
    "A request leaves only once its transaction is on disk, and only for a host in `scripts.http_hosts`. It has 10 s. "
    "After no answer, 408, 429 or 5xx it is tried again, six times in all over about six minutes, and across restarts. "
    "Every attempt has the same `Idempotency-Key` header. Redirects are not followed.",
    .timers = TIMERS({"http.send", carry, .carrier = true}),
    .classes =
        CLASSES({"Http", "A kind of request, with the function that hears its responses."},
                {"Response", "How a request ended.",
                 FIELDS({"ok", SCHEMA_BOOL, "The status is 2xx."}, {"status", SCHEMA_INT, "0 if there was no answer."},
                        {"body", SCHEMA_TEXT, "Up to 128 KiB."},
                        {"json", SCHEMA_ANY, "The body, if it is JSON.", .optional = true},
                        {"error", SCHEMA_TEXT, "Why there was no answer.", .optional = true})}),
    .functions = FUNCTIONS(
        {"http", "Defines a kind of request. Its handler runs once for each, as a timer does.", lua_http, PHASE_LOAD,
         FIELDS({"name", SCHEMA_NAME},
                {"handler", SCHEMA_FUNCTION, .type_name = "fun(response: Response, data: any)", .optional = true}),
         "Http"},
        {"Http:send", "Queues a request.", http_send, PHASE_WRITE,
         FIELDS(SELF("Http"),
                {"request", SCHEMA_RECORD, .type_name = "HttpRequest",
                 .fields = FIELDS(
                     {"url", SCHEMA_LINE, .max = 2000},
                     {"method", SCHEMA_CHOICE, "By default GET, or POST if there is a body.",
                      .choices = NAMES("GET", "POST", "PUT", "PATCH", "DELETE"), .optional = true},
                     {"headers", SCHEMA_MAP, .max = MAX_HEADERS, .of = OF(SCHEMA_LINE, .max = 4000), DEFAULT_EMPTY},
                     {"json", SCHEMA_ANY, "A body to send as JSON.", .optional = true},
                     {"body", SCHEMA_TEXT, .optional = true})},
                {"data", SCHEMA_ANY, "For the handler.", .optional = true})}),
    .configure = check_hosts,
};
