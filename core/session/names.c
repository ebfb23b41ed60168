#include "session/names.h"

#include "base/rng.h"
#include "base/text.h"

#include <unicode/uchar.h>
#include <unicode/uspoof.h>
#include <utf8proc.h>

enum { MAX_MARKS_IN_A_ROW = 3, DOTLESS_I = 0x131, DOT_ABOVE = 0x307 };

static const char *normalise(Arena *arena, const char *text, utf8proc_option_t options)
{
    utf8proc_uint8_t *mapped = NULL;
    ASSERT(utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped, UTF8PROC_NULLTERM | UTF8PROC_STABLE | options) >=
           0);
    const char *copy = arena_text(arena, (const char *)mapped);
    free(mapped);
    return copy;
}

static utf8proc_int32_t next_point(const char **text)
{
    utf8proc_int32_t point;
    *text += utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &point);
    return point;
}

static const char *trim(Arena *arena, const char *text)
{
    text += strspn(text, " ");
    size_t size = strlen(text);
    while (size && text[size - 1] == ' ')
        size--;
    return arena_copy(arena, text, size);
}

const char *name_fold(Arena *arena, const char *name)
{
    const char *folded =
        normalise(arena, name, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    /* Turkish pairs ı with I and i with İ, which Unicode's own folding leaves apart. */
    Buffer plain = {arena};
    for (utf8proc_int32_t previous = 0; *folded;) {
        const char *start = folded;
        utf8proc_int32_t point = next_point(&folded);
        if (point == DOTLESS_I)
            buffer_append(&plain, "i", 1);
        else if (point != DOT_ABOVE || previous != 'i')
            buffer_append(&plain, start, (size_t)(folded - start));
        previous = point == DOTLESS_I ? 'i' : point;
    }
    return trim(arena, normalise(arena, buffer_text(&plain), UTF8PROC_COMPOSE));
}

/* Unicode's skeleton (UTS #39): each character is replaced by the one that stands for all that look like it. */
static char *skeleton(Arena *arena, const USpoofChecker *checker, const char *text)
{
    UErrorCode error = U_ZERO_ERROR;
    int32_t size = uspoof_getSkeletonUTF8(checker, 0, text, -1, NULL, 0, &error) + 1;
    char *plain = arena_alloc(arena, (size_t)size);
    error = U_ZERO_ERROR;
    uspoof_getSkeletonUTF8(checker, 0, text, -1, plain, size, &error);
    ASSERT(U_SUCCESS(error));
    return plain;
}

/* Skeletons keep case, and names ignore it. The first pass sees the capitals as they are shown, where I passes for l.
 * Folding then gives small letters that have look-alikes of their own, as m has rn, hence the second. */
const char *name_fingerprint(Arena *arena, const char *name)
{
    UErrorCode error = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&error);
    ASSERT(U_SUCCESS(error));
    const char *shown = normalise(arena, name, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
    char *plain = skeleton(arena, checker, name_fold(arena, skeleton(arena, checker, shown)));
    uspoof_close(checker);
    for (char *separator = plain; (separator = strpbrk(separator, "_-"));)
        *separator = ' ';
    return id_of(arena, plain, strlen(plain));
}

const char *name_fingerprint_rules(void)
{
    return "1, Unicode " U_UNICODE_VERSION;
}

/* A bit for each of the three alphabets whose letters pass for one another. */
static unsigned alphabet_of(utf8proc_int32_t letter)
{
    if (letter < 0x2b0 || (letter >= 0x1d00 && letter < 0x1f00))
        return 1;
    if ((letter >= 0x370 && letter < 0x400) || (letter >= 0x1f00 && letter < 0x2000))
        return 2;
    return letter >= 0x400 && letter < 0x530 ? 4 : 0;
}

Status name_check(Arena *arena, const char *typed, const char **shown)
{
    *shown = trim(arena, normalise(arena, typed, UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
    bool invisible = strlen(normalise(arena, *shown, UTF8PROC_COMPOSE | UTF8PROC_IGNORE)) != strlen(*shown);
    bool fits = text_length(*shown) <= NAME_MAX_LENGTH && !strstr(*shown, "  ") && !invisible, has_substance = false;
    unsigned alphabets = 0;
    int marks = MAX_MARKS_IN_A_ROW;
    for (const char *at = *shown; fits && *at;) {
        utf8proc_int32_t point = next_point(&at);
        const char *category = utf8proc_category_string(point);
        bool letter = category[0] == 'L', digit = text_equal(category, "Nd"), mark = category[0] == 'M';
        marks = mark ? marks + 1 : 0;
        fits = letter || digit || (mark && marks <= MAX_MARKS_IN_A_ROW) || point == ' ' || point == '_' || point == '-';
        has_substance |= letter || digit;
        alphabets |= letter ? alphabet_of(point) : 0;
    }
    if (!fits || !has_substance)
        return refusal(arena, "bad_name",
                       "A name is 1 to %d letters and digits, with single spaces, _ or - if you like.",
                       NAME_MAX_LENGTH);
    if (alphabets & (alphabets - 1))
        return refusal(arena, "bad_name", "A name may not mix Latin, Greek and Cyrillic letters.");
    return OK;
}

Status password_check(Arena *arena, const char *typed, const char **normal)
{
    *normal = normalise(arena, typed, UTF8PROC_COMPOSE);
    size_t length = text_length(*normal);
    if (length < PASSWORD_MIN_LENGTH || length > PASSWORD_MAX_LENGTH)
        return refusal(arena, "bad_password", "A password is %d to %d characters long.", PASSWORD_MIN_LENGTH,
                       PASSWORD_MAX_LENGTH);
    return OK;
}
