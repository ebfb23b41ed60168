/* What C hands to a handler beside its arguments: a pointer that knows its type. Giving one of another type does not
 * compile, and asking for another stops the server. Text is `char`.
 *
 *     call_on_commit(call, mark_dirty, CALL_DATA(Room, room));
 *     Room *room = call_data(call, Room);
 */
#pragma once

#include "base/text.h"

typedef struct CallData {
    const char *type;
    const void *pointer;
} CallData;

/* The first is for the declaration of a Function. */
#define FUNCTION_DATA(Type, ...)                                                                                       \
    {                                                                                                                  \
        .type = #Type, .pointer = 1 ? (__VA_ARGS__) : (const Type *)NULL                                               \
    }
#define CALL_DATA(Type, ...) ((CallData)FUNCTION_DATA(Type, __VA_ARGS__))
#define NO_CALL_DATA ((CallData){0})
#define call_data(call, Type) ((Type *)call_data_of_type((call)->data, #Type))

static inline const void *call_data_of_type(CallData data, const char *type)
{
    ASSERT(text_equal(data.type, type));
    return data.pointer;
}
