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
} FetchRequest;

typedef struct FetchResponse {
    int status;        /* 0 when there was no whole answer */
    const char *error; /* says why not */
    bool too_large;
    bool unsent; /* none of the request left this machine */

    Value body;    /* bytes */
    Value headers; /* by their names in lower case */
    int64_t retry_after_ms;
} FetchResponse;

/* Called once, from the loop. `response` lasts for the call, and is NULL if the fetcher is being freed. */
typedef void (*FetchDone)(const FetchResponse *response, void *data);

Fetcher *fetcher_new(Loop *loop);
void fetcher_free(Fetcher *fetcher);
/* Copies the request. */
void fetch(Fetcher *fetcher, const FetchRequest *request, FetchDone done, void *data);

/* A map of texts as an application/x-www-form-urlencoded body. */
const char *fetch_form(Arena *arena, Value fields);

/* Where a URL leads, by the parser that fetch uses: "host" in lower case, or "host:port" if that is not the
 * scheme's own. Fails unless it is http or https. */
Status fetch_destination(Arena *arena, const char *url, const char **destination);
