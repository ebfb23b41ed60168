#include "game/market/protocol/directory.h"

const Table DIRECTORY = {"exchange_directory", 1};

Status directory_load(Shared *shared, Directory *directory)
{
    Value row;
    TRY(shared_get(shared, &DIRECTORY, "", &row));
    *directory = (Directory){value_text(row, "id"), value_text(row, "restore"),
                             ARENA_ARRAY(shared->arena, Member, value_get(row, "members").count)};
    EACH_ITEM (member, value_get(row, "members"))
        directory->members[directory->count++] = (Member){value_text(*member, "home"), value_text(*member, "name"),
                                                          value_int(*member, "owes"), value_bool(*member, "blocking")};
    return OK;
}

Status directory_save(Shared *shared, const Directory *directory)
{
    if (!directory->changed)
        return OK;
    Value members = V_EMPTY_LIST;
    for (const Member *member = directory->members; member < directory->members + directory->count; member++)
        value_push(shared->arena, &members,
                   value_copy(shared->arena,
                              V_MAP({"home", v_text(member->home)}, {"name", v_text(member->name)},
                                    {"owes", v_int(member->to_upload)}, {"blocking", v_bool(member->blocking)})));
    return shared_put(
        shared, &DIRECTORY, "",
        V_MAP({"id", v_text(directory->id)}, {"restore", v_text(directory->restore)}, {"members", members}));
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
    **member = (Member){home, name, UPLOAD_ALL};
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

void directory_close(Directory *directory)
{
    for (size_t i = 0; i < directory->count; i++) {
        directory->members[i].to_upload = UPLOAD_ALL;
        directory->members[i].blocking = true;
    }
    directory->changed = true;
}

Value directory_awaited(Arena *arena, const Directory *directory)
{
    Value names = V_EMPTY_LIST;
    for (size_t i = 0; i < directory->count; i++)
        if (directory->members[i].blocking)
            value_push(arena, &names, v_text(directory->members[i].name));
    return names;
}
