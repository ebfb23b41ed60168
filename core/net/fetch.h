/* Outgoing HTTP and HTTPS, on the loop. Redirects are not followed, so a request goes only where its URL says. */
#pragma once

#include "base/status.h"
#include "net/loop.h"

enum { FETCH_MAX_BODY_BYTES = 128 * 1024 };

typedef struct Fetcher Fetcher;

typedef struct FetchRequest {
    const char *method, *url;
    Value headers; /* a map from names to one line each */
    const char *body;
    int timeout_ms;
    size_t max_body_bytes; /* of the answer: by default FETCH_MAX_BODY_BYTES */
    bool http1;            /* never HTTP/2, which has no Upgrade header */
} FetchRequest;

typedef struct FetchResponse {
    int status;        /* 0 when there was no whole answer */
    const char *error; /* says why not */
    bool too_large;
    bool unsent; /* none of the request left this machine */

    Value body;    /* bytes */
    Value headers; /* by their names in lower case */
    int64_t retry_after_ms;
    int64_t date_ms; /* what the other machine's clock read, to the second, or 0 if it did not say */
} FetchResponse;

/* Called once, from the loop. `response` lasts for the call, and is NULL if the fetcher is being freed. */
typedef void (*FetchDone)(const FetchResponse *response, void *data);

Fetcher *fetcher_new(Loop *loop);
void fetcher_free(Fetcher *fetcher);
/* Copies the request. */
void fetch(Fetcher *fetcher, const FetchRequest *request, FetchDone done, void *data);
/* Blocks until the answer or the timeout, so it is for subcommands and never for a server. */
FetchResponse fetch_and_wait(Arena *arena, const FetchRequest *request);

/* The answer's body, or null if that is not JSON. */
Value fetch_json(Arena *arena, const FetchResponse *response);
/* What a service said, made fit to show an admin: one short line, less each word that quotes `secret`, whether whole,
 * in part or masked with stars. `secret` may be NULL. */
const char *fetch_quote(Arena *arena, const char *said, const char *secret);

/* A map of texts as an application/x-www-form-urlencoded body. */
const char *fetch_form(Arena *arena, Value fields);

/* Where a URL leads, by the parser that fetch uses: "host" in lower case, or "host:port" if that is not the
 * scheme's own. Fails unless it is http or https. */
Status fetch_destination(Arena *arena, const char *url, const char **destination);
