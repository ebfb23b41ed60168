#include "features/assets/assets.h"

#include "features/assets/published.h"
#include "kernel/version/mod_files.h"
#include "session/accounts.h"
#include "session/session.h"

/* A format that browsers show or play and never run, known by the bytes at some offset. */
typedef struct Format {
    const char *kind, *suffix, *mark;
    size_t offset;
} Format;

static const Format FORMATS[] = {
    {.kind = IMAGE, .suffix = ".png", .mark = "\x89PNG\r\n\x1a\n"},
    {.kind = IMAGE, .suffix = ".jpg", .mark = "\xff\xd8\xff"},
    {.kind = IMAGE, .suffix = ".gif", .mark = "GIF8"},
    {.kind = IMAGE, .suffix = ".webp", .mark = "WEBPVP8", .offset = 8},
    {.kind = SOUND, .suffix = ".ogg", .mark = "OggS"},
    {.kind = SOUND, .suffix = ".wav", .mark = "WAVE", .offset = 8},
    {.kind = SOUND, .suffix = ".m4a", .mark = "ftyp", .offset = 4},
    /* With a tag, or else starting at a frame of MPEG 1, 2 or 2.5, with or without its checksum. */
    {.kind = SOUND, .suffix = ".mp3", .mark = "ID3"},
    {.kind = SOUND, .suffix = ".mp3", .mark = "\xff\xfb"},
    {.kind = SOUND, .suffix = ".mp3", .mark = "\xff\xfa"},
    {.kind = SOUND, .suffix = ".mp3", .mark = "\xff\xf3"},
    {.kind = SOUND, .suffix = ".mp3", .mark = "\xff\xf2"},
    {.kind = SOUND, .suffix = ".mp3", .mark = "\xff\xe3"},
    {.kind = SOUND, .suffix = ".mp3", .mark = "\xff\xe2"},
};

/* The type that it is served as comes from its content, so a file with the wrong ending still works. */
static Status publish(Call *call, const char *kind, Value *url)
{
    const char *path = arg_text(call, "file"),
               *formats = text_equal(kind, IMAGE) ? "a PNG, JPEG, WebP or GIF image" : "an Ogg, MP3, WAV or M4A sound";
    if (file_role(path) != FILE_ASSET)
        return mistake(call, "%s must be %s", path, formats);
    Value bytes;
    TRY(mod_read(call, call->mod, path, &bytes));
    for (const Format *format = FORMATS; format < FORMATS + COUNT_OF(FORMATS); format++) {
        size_t size = strlen(format->mark);
        if (text_equal(format->kind, kind) && bytes.count > format->offset + size &&
            memcmp(bytes.text + format->offset, format->mark, size) == 0) {
            *url = v_text(asset_publish(call, "media", bytes, format->suffix));
            return OK;
        }
    }
    return mistake(call, "what scripts/%s/%s holds is not %s", call->mod->name, path, formats);
}

static Status define(Call *call, const char *kind)
{
    Value url = V_NULL;
    TRY(asset_outcome(call, publish(call, kind, &url)));
    call->result = arg(call, "name");
    return version_define(call, kind, (Definition){.name = arg_text(call, "name"), .data = url});
}

static Status lua_image(Call *call)
{
    const char *name = arg_text(call, "name");
    if (!strchr(name, '.'))
        return mistake(call, "an image's name has a dot, which tells it from the built-in icons; call it \"%s.%s\"",
                       call->mod->name, name);
    return define(call, IMAGE);
}

static Status lua_sound(Call *call)
{
    return define(call, SOUND);
}

static Status lua_play(Call *call)
{
    const char *player, *name = arg_text(call, "sound");
    if (!version_find(call->version, SOUND, name))
        return mistake(call, "there is no sound \"%s\"%s", name, version_hint(call->arena, call->version, SOUND, name));
    TRY(player_argument(call, "self", &player));
    return call_send(call, player, "sound", V_MAP({"name", v_text(name)}));
}

static void check_icon(Call *call, const Definition *by, Value fields)
{
    const char *icon = value_text(fields, "icon");
    if (icon && strchr(icon, '.') && !version_find(call->version, IMAGE, icon) && !call->version->problems.count)
        version_problem(call->version, "%s: there is no image \"%s\"%s", by->where, icon,
                        version_hint(call->arena, call->version, IMAGE, icon));
}

static Status check_icons(Call *call)
{
    EACH_DEFINITION (item, call->version, "item")
        check_icon(call, item, item->data);
    EACH_DEFINITION (screen, call->version, "screen")
        check_icon(call, screen, value_get(screen->data, "menu"));
    return OK;
}

static Value addresses(Call *call, const char *kind)
{
    Value urls = V_EMPTY_MAP;
    EACH_DEFINITION (asset, call->version, kind)
        if (asset->data.type != VALUE_NULL)
            value_add(call->arena, &urls, asset->name, asset->data);
    return urls;
}

static Status catalog(Call *call)
{
    TRY(call_add(call, "images", addresses(call, IMAGE)));
    return call_add(call, "sounds", addresses(call, SOUND));
}

static void serve(Host *host, HttpRequest *request)
{
    assets_serve(host, host_state(host, &ASSETS_SYSTEM), request);
}

static void stop(Host *host)
{
    assets_forget(host_state(host, &ASSETS_SYSTEM));
}

static Status adopt(Call *call)
{
    stop(call->host);
    return OK;
}

const System ASSETS_SYSTEM = {
    .name = "assets",
    .doc = "A mod's own [images and sounds](assets.md). A file is named by its path from the mod's folder.",
    .functions =
        FUNCTIONS({.name = "image",
                   .doc = "Defines an image for `ui.image`, or to stand wherever an icon does, and returns its name.",
                   .run = lua_image,
                   .phase = PHASE_LOAD,
                   .params = FIELDS({"name", SCHEMA_NAME, "With a dot in it, as in `\"well.bucket\"`."},
                                    {"file", SCHEMA_LINE, "A PNG, JPEG, WebP or GIF.", .max = 500}),
                   .returns = "Icon"},
                  {.name = "sound",
                   .doc = "Defines a sound, and returns its name.",
                   .run = lua_sound,
                   .phase = PHASE_LOAD,
                   .params = FIELDS({"name", SCHEMA_NAME, "By custom, your mod's name, a dot and a word."},
                                    {"file", SCHEMA_LINE, "An MP3, WAV, M4A or Ogg.", .max = 500}),
                   .returns = "string"},
                  {.name = "Player:play",
                   .doc = "Plays them a sound from `gm.sound`.",
                   .run = lua_play,
                   .phase = PHASE_WRITE,
                   .params = FIELDS(SELF("Player"), {"sound", SCHEMA_NAME})}),
    .routes = ROUTES({"/media/", "GET", serve}, {"/models/", "GET", serve}),
    .link = check_icons,
    .catalog = catalog,
    .adopt = adopt,
    .state_size = sizeof(Map),
    .stop = stop,
};
