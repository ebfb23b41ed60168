#include "features/actors/avatar_state.h"

#include "features/actors/show.h"
#include "features/world/steps.h"
#include "session/mentions.h"
#include "session/session.h"

/* A guide is for the player alone. */
static Status send_state(Call *call, const Avatar *avatar, const Avatar *viewer)
{
    Value shown = packed_read(call->arena, avatar->shown);
    const Session *session = viewer->session;
    TRY(mentions_to_players(call, &shown));
    shown = value_merge(call->arena, show_for_client(call, session ? session->locale : NULL, shown),
                        V_MAP({"id", v_text(avatar->player)}), viewer == avatar ? V_NULL : V_LIST(v_text("guide")));
    if (avatar->visit.max_health)
        value_add_all(call->arena, &shown,
                      V_MAP({"health", v_int(avatar->visit.health)}, {"max_health", v_int(avatar->visit.max_health)}));
    /* However many are there, it is one message as far as the mod's allowance goes. */
    Call uncounted = *call;
    uncounted.mod = viewer == avatar ? call->mod : NULL;
    return call_send(&uncounted, viewer->player, "avatar.state", shown);
}

Status avatar_state_changed(Call *call, const Avatar *avatar)
{
    call_note_change(call, &PRESENCE, avatar->player);
    room_step_within(call->host, avatar->room, 0);
    EACH_AVATAR (viewer, avatar->room)
        TRY(send_state(call, avatar, viewer));
    return OK;
}

Status avatar_state_introduce(Call *call, const Avatar *comer)
{
    EACH_AVATAR (other, comer->room)
        if (other != comer && (other->shown.size || other->visit.max_health))
            TRY(send_state(call, other, comer));
    return OK;
}

static Status change_avatar(Call *call)
{
    Avatar *avatar;
    TRY(avatar_argument(call, &avatar));
    TRY(show_check_names(call, AVATAR_CHANGE, arg(call, "names")));
    call->result = v_bool(avatar);
    if (!avatar)
        return OK;
    Value shown =
        value_merge(call->arena, packed_read(call->arena, avatar->shown), arg(call, "changes"), arg(call, "names"));
    packed_replace(call, &avatar->shown, shown);
    UNDO_KEEP(call, avatar->visit);
    avatar->visit.speed = value_number(shown, "speed");
    return avatar_state_changed(call, avatar);
}

const Function AVATAR_STATE_FUNCTIONS[] = {
    {"Player:change_avatar", "Changes their avatar until they leave the room. Returns `false` if they are in none.",
     change_avatar, PHASE_WRITE,
     FIELDS(SELF("Player"), {"changes", SCHEMA_RECORD, .fields = AVATAR_CHANGE, .type_name = "AvatarChange"}),
     "boolean"},
    {"Player:reset_avatar", "Takes back those changes that are named.", change_avatar, PHASE_WRITE,
     FIELDS(SELF("Player"), {"names", SCHEMA_LIST, .of = OF(SCHEMA_NAME)}), "boolean"},
    {NULL},
};
