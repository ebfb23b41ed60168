#include "features/looks/looks.h"

#include "base/json.h"
#include "features/looks/themes.h"
#include "kernel/version/config.h"
#include "session/accounts.h"
#include "session/session.h"

enum { MAX_RANK = 10 };

#define SECRET "secret look"
#define RESTYLED "overriding look"

#define TRIPLE(limit) .min = 3, .max = 3, .of = OF(SCHEMA_NUMBER, .min = -(limit), .max = (limit))

const Schema LOOK_PART = {
    NULL, SCHEMA_RECORD, .type_name = "Part",
    .fields =
        FIELDS({"shape", SCHEMA_CHOICE, "A prism is a roof whose ridge runs along z.",
                .choices = NAMES("box", "sphere", "cylinder", "cone", "pyramid", "prism")},
               {"size", SCHEMA_LIST, "Width, height and depth, in tiles.", TRIPLE(64)}, {"color", SCHEMA_COLOR},
               {"accent", SCHEMA_BOOL, "It takes a Figure's accent in place of its colour, and glows with it.",
                .optional = true},
               {"rank", SCHEMA_INT, "Only a Figure of this rank or more has it.", 1, MAX_RANK, .optional = true},
               {"at", SCHEMA_LIST, "Its centre, from the middle of the footprint at ground level; y is up.", TRIPLE(64),
                .optional = true},
               {"turn", SCHEMA_LIST, "Degrees about x, y and z.", TRIPLE(720), .optional = true},
               {"spin", SCHEMA_NUMBER, "Degrees a second about z.", -3600, 3600, .optional = true},
               {"motion", SCHEMA_CHOICE,
                "Smoke that rises, a flame, a plant in the wind or a hammer. A building moves, and has its smoke and "
                "flames, only while it is at work.",
                .choices = NAMES("puff", "flicker", "sway", "beat"), .optional = true},
               {"pivot", SCHEMA_LIST, "What it moves about; by default its centre.", TRIPLE(64), .optional = true})};

const Schema FIGURE_FIELDS[] = {
    {"look", SCHEMA_NAME, "Such as `\"item.rod\"`."},
    {"accent", SCHEMA_COLOR, "Of its glow, and of the parts that ask for it.", .optional = true},
    {"rainbow", SCHEMA_BOOL, "The accent goes through every hue.", .optional = true},
    {"finish", SCHEMA_CHOICE, "Its surface.", .choices = NAMES("rustic", "polished", "chrome", "prismatic", "flawless"),
     .optional = true},
    {"glow", SCHEMA_NUMBER, NULL, 0, 1, .optional = true},
    {"rank", SCHEMA_INT, "Adds the parts up to this rank. A golem's is its rarity.", 1, MAX_RANK, .optional = true},
    {NULL},
};

const Schema APPEARANCE_FIELDS[] = {
    {"skin", SCHEMA_COLOR},
    {"hair", SCHEMA_COLOR},
    {"clothes", SCHEMA_COLOR},
    {"parts", SCHEMA_LIST, "Looks that are put on them, such as `\"hat.straw\"`.", 0, 4, .of = OF(SCHEMA_NAME),
     DEFAULT_EMPTY},
    {NULL},
};

/* A look is kept only to be sent. Null stays null. */
static Value encode_parts(Arena *arena, Value parts)
{
    return parts.type == VALUE_NULL ? V_NULL : json_ready(arena, parts);
}

static Status define_unless_configured(Call *call, const char *name, Value json)
{
    if (json.type == VALUE_NULL || value_has(version_config(call->version, "looks"), name))
        return OK;
    return version_define(call, "look", (Definition){name, .data = json});
}

/* Enough to tell whether a later definition gives it other parts. */
static Value fingerprint(Arena *arena, Value json)
{
    return v_text(json.type == VALUE_NULL ? "" : id_of(arena, json.text, json.count));
}

/* A mod that overrides a thing and gives it another look wins over whoever else draws it, loaded before or after. */
Status look_define(Call *call, const char *group, const char *id, Value parts)
{
    const char *name = arena_format(call->arena, "%s.%s", group, id);
    const Definition *earlier = version_find(call->version, "thing to draw", name);
    bool is_overridden = earlier && call->mod && (call->version->redefining || !earlier->mod);
    Value json = encode_parts(call->arena, parts), print = fingerprint(call->arena, json);
    bool is_restyled = is_overridden && parts.type != VALUE_NULL && !text_equal(print.text, earlier->last->data.text);
    version_append(call, "thing to draw", (Definition){name, .data = print});
    if (is_restyled)
        version_append(call, RESTYLED, (Definition){name, .data = json});
    return is_overridden ? OK : define_unless_configured(call, name, json);
}

/* An appearance or an item's icon may name any look of these groups, so nothing declares them. */
static bool is_undeclared(const char *look)
{
    for (const char *const *group = NAMES("hair.", "hat.", "face.", "kit.", "icon."); *group; group++)
        if (!strncmp(look, *group, strlen(*group)))
            return true;
    return false;
}

/* A look for something that is gone is harmless, so only a near miss is taken for a typo. */
static Status warn_of_typos(Call *call)
{
    EACH_ENTRY (look, call->args) {
        const char *hint = is_undeclared(look->key) || version_find(call->version, "thing to draw", look->key)
                               ? ""
                               : version_hint(call->arena, call->version, "thing to draw", look->key);
        if (*hint)
            version_warn(call->version, "%s: nothing has the look \"%s\"%s", config_where(call, "looks", look->key),
                         look->key, hint);
    }
    return OK;
}

static Status lua_look(Call *call)
{
    const char *name = arg_text(call, "name");
    if (!strchr(name, '.'))
        return mistake(call, "a look's name has a group and an id, such as \"hat.%s\"", name);
    Value json = encode_parts(call->arena, arg(call, "parts"));
    version_append(call, "thing to draw", (Definition){name, .data = fingerprint(call->arena, json)});
    return define_unless_configured(call, name, json);
}

/* player → a Map whose keys are the secret looks that they have been shown since they connected. */
static Map *revealed_of(const Host *host)
{
    return host_state(host, &LOOKS_SYSTEM);
}

static bool is_revealed(const Host *host, const char *player, const char *name)
{
    const Map *names = player ? map_get(revealed_of(host), player) : NULL;
    return names && map_get(names, name);
}

static void note_revealed(Host *host, const char *player, const char *name)
{
    if (!map_get(revealed_of(host), player))
        map_put(revealed_of(host), player, NEW(Map));
    Map *names = map_get(revealed_of(host), player);
    map_put(names, name, names);
}

static void free_names(void *names)
{
    if (names)
        map_free(names, NULL);
    free(names);
}

void look_make_secret(Call *call, const char *name)
{
    version_append(call, SECRET, (Definition){.name = name});
}

typedef struct Revelation {
    const char *player;
    Value names;
} Revelation;

static void find_secrets(Call *call, Value shown, Revelation *found)
{
    const char *name = value_text(shown, "look");
    if (name && version_find(call->version, SECRET, name) && !is_revealed(call->host, found->player, name) &&
        !value_lists(found->names, name))
        value_push(call->arena, &found->names, v_text(arena_text(call->arena, name)));
    EACH_ITEM (item, shown)
        find_secrets(call, *item, found);
    EACH_ENTRY (entry, shown)
        find_secrets(call, entry->value, found);
}

static void send_revelation(Call *call)
{
    const Revelation *revelation = call_data(call, Revelation);
    Session *session = session_of(call->host, revelation->player);
    if (!session)
        return;
    EACH_ITEM (name, revelation->names)
        note_revealed(call->host, revelation->player, name->text);
    session_send_event(session, "catalog.changed", V_EMPTY_MAP);
}

void looks_reveal(Call *call, const char *player, Value shown)
{
    Revelation found = {.player = player, .names = V_EMPTY_LIST};
    find_secrets(call, shown, &found);
    if (!found.names.count)
        return;
    Revelation *kept = ARENA_NEW(call->arena, Revelation);
    *kept = (Revelation){.player = arena_text(call->arena, player), .names = found.names};
    call_on_commit(call, send_revelation, CALL_DATA(Revelation, kept));
}

static Value parts_of(const Version *version, const char *name)
{
    const Definition *restyled = version_find(version, RESTYLED, name), *look = version_find(version, "look", name);
    if (restyled)
        return restyled->last->data;
    return look ? look->data : value_get(version_config(version, "looks"), name);
}

void looks_add_seen(Call *call, const char *name)
{
    Value looks = value_get(call->result, "looks"), parts = parts_of(call->version, name);
    if (!version_find(call->version, SECRET, name) || parts.type == VALUE_NULL || !session_of(call->host, call->player))
        return;
    note_revealed(call->host, call->player, name);
    value_set(call->arena, &looks, name, parts);
    value_set(call->arena, &call->result, "looks", looks);
}

static void add_unless_secret(Call *call, Value *looks, const char *name, Value parts)
{
    if (!version_find(call->version, SECRET, name) || is_revealed(call->host, call->player, name))
        value_add(call->arena, looks, name, parts);
}

static Status catalog(Call *call)
{
    Value looks = V_EMPTY_MAP;
    EACH_ENTRY (look, version_config(call->version, "looks"))
        if (!version_find(call->version, RESTYLED, look->key))
            add_unless_secret(call, &looks, look->key, look->value);
    EACH_DEFINITION (look, call->version, "look")
        if (!version_find(call->version, RESTYLED, look->name))
            add_unless_secret(call, &looks, look->name, look->data);
    MAP_EACH (look, version_all(call->version, RESTYLED))
        add_unless_secret(call, &looks, look->key, parts_of(call->version, look->key));
    return call_add(call, "looks", looks);
}

static void disconnected(Host *host, const char *player)
{
    free_names(map_remove(revealed_of(host), player));
}

static void stop(Host *host)
{
    map_free(revealed_of(host), free_names);
}

const System LOOKS_SYSTEM = {
    "looks",
    .config = OF(SCHEMA_MAP,
                 "The parts of each thing, under `building.KIND`, `node.KIND`, `node.KIND.spent`, `prop.KIND` or "
                 "`item.ID`. An entry here replaces a mod's, but for one from `gm.change` or `gm.replace`.",
                 .of = OF(LOOK)),
    .functions = FUNCTIONS(
        {"look", "Defines a shape for figures and appearances to name.", lua_look, PHASE_LOAD,
         FIELDS({"name", SCHEMA_NAME, "Such as `\"hat.crown\"`."}, {"parts", LOOK})},
        {"Player:set_theme",
         "Changes how one room is drawn for them, or with `nil` changes it back. Set it on each `room.entered`.",
         themes_set, PHASE_WRITE,
         FIELDS(SELF("Player"), {"room", SCHEMA_NAME, "Its id."},
                {"theme", SCHEMA_RECORD, .fields = THEME_FIELDS, .type_name = "Theme", .optional = true})}),
    .link = warn_of_typos,
    .state_size = sizeof(Map),
    .disconnected = disconnected,
    .stop = stop,
    .catalog = catalog,
};
