#include "features/screens/paging.h"

const Schema PAGE_RANGE[] = {
    {"number", SCHEMA_INT, "From 1 to `count`."},
    {"count", SCHEMA_INT, "How many pages there are; at least 1."},
    {"first", SCHEMA_INT, "The index of its first row."},
    {"last", SCHEMA_INT, "The index of its last row; 0 if there are none."},
    {NULL},
};

static Status lua_page(Call *call)
{
    int64_t rows = arg_int(call, "rows"), size = arg_int(call, "size");
    int64_t count = MAX((rows + size - 1) / size, 1), number = MIN(arg_int(call, "wanted"), count);
    return call_return(call,
                       V_MAP({"number", v_int(number)}, {"count", v_int(count)},
                             {"first", v_int((number - 1) * size + 1)}, {"last", v_int(MIN(number * size, rows))}));
}

const Function PAGING_FUNCTIONS[] = {
    {.name = "page",
     .doc = "Which rows are on a page. Give its `number` and `count` to `ui.list`, as `page` and `pages`.",
     .run = lua_page,
     .phase = PHASE_ANY,
     .params = FIELDS({"rows", SCHEMA_INT, "How many there are in all.", .max = (double)VALUE_INT_MAX},
                      {"wanted", SCHEMA_INT, "The screen's argument `page`. Beyond the end, it is the last.", .min = 1},
                      {"size", SCHEMA_INT, "Rows on each page.", .min = 1, .max = 1000}),
     .returns = "PageRange"},
    {NULL},
};
