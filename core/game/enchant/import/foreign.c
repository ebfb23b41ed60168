#include "game/enchant/import/foreign.h"

#include "game/enchant/xml/tables.h"

#include <math.h>

/* Of the weapon scrolls, from D to S. Each armor scroll has the next id. */
static const int WELL_KNOWN[FAMILY_OTHER][GRADE_COUNT] = {
    [FAMILY_NORMAL] = {0, 955, 951, 947, 729, 959},
    [FAMILY_BLESSED] = {0, 6575, 6573, 6571, 6569, 6577},
    [FAMILY_CRYSTAL] = {0, 957, 953, 949, 731, 961},
};

int well_known_id(Family family, Grade grade, bool for_weapons)
{
    return WELL_KNOWN[family][grade] + !for_weapons;
}

Family family_of(int id)
{
    for (Family family = 0; family < FAMILY_OTHER; family++)
        for (Grade grade = GRADE_D; grade < GRADE_COUNT; grade++)
            if (id == WELL_KNOWN[family][grade] || id == WELL_KNOWN[family][grade] + 1)
                return family;
    return FAMILY_OTHER;
}

bool well_known_is_for_weapons(int id, bool *for_weapons)
{
    *for_weapons = id % 2 == 1;
    return family_of(id) != FAMILY_OTHER;
}

static void list_once(Arena *arena, Value *list, char *sentence)
{
    if (!value_lists(*list, text_repair(sentence)))
        value_push(arena, list, v_text(sentence));
}

void import_assume(Import *import, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    list_once(import->reader.arena, &import->assumed, arena_vformat(import->reader.arena, format, arguments));
    va_end(arguments);
}

void import_leave_out(Import *import, int line, const char *format, ...)
{
    Arena *arena = import->reader.arena;
    va_list arguments;
    va_start(arguments, format);
    const char *what = arena_vformat(arena, format, arguments);
    va_end(arguments);
    /* A file may say the same thing of every scroll, so only its first line is named. */
    EACH_ITEM (earlier, import->left_out)
        if (text_ends(earlier->text, what))
            return;
    list_once(arena, &import->left_out, arena_format(arena, "%s:%d: %s", import->reader.path, line, what));
}

ForeignScroll *foreign_new(Import *import, int line, int id)
{
    ForeignScroll *scroll = ARENA_NEW(import->reader.arena, ForeignScroll);
    scroll->id = id;
    scroll->increment = 1;
    scroll->line = line;
    scroll->path = import->reader.path;
    return scroll;
}

void foreign_add(Import *import, ForeignScroll *scroll)
{
    if (scroll->id >= FIRST_RESERVED_ID && scroll->id <= LAST_RESERVED_ID) {
        import_leave_out(import, scroll->line, "scroll %d, whose id is reserved here", scroll->id);
        return;
    }
    ForeignScroll **place = &import->scrolls;
    while (*place && ((*place)->id != scroll->id || (*place)->for_weapons != scroll->for_weapons))
        place = &(*place)->next;
    if (*place) {
        import_leave_out(import, (*place)->line, "scroll %d, since line %d has it again", scroll->id, scroll->line);
        scroll->next = (*place)->next;
    }
    *place = scroll;
}

int32_t foreign_chance(Import *import, int line, const char *text, double scale)
{
    char *digits = arena_text(import->reader.arena, text), *end;
    if (strchr(digits, ','))
        *strchr(digits, ',') = '.';
    double percent = strtod(digits, &end) * scale;
    if (end == digits || end[strspn(end, " %")] || !isfinite(percent) || percent < 0) {
        xml_complain(&import->reader, line, "\"%s\" is not a chance", text_shorten(import->reader.arena, text, 40));
        return 0;
    }
    if (percent > 100)
        import_assume(import, "A chance above 100%% is certain.");
    return (int32_t)llround(fmin(percent, 100) * PERCENT);
}

Value foreign_split(Arena *arena, const char *text, const char *separators)
{
    Value parts = V_EMPTY_LIST;
    for (size_t size; *text; text += size + (text[size] != 0)) {
        size = strcspn(text, separators);
        const char *part = xml_trim(arena, arena_copy(arena, text, size));
        if (*part)
            value_push(arena, &parts, v_text(part));
    }
    return parts;
}
