/* The formats of config/enchant/ and config/vip/. Pure. */
#pragma once

#include "game/enchant/rules/odds.h"
#include "game/enchant/xml/document.h"

enum { TABLE_MAX_SCROLLS = 1000, TABLE_MAX_TIERS = 32, SCROLL_MAX_ROWS = 200, ANNOUNCE_MAX_LENGTH = 200 };
enum { FIRST_RESERVED_ID = 9212, LAST_RESERVED_ID = 9243 };

extern const char *const SCROLL_ATTRIBUTES[], *const ROW_ATTRIBUTES[], *const ON_FAIL_NAMES[];

/* `files` maps paths below config/, or for scrolls ones that start with scripts/, to bytes, which must last as long as
 * the table. That is fit to use only if the reader has no problems. */
void tables_read_scrolls(XmlReader *reader, Value files, int max_level, OddsTable *table);
void tables_read_tiers(XmlReader *reader, Value files, OddsTable *table);
