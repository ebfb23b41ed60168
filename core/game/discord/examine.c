#include "game/discord/examine.h"

#include "game/discord/posts.h"
#include "game/discord/troubles.h"
#include "game/discord/wire.h"
#include "kernel/subcommand/doctor.h"

#define SUBJECT "Discord"
#define TEST_POST "gristmill doctor: OK"

/* Discord allows one address 50 requests a second, and the server may be posting too. */
enum { MAX_TRIED = 20 };

static const char *advice_for(const char *cause)
{
    return text_equal(cause, "other") ? "Its owner should connect another webhook."
                                      : "Its owner should connect it again, with ?thread_id= and an open thread's id.";
}

/* A channel is its owner's to mend, so its trouble is a warning. Returns false if no more are worth trying. */
static bool examine_channel(Doctor *doctor, const char *channel, const char *path)
{
    Arena *arena = doctor->arena;
    Value trouble = V_NULL;
    FetchRequest request = wire_request(arena, value_text(version_config(doctor->version, "discord"), "url"), path,
                                        doctor->may_post ? TEST_POST : NULL);
    request.timeout_ms = doctor->timeout_ms;
    FetchResponse response = doctor_fetch(doctor, request);
    PostAnswer answer = wire_read(arena, path, &response);
    if (answer.verdict == POST_UNAVAILABLE || answer.verdict == POST_BLOCKED) {
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, arena_format(arena, "it cannot be reached: %s", answer.reason),
                      "Check discord.url and this machine's way out. Cloudflare blocks some hosts' addresses: ask for "
                      "another, or point discord.url at a proxy.");
        return false;
    }
    /* That a webhook exists does not show that its channel takes posts. */
    if (answer.verdict == POST_DONE && !doctor->may_post && !troubles_find(doctor->store, channel, &trouble).error &&
        trouble.type != VALUE_NULL)
        answer =
            (PostAnswer){POST_REFUSED, .cause = value_text(trouble, "cause"), .reason = value_text(trouble, "reason")};
    if (answer.verdict == POST_DONE)
        doctor_report(doctor, FINDING_FINE, SUBJECT,
                      arena_format(arena, doctor->may_post ? "%s took a post" : "the webhook of %s exists", channel),
                      NULL);
    else
        doctor_report(doctor, FINDING_WARNING, SUBJECT, arena_format(arena, "%s: %s", channel, answer.reason),
                      answer.verdict == POST_TOO_FAST ? "Try again in a minute." : advice_for(answer.cause));
    return answer.verdict != POST_TOO_FAST;
}

/* Backwards, so that the admins' own channel, "enchant", comes before the colonies'. */
void discord_examine(Doctor *doctor)
{
    Scan scan = {.table = &DISCORD_WEBHOOKS, .reverse = true};
    for (int tried = 0; doctor->store && scan_next(doctor->store, &scan); tried++) {
        if (tried == MAX_TRIED)
            doctor_report(doctor, FINDING_FINE, SUBJECT, "the other webhooks were not tried", NULL);
        if (tried == MAX_TRIED || !examine_channel(doctor, scan.key, scan.value.text))
            return;
    }
    if (scan.status.error)
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, scan.status.error->message, NULL);
}
