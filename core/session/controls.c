#include "session/controls.h"

#include "base/text.h"

#define TOUCH_MODIFIER "@touch"

const char *locale_language(Arena *arena, const char *locale)
{
    return locale ? arena_copy(arena, locale, strcspn(locale, "@")) : "";
}

const char *locale_controls(const char *locale)
{
    return locale && text_ends(locale, TOUCH_MODIFIER) ? "touch" : "keys";
}

const char *locale_with_controls(Arena *arena, const char *locale, const char *controls)
{
    return arena_format(arena, "%s%s", locale_language(arena, locale),
                        text_equal(controls, "touch") ? TOUCH_MODIFIER : "");
}

const char *control_in_english(const char *controls, const char *slot)
{
    static const struct {
        const char *slot, *keys, *touch;
    } WORDS[] = {
        {.slot = "walk", .keys = "WASD", .touch = "the stick"},
        {.slot = "use", .keys = "E", .touch = "the big button"},
        {.slot = "click", .keys = "click", .touch = "tap"},
        {.slot = "Click", .keys = "Click", .touch = "Tap"},
    };
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (text_equal(WORDS[i].slot, slot))
            return text_equal(controls, "touch") ? WORDS[i].touch : WORDS[i].keys;
    return NULL;
}
