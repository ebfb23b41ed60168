#include "game/colony/view_whole.h"

#include "base/json.h"
#include "game/colony/view_changes.h"

typedef struct NewView {
    WholeViews *views;
    WholeView view;
} NewView;

/* Not before the commit, since another input could take the number of one that is undone. */
static void keep(Call *call)
{
    const NewView *made = call_data(call, NewView);
    WholeView *view = &made->views->kept[made->views->count++ % WHOLE_VIEWS_KEPT];
    arena_free(&view->arena);
    *view = made->view;
    view->fields = value_copy(&view->arena, view->fields);
}

Value view_whole(Call *call, WholeViews *views, const char *id, const Colony *colony)
{
    for (const WholeView *view = views->kept; view < views->kept + WHOLE_VIEWS_KEPT; view++)
        if (view->inputs == colony->inputs && view->tick == colony->tick && text_equal(view->colony, id))
            return view->fields;
    SCRATCH(scratch);
    NewView *made = ARENA_NEW(call->arena, NewView);
    *made = (NewView){views, {.inputs = colony->inputs, .tick = colony->tick, .fields = V_EMPTY_MAP}};
    WholeView *view = &made->view;
    TEXT_STORE(view->colony, id);
    EACH_ENTRY (field, view_changes(&scratch, colony, NULL, true))
        value_add(call->arena, &view->fields, field->key, json_ready(call->arena, field->value));
    call_on_commit(call, keep, CALL_DATA(NewView, made));
    return view->fields;
}

void whole_views_free(WholeViews *views)
{
    for (WholeView *view = views->kept; view < views->kept + WHOLE_VIEWS_KEPT; view++)
        arena_free(&view->arena);
}
