#include "features/proxies/examine.h"

#include "features/proxies/proxies.h"

/* Reserved for documentation, so it is never a real client's. */
#define FORGED_ADDRESS "192.0.2.99"
#define SEE_MANUAL "docs/proxies.md has a whole config."

typedef struct Visit {
    Doctor *doctor;
    const char *origin;    /* scheme://authority */
    const char *authority; /* what a browser sends as Host */
} Visit;

static FetchResponse visit_path(const Visit *visit, const char *path, Value headers)
{
    const char *url = arena_format(visit->doctor->arena, "%s%s", visit->origin, path);
    return doctor_fetch(visit->doctor, (FetchRequest){.method = "GET", .url = url, .headers = headers, .http1 = true});
}

static Value refusal_of(const Visit *visit, const FetchResponse *response)
{
    return value_get(fetch_json(visit->doctor->arena, response), "error");
}

static const char *describe(const Visit *visit, const char *path, const FetchResponse *response)
{
    Arena *arena = visit->doctor->arena;
    const char *said = value_text(refusal_of(visit, response), "message");
    if (!response->status)
        return arena_format(arena, "%s%s did not answer: %s", visit->origin, path, response->error);
    return arena_format(arena, "%s%s answered %d%s%s", visit->origin, path, response->status, said ? ": " : "",
                        said ? fetch_quote(arena, said, NULL) : "");
}

static const char *advice_on_health(const Visit *visit, const FetchResponse *response)
{
    if (!response->status)
        return "Check the name, the certificate and the firewall, and that the proxy is running.";
    if (response->status / 100 == 3)
        return "Set server.public_url to the address that this redirects to.";
    if (response->status == 401)
        return "The proxy asks for a password, so nothing behind it can be tried. Lift that while the doctor runs.";
    if (value_has(refusal_of(visit, response), "code"))
        return "The server is running but takes no players. Its log says why.";
    return "Start the server, and point the proxy at the address that it listens on, for every path.";
}

static bool examine_health(const Visit *visit)
{
    FetchResponse response = visit_path(visit, "/healthz", V_EMPTY_MAP);
    bool healthy = response.status == 200;
    Finding finding = healthy ? FINDING_FINE : response.status == 401 ? FINDING_WARNING : FINDING_PROBLEM;
    doctor_report(visit->doctor, finding, "public address", describe(visit, "/healthz", &response),
                  healthy ? NULL : advice_on_health(visit, &response));
    return healthy;
}

/* The doctor has no account. But the server checks the handshake, then the origin, and only then the login, so being
 * asked to log in shows that the first two arrived whole. */
static void examine_upgrade(const Visit *visit)
{
    FetchResponse response =
        visit_path(visit, "/ws",
                   V_MAP({"Upgrade", v_text("websocket")}, {"Connection", v_text("Upgrade")},
                         {"Sec-WebSocket-Key", v_text("Z3Jpc3RtaWxsIGRvY3Rvcg==")},
                         {"Sec-WebSocket-Version", v_text("13")}, {"Origin", v_text(visit->origin)}));
    const char *code = value_text(refusal_of(visit, &response), "code");
    if (text_equal(code, "not_logged_in"))
        doctor_report(visit->doctor, FINDING_FINE, "WebSocket", "the upgrade reaches the server", NULL);
    else if (text_equal(code, "bad_origin"))
        doctor_report(visit->doctor, FINDING_PROBLEM, "WebSocket", "the server takes its own page for another site's",
                      "Have the proxy pass Host on unchanged, or give the running server this server.public_url.");
    else
        doctor_report(visit->doctor, FINDING_PROBLEM, "WebSocket", describe(visit, "/ws", &response),
                      "Have the proxy speak HTTP/1.1 to the server, and pass Upgrade and Connection on. " SEE_MANUAL);
}

static void examine_host(const Visit *visit, Value seen)
{
    Arena *arena = visit->doctor->arena;
    const char *host = value_text(seen, "host");
    if (text_equal(host, visit->authority))
        doctor_report(visit->doctor, FINDING_FINE, "Host", "it arrives unchanged", NULL);
    else
        doctor_report(visit->doctor, FINDING_WARNING, "Host",
                      arena_format(arena, "%s arrives as %s, so browsers can play only at server.public_url",
                                   visit->authority, fetch_quote(arena, host, NULL)),
                      "Have the proxy pass Host on unchanged. In nginx that is $http_host: $host drops the port.");
}

static void report_address(const Visit *visit, Finding finding, const char *found, const char *advice)
{
    doctor_report(visit->doctor, finding, "players' addresses", found, advice);
}

/* `seen` is how a plain request arrived, and `forged` one that claimed another address. Whatever X-Forwarded-For the
 * plain one had was written by proxies. */
static void examine_address(const Visit *visit, Value seen, Value forged)
{
    Arena *arena = visit->doctor->arena;
    bool proxied = value_bool(seen, "forwarded") || value_int(seen, "unbelieved");
    if (text_equal(value_text(forged, "address"), FORGED_ADDRESS))
        report_address(visit, FINDING_PROBLEM, "a client can claim any address, and so escape every limit",
                       "Have the proxy set X-Forwarded-For. If there is no proxy, turn server.behind_proxy off. If "
                       "server.trusted_proxies covers players' addresses, narrow it.");
    else if (proxied && !value_bool(seen, "behind_proxy"))
        report_address(visit, FINDING_PROBLEM, "all players have the proxy's address, and share its limits",
                       "Set server.behind_proxy.");
    else if (value_int(seen, "unbelieved"))
        report_address(visit, FINDING_PROBLEM, "all players have the address of a proxy, and share its limits",
                       arena_format(arena, "Add %s, or the range that it is in, to server.trusted_proxies.",
                                    fetch_quote(arena, value_text(seen, "address"), NULL)));
    else if (!proxied && (value_bool(seen, "behind_proxy") || text_starts(visit->origin, "https:")))
        report_address(visit, FINDING_PROBLEM, "no proxy says who its clients are, so behind one all share its limits",
                       "Have the proxy set X-Forwarded-For, and set server.behind_proxy. " SEE_MANUAL);
    else
        report_address(visit, FINDING_FINE, "the server sees each player's own, and a client cannot claim another",
                       NULL);
}

static void examine_https(const Visit *visit, Value seen)
{
    if (!text_starts(visit->origin, "https:"))
        doctor_report(visit->doctor, FINDING_WARNING, "HTTPS", "passwords and logins travel unencrypted",
                      "Put a proxy with a certificate in front. " SEE_MANUAL);
    else if (!value_bool(seen, "https"))
        doctor_report(visit->doctor, FINDING_PROBLEM, "HTTPS",
                      "the server is not told of it, so a browser may send its login over plain HTTP too",
                      "Have the proxy set X-Forwarded-Proto, and set server.behind_proxy.");
    else
        doctor_report(visit->doctor, FINDING_FINE, "HTTPS", "logins are sent over it alone", NULL);
}

static void examine_headers(const Visit *visit)
{
    Doctor *doctor = visit->doctor;
    FetchResponse plain = visit_path(visit, CONNECTION_ROUTE, V_EMPTY_MAP);
    FetchResponse forged = visit_path(visit, CONNECTION_ROUTE, V_MAP({"X-Forwarded-For", v_text(FORGED_ADDRESS)}));
    Value seen = fetch_json(doctor->arena, &plain);
    const char *id = value_text(version_config(doctor->version, "server"), "id");
    if (!text_equal(value_text(seen, "server"), id) || !value_text(seen, "host") || !value_text(seen, "address")) {
        doctor_report(doctor, FINDING_PROBLEM, "public address",
                      arena_format(doctor->arena, "%s, but not as the server \"%s\"",
                                   describe(visit, CONNECTION_ROUTE, &plain), id),
                      "Point the proxy at this server for every path, and restart the server if you have upgraded it.");
        return;
    }
    examine_host(visit, seen);
    examine_address(visit, seen, fetch_json(doctor->arena, &forged));
    examine_https(visit, seen);
}

void proxies_examine(Doctor *doctor)
{
    Value settings = version_config(doctor->version, "server");
    const char *url = value_text(settings, "public_url");
    Visit visit = {.doctor = doctor};
    if (fetch_destination(doctor->arena, url, &visit.authority).error) {
        doctor_report(doctor, value_bool(settings, "behind_proxy") ? FINDING_WARNING : FINDING_FINE, "public address",
                      "not tried, since none is set", "Set server.public_url to the address that players open.");
        return;
    }
    visit.origin =
        arena_format(doctor->arena, "%s://%s", text_starts(url, "https:") ? "https" : "http", visit.authority);
    if (!examine_health(&visit))
        return;
    examine_upgrade(&visit);
    examine_headers(&visit);
}
