/* What codec.c and codec_later.c are written with. */
#pragma once

#include "base/text.h"
#include "game/colony/sim/state.h"

/* Each part of the state is one flat list. One walk over the fields
 * serves both directions, so the two cannot drift apart. */
typedef struct Codec {
    Arena *arena;
    bool reading, broken;
    Value record, list;
    const char *name;
    uint32_t next;
    int32_t building_slots; /* enough for each that has been named */
} Codec;

static inline int64_t code_number(Codec *codec, int64_t value, int64_t low, int64_t high)
{
    if (!codec->reading) {
        value_push(codec->arena, &codec->list, v_int(value));
        return value;
    }
    Value read = value_at(codec->list, codec->next++);
    bool fits = read.type == VALUE_INT && read.integer >= low && read.integer <= high;
    codec->broken |= !fits;
    return fits ? read.integer : low;
}

/* When encoding, this stores nothing. */
#define NUMBER(field, low, high)                                                                                       \
    do {                                                                                                               \
        int64_t coded = code_number(codec, field, low, high);                                                          \
        if (codec->reading)                                                                                            \
            (field) = (__typeof__(field))coded;                                                                        \
    } while (0)

static inline void code_text(Codec *codec, char *field, size_t size)
{
    if (!codec->reading) {
        value_push(codec->arena, &codec->list, v_text(field));
        return;
    }
    Value read = value_at(codec->list, codec->next++);
    codec->broken |= read.type != VALUE_TEXT || read.count >= size;
    text_store(field, size, codec->broken ? "" : read.text);
}

#define TEXT(field) code_text(codec, field, sizeof(field))
#define FLAG(field) NUMBER(field, 0, 1)
#define COUNT(field) NUMBER(field, 0, INT32_MAX)
#define TICK(field) NUMBER(field, -VALUE_INT_MAX, VALUE_INT_MAX)
#define SLOT(field, count) NUMBER(field, NONE, (count)-1)
/* `least` is NONE if it may name none. */
#define BUILDING(field, least)                                                                                         \
    do {                                                                                                               \
        NUMBER(field, least, MAX_BUILDINGS - 1);                                                                       \
        codec->building_slots = MAX(codec->building_slots, (field) + 1);                                               \
    } while (0)
#define TILE(field) NUMBER(field, 0, COLONY_TILES - 1)

typedef struct CodecPart {
    const char *name;
    void (*code)(Codec *codec, Colony *colony);
} CodecPart;

/* The parts that a stored colony may lack; see codec_later.c. The last has no name. */
extern const CodecPart LATER_PARTS[];
