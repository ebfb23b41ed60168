#include "base/json.h"
#include "base/log.h"
#include "cli/copies.h"
#include "cli/server.h"
#include "cli/subcommands.h"

#include <stdio.h>
#include <sys/resource.h>

/* Each player takes one, and the usual soft limit is about a thousand. */
static void allow_more_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static Status run(Invocation *invocation, Host *host)
{
    Arena *arena = invocation->arena;
    const char *address = value_text(invocation->options, "listen");
    int port;
    log_info("reading %s/ and %s/; the store is in %s/", invocation->setup.config, invocation->setup.scripts,
             invocation->setup.data);
    TRY(host_open(arena, host, &invocation->setup, 0));
    copies_note(host, ".");
    TRY(server_listen(arena, host, address, &port));
    const char *url = arena_format(arena, "http://%.*s:%d", (int)(strrchr(address, ':') - address), address, port);
    if (invocation->json)
        puts(json_encode(arena, V_MAP({"url", v_text(url)})).text);
    else
        printf("Gristmill is running at %s\n", url);
    fflush(stdout);
    server_run(host);
    return OK;
}

static Status serve(Invocation *invocation)
{
    Host host;
    allow_more_files();
    if (text_equal(value_text(invocation->options, "log"), "json"))
        log_as_json();
    invocation->setup.dev = value_bool(invocation->options, "dev");
    Status status = status_copy(invocation->arena, run(invocation, &host));
    invocation->found_problem = !host_close(&host);
    return status;
}

const Subcommand SERVE = {
    .name = "serve",
    .doc = "Runs the game, until SIGINT or SIGTERM.",
    .run = serve,
    .options = FIELDS(
        {"listen", SCHEMA_LINE, "Port 0 picks a free one.", DEFAULT_TEXT("127.0.0.1:7777"), .type_name = "HOST:PORT"},
        {"log", SCHEMA_CHOICE, "text, or json for one object on each line.", .choices = NAMES("text", "json"),
         DEFAULT_TEXT("text"), .type_name = "FORMAT"},
        {"dev", SCHEMA_BOOL,
         "Allows clock.advance. Admins and this machine's own connections get script errors and a free shop, and the "
         "latter no limits for their address.",
         .optional = true})};
