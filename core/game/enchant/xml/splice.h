/* Changes one scroll in the text of its file. A writer would reflow every tag, so the changes are spliced in, and each
 * byte outside them stays as it was. Pure. */
#pragma once

#include "game/enchant/rules/odds.h"

typedef struct Spliced {
    Value bytes;   /* of the whole file, not yet checked */
    Value changes; /* a line of text for each, such as `level 5: weaponChance "25" → "30"` */
} Spliced;

/* `attributes` maps names to texts, of which an empty one removes the attribute. `rows` lists `{level, attributes,
 * remove}`, where a level that no row has adds one. Refuses with `bad_edit`. */
Status splice_scroll(Arena *arena, const Scroll *scroll, Value attributes, Value rows, Spliced *spliced);
