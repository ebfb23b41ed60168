#include "features/proxies/proxies.h"

#include "base/log.h"
#include "features/proxies/examine.h"
#include "kernel/version/config.h"
#include "net/fetch.h"

typedef enum Warning { WARN_PROXY_IGNORED, WARN_PROXY_UNTRUSTED, WARN_SHARED_ADDRESS, WARN_ORIGIN, WARNINGS } Warning;

typedef struct Proxies {
    Bucket warnings[WARNINGS];
} Proxies;

/* Where a request was traced to. */
typedef struct Source {
    Address address;
    bool forwarded;      /* a proxy that is believed gave it */
    uint32_t unbelieved; /* entries of X-Forwarded-For that stand before it */
} Source;

static Value settings_of(const Host *host)
{
    return version_config(host->version, "server");
}

/* Any client can set these off, so each is logged at most every ten minutes. */
static bool may_warn(const Host *host, Warning warning)
{
    static const Rate RATE = {.per_second = 1.0 / 600, .burst = 1};
    Proxies *proxies = host_state(host, &PROXIES_SYSTEM);
    return bucket_take(&proxies->warnings[warning], RATE, monotonic_ms());
}

static bool is_listed(const Host *host, Address address)
{
    AddressRange range;
    EACH_ITEM (listed, value_get(settings_of(host), "trusted_proxies"))
        if (address_parse_range(listed->text, &range) && address_in_range(address, range))
            return true;
    return false;
}

static bool peer_is_proxy(const Host *host, HttpRequest *request)
{
    Address peer = http_peer(request);
    return value_bool(settings_of(host), "behind_proxy") && (address_is_private(peer) || is_listed(host, peer));
}

/* Each proxy appends the address that it was called from, to the last line of X-Forwarded-For or in a line of its own.
 * Whatever stood there already came from its caller. So the list is read from its end, and an entry is believed only if
 * the address after it is a proxy's. Only the nearest proxy is taken for one because its address is private: a private
 * address further out may be a player's on the same network, who could then claim any other. */
static Source trace(Arena *arena, const Host *host, HttpRequest *request)
{
    Value hops = http_header_items(arena, request, "X-Forwarded-For", ",");
    Source source = {.address = http_peer(request), .unbelieved = hops.count};
    bool believed = peer_is_proxy(host, request);
    while (believed && source.unbelieved && address_parse(hops.items[source.unbelieved - 1].text, &source.address)) {
        source.forwarded = true;
        source.unbelieved--;
        believed = is_listed(host, source.address);
    }
    return source;
}

/* No player's address is logged. */
static void warn_of_setup(Arena *arena, const Host *host, HttpRequest *request, Source source)
{
    if (!source.unbelieved)
        return;
    if (!value_bool(settings_of(host), "behind_proxy")) {
        if (address_is_private(source.address) && may_warn(host, WARN_PROXY_IGNORED))
            log_warn("a request came through a proxy, so all players share its address and its limits; set "
                     "server.behind_proxy");
    } else if (!peer_is_proxy(host, request)) {
        if (may_warn(host, WARN_PROXY_UNTRUSTED))
            log_warn("X-Forwarded-For was ignored, since it came from a public address; if your proxy has one, add it "
                     "to server.trusted_proxies");
    } else if (source.forwarded && address_is_private(source.address) && may_warn(host, WARN_SHARED_ADDRESS)) {
        log_warn("a request seems to have passed two proxies; if so, all players share the outer one's limits until "
                 "you add its address to server.trusted_proxies");
    }
}

const char *client_address(Arena *arena, const Host *host, HttpRequest *request)
{
    Source source = trace(arena, host, request);
    warn_of_setup(arena, host, request, source);
    return address_client_name(arena, source.address);
}

const char *client_limited_address(Arena *arena, const Host *host, HttpRequest *request)
{
    return host->setup->dev && http_is_local(arena, request) ? NULL : client_address(arena, host, request);
}

/* Behind two proxies, only the outer one need have seen HTTPS. A client that lies spoils only its own cookie. */
bool client_used_https(Arena *arena, const Host *host, HttpRequest *request)
{
    return peer_is_proxy(host, request) &&
           value_lists(http_header_items(arena, request, "X-Forwarded-Proto", ","), "https");
}

static bool same_destination(Arena *arena, const char *url, const char *other)
{
    const char *first, *second;
    return !fetch_destination(arena, url, &first).error && !fetch_destination(arena, other, &second).error &&
           text_equal(first, second);
}

/* A Host without a port is not taken to match every port: another site may run on one of those. */
bool client_is_own_page(Arena *arena, const Host *host, HttpRequest *request)
{
    const char *origin = http_header(request, "Origin"), *named = http_header(request, "Host");
    if (!origin)
        return true;
    const char *scheme = text_starts(origin, "https:") ? "https" : "http";
    if ((named && same_destination(arena, origin, arena_format(arena, "%s://%s", scheme, named))) ||
        same_destination(arena, origin, value_text(settings_of(host), "public_url")))
        return true;
    if (may_warn(host, WARN_ORIGIN))
        log_warn("refused a page of %s, whose request was for the host %s; if that page is this game, have the proxy "
                 "pass Host on unchanged (in nginx, $http_host), or set server.public_url",
                 text_shorten(arena, text_repair(arena_text(arena, origin)), 100),
                 text_shorten(arena, text_repair(arena_text(arena, named ? named : "(none)")), 100));
    return false;
}

static void serve_connection(Host *host, HttpRequest *request)
{
    SCRATCH(arena);
    Source source = trace(&arena, host, request);
    const char *named = http_header(request, "Host");
    http_respond_json(request, 200,
                      V_MAP({"server", value_get(settings_of(host), "id")},
                            {"host", v_text(text_repair(arena_text(&arena, named ? named : "")))},
                            {"address", v_text(address_text(&arena, source.address))},
                            {"behind_proxy", value_get(settings_of(host), "behind_proxy")},
                            {"from_proxy", v_bool(peer_is_proxy(host, request))},
                            {"forwarded", v_bool(source.forwarded)}, {"unbelieved", v_int(source.unbelieved)},
                            {"https", v_bool(client_used_https(&arena, host, request))}));
}

/* The client is served from the root, so there is no path, and the doctor prints this, so there is no password. */
static bool is_site_url(Arena *arena, const char *url)
{
    if (!text_starts(url, "http://") && !text_starts(url, "https://"))
        return false;
    const char *authority = strstr(url, "//") + 2, *rest = authority + strcspn(authority, "/?#@");
    return (!*rest || text_equal(rest, "/")) && !fetch_destination(arena, url, &(const char *){NULL}).error;
}

static Status check_settings(Call *call)
{
    Value settings = version_config(call->version, "server");
    const char *url = value_text(settings, "public_url");
    EACH_ITEM (listed, value_get(settings, "trusted_proxies"))
        if (!address_parse_range(listed->text, &(AddressRange){0}))
            version_problem(call->version, "%s: \"%s\" is not an IP address, or a range such as 10.0.0.0/8",
                            config_where(call, "server", "trusted_proxies"), listed->text);
    if (value_get(settings, "trusted_proxies").count && !value_bool(settings, "behind_proxy"))
        version_warn(call->version, "%s: trusted_proxies does nothing without behind_proxy",
                     config_where(call, "server", "trusted_proxies"));
    if (url && *url && !is_site_url(call->arena, url))
        version_problem(call->version, "%s: write public_url as in \"https://game.example\", with no path",
                        config_where(call, "server", "public_url"));
    return OK;
}

const System PROXIES_SYSTEM = {
    .name = "proxies",
    .routes = ROUTES({.name = CONNECTION_ROUTE, .method = "GET", .serve = serve_connection}),
    .link = check_settings,
    .state_size = sizeof(Proxies),
    .examine = proxies_examine,
};
