#include "cli/mods/reach.h"

#include "base/compose.h"
#include "kernel/version/mod_files.h"
#include "kernel/version/overrides.h"
#include "net/fetch.h"
#include "script/tokens.h"

#define UNKNOWN_HOST "an address that it works out as it runs"

typedef struct Reach {
    Arena *arena;
    const Mod *mod;
    Value hosts, admin, mints, takes, hooks, overrides;
    bool uses_http;
} Reach;

static void note(Reach *reach, Value *list, const char *text)
{
    if (text_is_line(text) && !value_lists(*list, text))
        value_push(reach->arena, list, v_text(text_shorten(reach->arena, text, 200)));
}

/* A word as it is, and a string without its quotes or brackets. */
static const char *token_text(Arena *arena, const char *at)
{
    size_t size = (size_t)(token_end(at) - at), edge = 0;
    if (size > 1 && strchr("\"'[", *at))
        edge = *at == '[' ? 2 + strspn(at + 1, "=") : 1;
    return text_repair(arena_copy(arena, at + edge, size >= 2 * edge ? size - 2 * edge : 0));
}

static bool is_method(const Reach *reach, const char *name)
{
    MAP_EACH (function, version_all(reach->mod->version, "function"))
        if (strchr(function->key, ':') && text_equal(strchr(function->key, ':') + 1, name))
            return true;
    return false;
}

/* `at` is the token after a dot, a colon or a bracket. The API's names say what they do: see docs/modding.md. */
static void note_member(Reach *reach, const char *at)
{
    const char *name = token_text(reach->arena, at), *next = token_next(at);
    bool mints = text_starts(name, "give") || text_equal(name, "mail");
    bool takes = text_equal(name, "spend") || text_equal(name, "pay") || text_starts(name, "pass_") ||
                 (text_starts(name, "take_") && !text_ends(name, "_at"));
    if ((mints || takes) && is_method(reach, name))
        note(reach, mints ? &reach->mints : &reach->takes, name);
    reach->uses_http |= text_equal(name, "http");
    if (!text_equal(name, "query"))
        return;
    next = *next == '(' ? token_next(next) : next;
    note(reach, &reach->admin,
         *next && strchr("\"'", *next)
             ? arena_format(reach->arena, "reads %s for staff who use it", token_text(reach->arena, next))
             : "reads admin commands for staff who use it");
}

static void note_address(Reach *reach, const char *text)
{
    const char *destination;
    if ((text_starts(text, "https://") || text_starts(text, "http://")) &&
        !fetch_destination(reach->arena, text, &destination).error)
        note(reach, &reach->hosts, destination);
}

static void read_source(Reach *reach, const char *source)
{
    for (const char *at = token_skip_blanks(source); *at; at = token_next(at)) {
        if (strchr(".:[", *at) && token_end(at) == at + 1 && *token_next(at))
            note_member(reach, token_next(at));
        else if (strchr("\"'[", *at))
            note_address(reach, token_text(reach->arena, at));
    }
}

static void read_definitions(Reach *reach)
{
    const Version *version = reach->mod->version;
    EACH_DEFINITION (command, version, "command") {
        const char *role = ((const Command *)command->spec)->role;
        if (command->mod == reach->mod && role)
            note(reach, &reach->admin, arena_format(reach->arena, "adds %s for the role %s", command->name, role));
    }
    EACH_DEFINITION (hook, version, "hook") {
        const Definition *command = version_find(version, "command", hook->name);
        if (hook->mod != reach->mod || !command || command->mod == reach->mod)
            continue;
        note(reach, &reach->hooks, hook->name);
        if (((const Command *)command->spec)->role)
            note(reach, &reach->admin, arena_format(reach->arena, "sees and can forbid %s", hook->name));
    }
    EACH_DEFINITION (override, version, OVERRIDE)
        if (override->mod == reach->mod)
            note(reach, &reach->overrides, override->name);
    EACH_DEFINITION (change, version, SCREEN_CHANGE)
        if (change->mod == reach->mod)
            note(reach, &reach->overrides, arena_format(reach->arena, "screen %s", change->name));
    if (value_lists(reach->mod->uses, "console"))
        note(reach, &reach->admin, "can add to the console");
}

Value reach_of(Arena *arena, const Mod *mod)
{
    Reach reach = {.arena = arena, .mod = mod};
    reach.hosts = reach.admin = reach.mints = reach.takes = reach.hooks = reach.overrides = V_EMPTY_LIST;
    EACH_ITEM (path, mod_list_files(arena, mod, "", ".lua"))
        if (!text_equal(path->text, "mod.lua"))
            read_source(&reach, mod_file(arena, mod, path->text).text);
    read_definitions(&reach);
    if (reach.uses_http && !reach.hosts.count)
        note(&reach, &reach.hosts, UNKNOWN_HOST);
    return value_copy(arena, V_MAP({"http_hosts", reach.uses_http ? reach.hosts : V_EMPTY_LIST}, {"admin", reach.admin},
                                   {"mints", reach.mints}, {"takes", reach.takes}, {"hooks", reach.hooks},
                                   {"overrides", reach.overrides}));
}

void reach_describe(Buffer *out, const Version *version, Value reach)
{
    static const char *const HEADINGS[][2] = {
        {"http_hosts", "HTTP hosts"},      {"admin", "Admin powers"}, {"mints", "Mints, with"},
        {"takes", "Takes or moves, with"}, {"hooks", "Can forbid"},   {"overrides", "Overrides"},
    };
    buffer_format(out, "What it reaches, as far as its source shows:\n");
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        Value list = value_get(reach, HEADINGS[i][0]);
        buffer_format(out, "  %-21s %s\n", HEADINGS[i][1], list.count ? text_join(out->arena, list, ", ") : "none");
    }
    Value allowed = value_get(version_config(version, "scripts"), "http_hosts");
    EACH_ITEM (host, value_get(reach, "http_hosts"))
        if (!value_lists(allowed, host->text))
            buffer_format(out, "It cannot call %s until you add that to http_hosts in config/scripts.lua.\n",
                          host->text);
}
