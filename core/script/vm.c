/* A state's memory and lifetime. */
#include "script/internal.h"

static void link_block(Vm *vm, Block *block)
{
    *block = (Block){&vm->blocks, vm->blocks.next};
    block->next->previous = vm->blocks.next = block;
}

static void *resize(Vm *vm, void *memory, size_t old_size, size_t size)
{
    size_t old_cost = memory ? sizeof(Block) + old_size : 0, cost = size ? sizeof(Block) + size : 0;
    /* Setting a state up is not capped: only what scripts do is. */
    if (cost > old_cost && vm->frame && vm->used_bytes - old_cost + cost > vm->options.memory_bytes)
        return NULL;
    vm->used_bytes = vm->used_bytes - old_cost + cost;
    Block *block = memory ? (Block *)memory - 1 : NULL;
    if (block) {
        block->previous->next = block->next;
        block->next->previous = block->previous;
    }
    if (!cost) {
        free(block);
        return NULL;
    }
    block = block ? realloc(block, cost) : malloc(cost);
    ASSERT(block);
    link_block(vm, block);
    return block + 1;
}

static void *allocate(void *data, void *memory, size_t old_size, size_t size)
{
    Vm *vm = data;
    Frame *frame = vm->frame;
    if (!frame)
        return resize(vm, memory, old_size, size);
    sig_atomic_t in_lua = frame->in_lua;
    frame->in_lua = false;
    FENCE();
    void *resized = resize(vm, memory, old_size, size);
    FENCE();
    frame->in_lua = in_lua;
    return resized;
}

Vm *vm_of(lua_State *lua)
{
    void *vm;
    lua_getallocf(lua, &vm);
    return vm;
}

Vm *vm_new(VmOptions options)
{
    Vm *vm = NEW(Vm);
    vm->options = options;
    vm->blocks = (Block){&vm->blocks, &vm->blocks};
    vm->lua = lua_newstate(allocate, vm);
    ASSERT(vm->lua);
    sandbox_open(vm->lua, &options);
    /* Events make much garbage and mods keep little, so collecting half as often is cheap. */
    lua_gc(vm->lua, LUA_GCSETPAUSE, 300);
    return vm;
}

/* No finalizer can exist, so there is nothing for lua_close to do that this does not. */
void vm_free(Vm *vm)
{
    if (!vm)
        return;
    for (Block *block = vm->blocks.next, *next; block != &vm->blocks; block = next) {
        next = block->next;
        free(block);
    }
    map_free(&vm->lines, free);
    arena_free(&vm->arena);
    arena_free(&vm->code);
    free(vm);
}

void vm_tidy(Vm *vm)
{
    arena_free(&vm->code);
    if (!vm->abandoned)
        lua_gc(vm->lua, LUA_GCCOLLECT, 0);
}

static void take_state(Vm *vm, const Vm *from)
{
    vm->lua = from->lua;
    vm->used_bytes = from->used_bytes;
    vm->spoiled = from->spoiled;
    vm->abandoned = from->abandoned;
    vm->blocks = from->blocks;
    vm->blocks.next->previous = vm->blocks.previous->next = &vm->blocks;
    lua_setallocf(vm->lua, allocate, vm);
}

void swap_states(Vm *a, Vm *b)
{
    Vm was_a = *a;
    take_state(a, b);
    take_state(b, &was_a);
}

void *vm_owner(const Vm *vm)
{
    return vm->options.owner;
}

size_t vm_memory_bytes(const Vm *vm)
{
    return vm->used_bytes;
}

bool vm_is_stopped(const Vm *vm)
{
    return vm->abandoned;
}

bool vm_is_spoiled(const Vm *vm)
{
    return vm->spoiled;
}
