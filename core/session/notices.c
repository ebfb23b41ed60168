#include "session/notices.h"

#include "base/compose.h"
#include "session/locales.h"
#include "session/session.h"

Value notice_words(Arena *arena, const char *id, const char *english, Value values)
{
    Value words = name_words(arena, "notices", id, v_text(text_fill(arena, english, values)));
    value_add(arena, &words, "values", value_copy(arena, values));
    return words;
}

Status notice_send(Call *call, const char *player, const char *style, Value words)
{
    return call_send(call, player, "toast", V_MAP({"text", words}, {"style", v_text(style)}));
}
