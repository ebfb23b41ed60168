#include "net/fetch.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"

#include <ctype.h>
#include <curl/curl.h>
#include <event2/event.h>
#include <sys/queue.h>

enum { MAX_QUOTED_LENGTH = 400, TELLING_PART_BYTES = 8 };

typedef struct Transfer {
    Arena arena;
    CURL *easy;
    struct curl_slist *headers;
    Buffer body;
    size_t max_body_bytes;
    bool too_large;
    FetchDone done;
    void *data;
    LIST_ENTRY(Transfer) link;
} Transfer;

struct Fetcher {
    Loop *loop;
    CURLM *multi;
    Trigger *timeout;
    LIST_HEAD(, Transfer) transfers;
};

static void finish(Fetcher *fetcher, Transfer *transfer, const FetchResponse *response)
{
    LIST_REMOVE(transfer, link);
    curl_multi_remove_handle(fetcher->multi, transfer->easy);
    transfer->done(response, transfer->data);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    arena_free(&transfer->arena);
    free(transfer);
}

static Value headers_of(Transfer *transfer)
{
    Value headers = V_EMPTY_MAP;
    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(transfer->easy, CURLH_HEADER, -1, header));) {
        char *name = arena_text(&transfer->arena, header->name);
        for (char *letter = name; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        value_add(&transfer->arena, &headers, text_repair(name),
                  v_text(text_repair(arena_text(&transfer->arena, header->value))));
    }
    return headers;
}

static FetchResponse response_of(Transfer *transfer, CURLcode result)
{
    if (transfer->too_large)
        return (FetchResponse){.error = arena_format(&transfer->arena, "the answer is larger than %zu KiB",
                                                     transfer->max_body_bytes / 1024),
                               .too_large = true};
    long status = 0, sent_bytes = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_REQUEST_SIZE, &sent_bytes);
    if (result != CURLE_OK)
        return (FetchResponse){.error = curl_easy_strerror(result), .unsent = !sent_bytes};
    curl_off_t retry_after = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &retry_after);
    Value headers = headers_of(transfer);
    const char *date = value_text(headers, "date");
    time_t date_seconds = date ? curl_getdate(date, NULL) : 0;
    return (FetchResponse){.status = (int)status,
                           .body = v_bytes(buffer_text(&transfer->body), transfer->body.size),
                           .headers = headers,
                           .retry_after_ms = MAX(MIN(retry_after, 3600), 0) * SECOND_MS,
                           .date_ms = MAX(date_seconds, 0) * SECOND_MS};
}

static void act(Fetcher *fetcher, curl_socket_t fd, int readiness)
{
    int left;
    curl_multi_socket_action(fetcher->multi, fd, readiness, &left);
    for (const CURLMsg *message; (message = curl_multi_info_read(fetcher->multi, &left));) {
        char *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        FetchResponse response = response_of((Transfer *)transfer, message->data.result);
        finish(fetcher, (Transfer *)transfer, &response);
    }
}

static void socket_ready(evutil_socket_t fd, short what, void *fetcher)
{
    act(fetcher, fd, (what & EV_READ ? CURL_CSELECT_IN : 0) | (what & EV_WRITE ? CURL_CSELECT_OUT : 0));
}

static void timed_out(void *fetcher)
{
    act(fetcher, CURL_SOCKET_TIMEOUT, 0);
}

static int watch_socket(CURL *easy, curl_socket_t fd, int wanted, void *data, void *old_event)
{
    Fetcher *fetcher = data;
    if (old_event)
        event_free(old_event);
    if (wanted == CURL_POLL_REMOVE)
        return 0;
    int what = EV_PERSIST | (wanted & CURL_POLL_IN ? EV_READ : 0) | (wanted & CURL_POLL_OUT ? EV_WRITE : 0);
    struct event *event = event_new(fetcher->loop, fd, (short)what, socket_ready, fetcher);
    ASSERT(event);
    event_add(event, NULL);
    curl_multi_assign(fetcher->multi, fd, event);
    return 0;
}

static int set_timeout(CURLM *multi, long delay_ms, void *data)
{
    const Fetcher *fetcher = data;
    if (delay_ms >= 0)
        trigger_set(fetcher->timeout, delay_ms);
    return 0;
}

Fetcher *fetcher_new(Loop *loop)
{
    Fetcher *fetcher = NEW(Fetcher);
    ASSERT(curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
    *fetcher = (Fetcher){loop, curl_multi_init(), trigger_timer(loop, timed_out, fetcher)};
    ASSERT(fetcher->multi);
    curl_multi_setopt(fetcher->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(fetcher->multi, CURLMOPT_SOCKETDATA, fetcher);
    curl_multi_setopt(fetcher->multi, CURLMOPT_TIMERFUNCTION, set_timeout);
    curl_multi_setopt(fetcher->multi, CURLMOPT_TIMERDATA, fetcher);
    return fetcher;
}

void fetcher_free(Fetcher *fetcher)
{
    if (!fetcher)
        return;
    for (Transfer *transfer = LIST_FIRST(&fetcher->transfers), *next; transfer; transfer = next) {
        next = LIST_NEXT(transfer, link);
        finish(fetcher, transfer, NULL);
    }
    curl_multi_cleanup(fetcher->multi);
    curl_global_cleanup();
    trigger_free(fetcher->timeout);
    free(fetcher);
}

static size_t receive(char *bytes, size_t one, size_t size, void *data)
{
    Transfer *transfer = data;
    transfer->too_large = transfer->body.size + size > transfer->max_body_bytes;
    if (transfer->too_large)
        return 0;
    buffer_append(&transfer->body, bytes, size);
    return size;
}

void fetch(Fetcher *fetcher, const FetchRequest *request, FetchDone done, void *data)
{
    Transfer *transfer = NEW(Transfer);
    CURL *easy = curl_easy_init();
    ASSERT(easy);
    *transfer = (Transfer){.easy = easy, .body = {&transfer->arena}, .done = done, .data = data};
    transfer->max_body_bytes = request->max_body_bytes ? request->max_body_bytes : FETCH_MAX_BODY_BYTES;
    EACH_ENTRY (header, request->headers)
        transfer->headers = curl_slist_append(
            transfer->headers, arena_format(&transfer->arena, "%s: %s", header->key, header->value.text));
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "Gristmill");
    if (request->body)
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
    if (request->http1)
        curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise a timeout would wait, on the loop, for a name lookup that is stuck. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    LIST_INSERT_HEAD(&fetcher->transfers, transfer, link);
    ASSERT(curl_multi_add_handle(fetcher->multi, easy) == CURLM_OK);
}

typedef struct Awaited {
    Arena *arena;
    FetchResponse response;
    bool done;
} Awaited;

static void keep_response(const FetchResponse *response, void *data)
{
    Awaited *awaited = data;
    awaited->done = true;
    awaited->response = *response;
    awaited->response.error = response->error ? arena_text(awaited->arena, response->error) : NULL;
    awaited->response.body = value_copy(awaited->arena, response->body);
    awaited->response.headers = value_copy(awaited->arena, response->headers);
}

FetchResponse fetch_and_wait(Arena *arena, const FetchRequest *request)
{
    Awaited awaited = {.arena = arena};
    Loop *loop = loop_new();
    Fetcher *fetcher = fetcher_new(loop);
    fetch(fetcher, request, keep_response, &awaited);
    while (!awaited.done)
        loop_run_once(loop);
    fetcher_free(fetcher);
    loop_free(loop);
    return awaited.response;
}

Value fetch_json(Arena *arena, const FetchResponse *response)
{
    Value body;
    if (!response->status ||
        json_decode(arena, response->body.text, response->body.count, VALUE_MAX_DEPTH, &body).error)
        return V_NULL;
    return body;
}

static bool quotes_secret(const char *word, const char *secret)
{
    size_t size = strlen(secret), part_size = MIN(size, TELLING_PART_BYTES);
    for (size_t start = 0; start + part_size <= size; start++) {
        char part[TELLING_PART_BYTES + 1] = "";
        memcpy(part, secret + start, part_size);
        if (strstr(word, part))
            return true;
    }
    return strstr(word, "***");
}

const char *fetch_quote(Arena *arena, const char *said, const char *secret)
{
    static const char SPACES[] = " \t\r\n";
    Buffer line = {arena};
    for (said += strspn(said, SPACES); *said && line.size <= 4 * (size_t)MAX_QUOTED_LENGTH;
         said += strspn(said, SPACES)) {
        char *word = text_repair(arena_copy(arena, said, strcspn(said, SPACES)));
        said += strlen(word);
        bool is_hidden = !text_is_line(word) || (secret && *secret && quotes_secret(word, secret));
        buffer_format(&line, "%s%s", line.size ? " " : "", is_hidden ? "[hidden]" : word);
    }
    return text_shorten(arena, buffer_text(&line), MAX_QUOTED_LENGTH);
}

const char *fetch_form(Arena *arena, Value fields)
{
    Buffer form = {arena};
    EACH_ENTRY (field, fields) {
        char *name = curl_easy_escape(NULL, field->key, 0), *text = curl_easy_escape(NULL, field->value.text, 0);
        ASSERT(name && text);
        buffer_format(&form, "%s%s=%s", form.size ? "&" : "", name, text);
        curl_free(name);
        curl_free(text);
    }
    return buffer_text(&form);
}

static char *url_part(Arena *arena, CURLU *url, CURLUPart which)
{
    char *part = NULL;
    curl_url_get(url, which, &part, CURLU_NO_DEFAULT_PORT);
    char *copy = part ? arena_text(arena, part) : NULL;
    curl_free(part);
    return copy;
}

Status fetch_destination(Arena *arena, const char *url, const char **destination)
{
    CURLU *parsed = curl_url();
    CURLUcode result = curl_url_set(parsed, CURLUPART_URL, url, CURLU_DISALLOW_USER);
    const char *scheme = url_part(arena, parsed, CURLUPART_SCHEME), *port = url_part(arena, parsed, CURLUPART_PORT);
    char *host = url_part(arena, parsed, CURLUPART_HOST);
    curl_url_cleanup(parsed);
    if (result)
        return fail(arena, "bad_url", "the URL cannot be used: %s", curl_url_strerror(result));
    if (!host || !(text_equal(scheme, "http") || text_equal(scheme, "https")))
        return fail(arena, "bad_url", "the URL must start with https:// or http://");
    for (char *at = host; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    *destination = port ? arena_format(arena, "%s:%s", host, port) : host;
    return OK;
}
