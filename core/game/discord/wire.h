/* Discord's webhook API: addresses, requests, and what an answer means. No store, clock or network.
 *
 * A webhook is kept as its path: "id/token", followed by "?thread_id=N" if it posts in a thread. */
#pragma once

#include "net/fetch.h"

typedef enum PostVerdict {
    POST_DONE,
    POST_TOO_FAST,
    POST_UNAVAILABLE,     /* no answer, or a 5xx */
    POST_BLOCKED,         /* something in front of Discord refuses this server, whichever webhook it uses */
    POST_WEBHOOK_GONE,    /* for good */
    POST_CHANNEL_REFUSES, /* every post, until the webhook's owner does something */
    POST_REFUSED,         /* this one alone */
} PostVerdict;

typedef struct PostAnswer {
    PostVerdict verdict;
    const char *cause;  /* one of WIRE_CAUSES */
    const char *reason; /* with Discord's own words, and nothing of the webhook's address */
    int64_t wait_ms;    /* before this webhook is used again */
    bool all_wait;      /* that goes for every webhook */
} PostAnswer;

extern const char *const WIRE_CAUSES[];

/* Gives the path in an address that a person has pasted, or NULL if it is not one of Discord's webhooks. */
const char *wire_parse_webhook(Arena *arena, const char *url);
/* "id/token". */
const char *wire_without_thread(Arena *arena, const char *path);
/* Posts `content`. With NULL it only asks whether the webhook exists. */
FetchRequest wire_request(Arena *arena, const char *base_url, const char *path, const char *content);
PostAnswer wire_read(Arena *arena, const char *path, const FetchResponse *response);
