#include "net/bucket.h"

#include "base/clock.h"
#include "base/text.h"
#include "net/fetch.h"

#include <curl/curl.h>
#include <libxml/parser.h>
#include <sodium.h>

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-/"

/* S3 refuses a signature that is dated more than 15 minutes from its own clock. */
#define MAX_SKEW_MS (15 * MINUTE_MS)

enum { MAX_ATTEMPTS = 3, MAX_PAGES = 10000 };

typedef struct Place {
    const char *root;   /* the URL of the bucket itself */
    const char *folder; /* empty, or ends in a slash */
    const char *region;
} Place;

struct Bucket {
    Arena arena;
    Place place;
    CURL *easy;
    const char *key_id, *secret, *token;
    int patience_ms;
    const atomic_bool *cancelled;
};

typedef struct Answer {
    long status;
    Buffer body;
    int64_t date_ms;
} Answer;

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Amazon, Backblaze and others have it in the host's name, as in s3.eu-central-1.amazonaws.com. */
static const char *region_of(Arena *arena, const char *host)
{
    if (variable("AWS_REGION"))
        return arena_text(arena, variable("AWS_REGION"));
    const char *named = strstr(arena_format(arena, ".%s", host), ".s3.");
    const char *region = named ? arena_copy(arena, named + 4, strcspn(named + 4, ".")) : "";
    /* In s3.my-site.org, that label is no region. */
    bool has_domain_after = *region && strchr(named + 4, '.') != strrchr(named, '.');
    return has_domain_after && strchr(region, '-') ? region : "us-east-1";
}

static Status read_url(Arena *arena, const char *url, Place *place)
{
    const char *host, *after_scheme = strstr(url, "://");
    if (!after_scheme || fetch_destination(arena, url, &host).error)
        return refusal(arena, "bad_url", "a bucket's address is like https://s3.REGION.amazonaws.com/BUCKET/FOLDER");
    const char *path = strchrnul(after_scheme + 3, '/');
    if (path[strspn(path, NAME_CHARACTERS)] || strstr(path, "//") || strstr(path, "/."))
        return refusal(arena, "bad_url", "a bucket and its folders are named with letters, digits, _ . and -");
    if (!strstr(host, ".s3.")) {
        if (strlen(path) < 2)
            return refusal(arena, "bad_url", "the address names no bucket: add /BUCKET");
        path = strchrnul(path + 1, '/');
    }
    const char *folder = path + (*path == '/');
    *place = (Place){.root = arena_copy(arena, url, (size_t)(path - url)),
                     .folder = arena_format(arena, "%s%s", folder, !*folder || text_ends(folder, "/") ? "" : "/"),
                     .region = region_of(arena, host)};
    return OK;
}

Status bucket_check_url(Arena *arena, const char *url)
{
    return read_url(arena, url, &(Place){0});
}

Status bucket_open(Arena *arena, const char *url, int patience_ms, const atomic_bool *cancelled, Bucket **bucket)
{
    const char *key_id = variable("AWS_ACCESS_KEY_ID"), *secret = variable("AWS_SECRET_ACCESS_KEY"),
               *token = variable("AWS_SESSION_TOKEN");
    TRY(bucket_check_url(arena, url));
    if (!key_id || !secret || !text_is_line(key_id) || (token && !text_is_line(token)))
        return refusal(arena, "no_credentials", "the bucket needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    ASSERT(curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
    xmlInitParser();
    Bucket *opened = *bucket = NEW(Bucket);
    *opened = (Bucket){.easy = curl_easy_init(),
                       .key_id = key_id,
                       .secret = secret,
                       .token = token,
                       .patience_ms = patience_ms,
                       .cancelled = cancelled};
    ASSERT(opened->easy);
    MUST(read_url(&opened->arena, url, &opened->place));
    return OK;
}

void bucket_close(Bucket *bucket)
{
    if (!bucket)
        return;
    curl_easy_cleanup(bucket->easy);
    curl_global_cleanup();
    arena_free(&bucket->arena);
    free(bucket);
}

static size_t receive(char *bytes, size_t size, size_t count, void *data)
{
    Buffer *body = data;
    if (body->size + count > BUCKET_MAX_OBJECT_BYTES)
        return 0;
    buffer_append(body, bytes, count);
    return count;
}

static int is_cancelled(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent)
{
    const Bucket *bucket = data;
    return bucket->cancelled && *bucket->cancelled;
}

/* S3 requires the body's hash as a header, which not every libcurl adds. */
static struct curl_slist *headers_for(Arena *arena, const Bucket *bucket, Value body)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    char hex[2 * sizeof hash + 1];
    crypto_hash_sha256(hash, (const void *)(body.count ? body.text : ""), body.count);
    sodium_bin2hex(hex, sizeof hex, hash, sizeof hash);
    struct curl_slist *headers = curl_slist_append(NULL, arena_format(arena, "x-amz-content-sha256: %s", hex));
    if (body.type != VALUE_NULL)
        headers = curl_slist_append(headers, "Content-Type: application/octet-stream");
    if (bucket->token)
        headers = curl_slist_append(headers, arena_format(arena, "x-amz-security-token: %s", bucket->token));
    return headers;
}

static CURLcode perform(Arena *arena, Bucket *bucket, const char *method, const char *url, Value body, Answer *answer)
{
    CURL *easy = bucket->easy;
    struct curl_slist *headers = headers_for(arena, bucket, body);
    *answer = (Answer){.body = {arena}};
    curl_easy_reset(easy);
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(easy, CURLOPT_AWS_SIGV4, arena_format(arena, "aws:amz:%s:s3", bucket->place.region));
    curl_easy_setopt(easy, CURLOPT_USERNAME, bucket->key_id);
    curl_easy_setopt(easy, CURLOPT_PASSWORD, bucket->secret);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "Gristmill");
    if (body.type != VALUE_NULL) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)body.count);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, body.text);
    }
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)bucket->patience_ms);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)MAX(1, bucket->patience_ms / 1000));
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(easy, CURLOPT_XFERINFODATA, bucket);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &answer->body);
    CURLcode result = curl_easy_perform(easy);
    curl_slist_free_all(headers);
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &answer->status);
    struct curl_header *date;
    if (curl_easy_header(easy, "Date", 0, CURLH_HEADER, -1, &date) == CURLHE_OK)
        answer->date_ms = MAX(0, (int64_t)curl_getdate(date->value, NULL)) * SECOND_MS;
    return result;
}

static xmlDoc *parse(const Answer *answer)
{
    return xmlReadMemory(buffer_text(&answer->body), (int)answer->body.size, NULL, NULL,
                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

static bool is_named(const xmlNode *node, const char *name)
{
    return node && node->type == XML_ELEMENT_NODE && text_equal((const char *)node->name, name);
}

/* NULL if it has no such child. */
static const char *child_text(Arena *arena, const xmlNode *parent, const char *name)
{
    for (const xmlNode *child = parent ? parent->children : NULL; child; child = child->next)
        if (is_named(child, name))
            return child->children && child->children->content
                       ? arena_text(arena, (const char *)child->children->content)
                       : "";
    return NULL;
}

static Status explain(Arena *arena, const Bucket *bucket, const Answer *answer)
{
    xmlDoc *document = parse(answer);
    const xmlNode *root = xmlDocGetRootElement(document);
    const char *code = child_text(arena, root, "Code"), *message = child_text(arena, root, "Message"),
               *region = child_text(arena, root, "Region");
    xmlFreeDoc(document);
    Buffer said = {arena};
    buffer_format(&said, "%s %s", code ? code : "", message ? message : "");
    const char *quoted = fetch_quote(arena, buffer_text(&said), bucket->secret);
    int64_t skew_ms = answer->date_ms ? system_clock_ms() - answer->date_ms : 0;
    const char *advice = "";
    if (llabs(skew_ms) > MAX_SKEW_MS)
        advice = arena_format(arena, "; this machine's clock is %s %s the bucket's, so set it",
                              duration_round(arena, skew_ms), skew_ms > 0 ? "ahead of" : "behind");
    else if (region && text_is_name(region))
        advice = arena_format(arena, "; set AWS_REGION to %s", region);
    return fail(arena, text_equal(code, "NoSuchKey") ? "no_object" : "bucket", "the bucket answered %ld%s%s%s",
                answer->status, code ? ": " : "", code ? quoted : "", advice);
}

/* Every request here can be repeated safely, and S3 asks for that after a fault of its own. */
static Status request(Arena *arena, Bucket *bucket, const char *method, const char *url, Value body, Answer *answer)
{
    CURLcode result = CURLE_OK;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        if (attempt)
            nanosleep(&(struct timespec){.tv_nsec = attempt * 100000000L}, NULL);
        result = perform(arena, bucket, method, url, body, answer);
        bool was_cut = result == CURLE_PARTIAL_FILE || result == CURLE_RECV_ERROR || result == CURLE_SEND_ERROR ||
                       result == CURLE_GOT_NOTHING;
        if (result ? !was_cut : answer->status < 500 && answer->status != 429)
            break;
    }
    if (result)
        return fail(arena, "bucket", "the bucket cannot be reached: %s", curl_easy_strerror(result));
    return answer->status / 100 == 2 ? OK : explain(arena, bucket, answer);
}

static const char *url_of(Arena *arena, const Bucket *bucket, const char *name)
{
    ASSERT(!name[strspn(name, NAME_CHARACTERS)]);
    return arena_format(arena, "%s/%s%s", bucket->place.root, bucket->place.folder, name);
}

Status bucket_put(Arena *arena, Bucket *bucket, const char *name, Value bytes)
{
    return request(arena, bucket, "PUT", url_of(arena, bucket, name), bytes, &(Answer){0});
}

Status bucket_get(Arena *arena, Bucket *bucket, const char *name, Value *bytes)
{
    Answer answer;
    TRY(request(arena, bucket, "GET", url_of(arena, bucket, name), V_NULL, &answer));
    *bytes = v_bytes(buffer_text(&answer.body), answer.body.size);
    return OK;
}

Status bucket_delete(Arena *arena, Bucket *bucket, const char *name)
{
    Status status = request(arena, bucket, "DELETE", url_of(arena, bucket, name), V_NULL, &(Answer){0});
    return status_is(status, "no_object") ? OK : status;
}

/* Gives the token of the next page, or NULL after the last. Even an answer of 200 may hold something else. */
static Status read_page(Arena *arena, const Answer *answer, const char *prefix, Value *names, const char **token)
{
    xmlDoc *document = parse(answer);
    const xmlNode *root = xmlDocGetRootElement(document);
    bool is_list = is_named(root, "ListBucketResult"),
         more = text_equal(child_text(arena, root, "IsTruncated"), "true");
    for (const xmlNode *entry = is_list ? root->children : NULL; entry; entry = entry->next) {
        const char *name = is_named(entry, "Contents")         ? child_text(arena, entry, "Key")
                           : is_named(entry, "CommonPrefixes") ? child_text(arena, entry, "Prefix")
                                                               : NULL;
        if (name && text_starts(name, prefix) && !name[strspn(name, NAME_CHARACTERS)])
            value_push(arena, names, v_text(name + strlen(prefix)));
    }
    *token = more ? child_text(arena, root, "NextContinuationToken") : NULL;
    xmlFreeDoc(document);
    return is_list && (!more || *token) ? OK : fail(arena, "bucket", "the bucket's answer is not a list of objects");
}

Status bucket_list(Arena *arena, Bucket *bucket, const char *folder, Value *names)
{
    const char *prefix = arena_format(arena, "%s%s", bucket->place.folder, folder), *token = NULL;
    *names = V_EMPTY_LIST;
    for (int page = 0; page < MAX_PAGES; page++) {
        /* Debian 12's libcurl signs the query as it is given, so it must be sorted and escaped already. */
        Value query = V_EMPTY_MAP;
        Answer answer;
        if (token)
            value_add(arena, &query, "continuation-token", v_text(token));
        value_add_all(arena, &query, V_MAP({"delimiter", v_text("/")}, {"list-type", v_text("2")}));
        if (*prefix)
            value_add(arena, &query, "prefix", v_text(prefix));
        TRY(request(arena, bucket, "GET", arena_format(arena, "%s/?%s", bucket->place.root, fetch_form(arena, query)),
                    V_NULL, &answer));
        TRY(read_page(arena, &answer, prefix, names, &token));
        if (!token)
            return OK;
    }
    return fail(arena, "bucket", "the bucket's list of objects has over %d pages", MAX_PAGES);
}
