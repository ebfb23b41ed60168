#include "game/market/protocol/directory.h"

const Table DIRECTORY = {"exchange_directory", 1};

Status directory_load(Shared *shared, Directory *directory)
{
    Value row;
    TRY(shared_get(shared, &DIRECTORY, "", &row));
    *directory = (Directory){.id = value_text(row, "id"),
                             .incarnation = value_text(row, "restore"),
                             .recovering = value_bool(row, "recovering"),
                             .knows_conflicts = value_bool(row, "knows_conflicts"),
                             .members = ARENA_ARRAY(shared->arena, Member, value_get(row, "members").count)};
    EACH_ITEM (member, value_get(row, "members"))
        directory->members[directory->count++] =
            (Member){.home = value_text(*member, "home"),
                     .name = value_text(*member, "name"),
                     .to_upload = value_int(*member, "owes"),
                     .blocking = value_bool(*member, "blocking"),
                     .comings_and_goings = value_int(*member, "comings_and_goings")};
    return OK;
}

Status directory_save(Shared *shared, const Directory *directory)
{
    if (!directory->changed)
        return OK;
    Value members = V_EMPTY_LIST;
    for (const Member *member = directory->members; member < directory->members + directory->count; member++)
        value_push(
            shared->arena, &members,
            value_copy(shared->arena, V_MAP({"home", v_text(member->home)}, {"name", v_text(member->name)},
                                            {"owes", v_int(member->to_upload)}, {"blocking", v_bool(member->blocking)},
                                            {"comings_and_goings", v_int(member->comings_and_goings)})));
    return shared_put(shared, &DIRECTORY, "",
                      V_MAP({"id", v_text(directory->id)}, {"restore", v_text(directory->incarnation)},
                            {"recovering", v_bool(directory->recovering)},
                            {"knows_conflicts", v_bool(directory->knows_conflicts)}, {"members", members}));
}

Member *directory_find(const Directory *directory, const char *home)
{
    for (size_t i = 0; i < directory->count; i++)
        if (text_equal(directory->members[i].home, home))
            return &directory->members[i];
    return NULL;
}

Status directory_enrol(Arena *arena, Directory *directory, const char *home, const char *name, Member **member)
{
    *member = directory_find(directory, home);
    if (*member)
        return OK;
    if (directory->count >= DIRECTORY_MAX_HOMES)
        return refusal(arena, "exchange_full", "an exchange takes at most %d servers", DIRECTORY_MAX_HOMES);
    Member *members = ARENA_ARRAY(arena, Member, directory->count + 1);
    for (size_t i = 0; i < directory->count; i++)
        members[i] = directory->members[i];
    *member = &members[directory->count++];
    **member = (Member){.home = home, .name = name, .to_upload = UPLOAD_ALL};
    directory->members = members;
    directory->changed = true;
    return OK;
}

Status directory_check_name(Arena *arena, const Directory *directory, const char *home, const char *name)
{
    const Member *self = directory_find(directory, home);
    if (self && !text_equal(self->name, name))
        return refusal(arena, "wrong_server_id",
                       "the exchange knows this data folder as \"%s\"; set server.id to that, or start a new server "
                       "from an empty folder",
                       self->name);
    for (size_t i = 0; !self && i < directory->count; i++)
        if (text_equal(directory->members[i].name, name))
            return refusal(arena, "wrong_server_id",
                           "the id \"%s\" belongs to another data folder on this exchange; change server.id", name);
    return OK;
}

static bool is_gone(const Member *member)
{
    return member->comings_and_goings % 2;
}

static void wait_unless_gone(Directory *directory, Member *member)
{
    member->blocking = member->to_upload && !is_gone(member);
    directory->recovering |= member->blocking;
    directory->changed = true;
}

void directory_call_roll(Directory *directory)
{
    for (Member *member = directory->members; member < directory->members + directory->count; member++) {
        member->to_upload = UPLOAD_ALL;
        wait_unless_gone(directory, member);
    }
}

void directory_set_gone(Directory *directory, Member *member, bool gone)
{
    if (is_gone(member) == gone)
        return;
    member->comings_and_goings++;
    wait_unless_gone(directory, member);
}

Status directory_await(Arena *arena, Directory *directory, const char *home, const char *name)
{
    Member *member;
    if (!home || directory_find(directory, home))
        return OK;
    TRY(directory_enrol(arena, directory, home, name, &member));
    wait_unless_gone(directory, member);
    return OK;
}

Value directory_roster(Arena *arena, const Directory *directory)
{
    Value members = V_EMPTY_LIST;
    int64_t version = 0;
    for (const Member *member = directory->members; member < directory->members + directory->count; member++) {
        version += 1 + member->comings_and_goings;
        value_push(arena, &members,
                   value_copy(arena, V_MAP({"home", v_text(member->home)}, {"name", v_text(member->name)},
                                           {"comings_and_goings", v_int(member->comings_and_goings)})));
    }
    Value roster = V_EMPTY_MAP;
    value_add_all(arena, &roster, V_MAP({"version", v_int(version)}, {"members", members}));
    return roster;
}

Status directory_merge_roster(Arena *arena, Directory *directory, Value roster)
{
    EACH_ITEM (known, value_get(roster, "members")) {
        TRY(directory_await(arena, directory, value_text(*known, "home"), value_text(*known, "name")));
        Member *member = directory_find(directory, value_text(*known, "home"));
        if (member->comings_and_goings < value_int(*known, "comings_and_goings")) {
            member->comings_and_goings = value_int(*known, "comings_and_goings");
            wait_unless_gone(directory, member);
        }
    }
    return OK;
}

Value directory_awaited(Arena *arena, const Directory *directory)
{
    Value names = V_EMPTY_LIST;
    for (size_t i = 0; i < directory->count; i++)
        if (directory->members[i].blocking)
            value_push(arena, &names, v_text(directory->members[i].name));
    return names;
}
