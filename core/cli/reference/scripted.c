/* A system whose rules are a shipped mod is documented together with what that mod declares. */
#include "cli/reference/formats.h"
#include "kernel/version/mods.h"
#include "kernel/version/stand_ins.h"
#include "session/locales.h"

#define APPEND(list, Type, ...) buffer_append(list, (const Type[]){__VA_ARGS__}, sizeof(Type))

static bool is_of(const Definition *definition, const System *system)
{
    return definition->mod && text_equal(definition->mod->name, system->name);
}

static const Command *all_commands(Arena *arena, const Version *version, const System *system)
{
    Buffer list = {arena};
    EACH_LISTED (Command, command, system->commands)
        APPEND(&list, Command, *command);
    EACH_DEFINITION (each, version, "command") {
        Command command = *(const Command *)each->spec;
        if (!is_of(each, system) || each->data.type == VALUE_NULL)
            continue;
        command.doc = translate(arena, version, NULL, each->data);
        command.args = each->args;
        APPEND(&list, Command, command);
    }
    APPEND(&list, Command, {NULL});
    return (const void *)list.bytes;
}

static const Function *all_functions(Arena *arena, const Version *version, const System *system)
{
    Buffer list = {arena};
    EACH_DEFINITION (each, version, "function")
        if (is_of(each, system))
            APPEND(&list, Function, *(const Function *)each->spec);
    EACH_LISTED (Function, function, system->functions)
        APPEND(&list, Function, *function);
    APPEND(&list, Function, {NULL});
    return (const void *)list.bytes;
}

static const System *with_its_mod(Arena *arena, const Version *version, const System *system)
{
    Buffer events = {arena}, classes = {arena};
    EACH_NAMED (Event, event, system->events)
        APPEND(&events, Event, *event);
    EACH_DEFINITION (each, version, "event")
        if (is_of(each, system))
            APPEND(&events, Event, {each->name, each->data.text, each->args});
    APPEND(&events, Event, {NULL});
    EACH_NAMED (Class, class, system->classes)
        APPEND(&classes, Class, *class);
    EACH_DEFINITION (each, version, "class")
        if (is_of(each, system))
            APPEND(&classes, Class, {each->name, each->data.text, each->args});
    APPEND(&classes, Class, {NULL});

    const Command *commands[] = {all_commands(arena, version, system), NULL};
    const Function *functions[] = {all_functions(arena, version, system), NULL};
    System *whole = ARENA_NEW(arena, System);
    *whole = *system;
    whole->commands = (const void *)arena_copy(arena, (const void *)commands, sizeof commands);
    whole->functions = (const void *)arena_copy(arena, (const void *)functions, sizeof functions);
    whole->events = (const void *)events.bytes;
    whole->classes = (const void *)classes.bytes;
    return whole;
}

const System *const *systems_with_mods(Arena *arena, const Version *version)
{
    size_t count = 0;
    EACH_SYSTEM (system, version->setup->systems)
        count++;
    const System **all = ARENA_ARRAY(arena, const System *, count + 1), **next = all;
    EACH_SYSTEM (system, version->setup->systems)
        *next++ = version_find(version, SYSTEM_MOD, system->name) ? with_its_mod(arena, version, system) : system;
    return all;
}
