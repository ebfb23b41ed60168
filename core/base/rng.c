#include "base/rng.h"

#include <endian.h>
#include <sodium.h>

uint64_t rng_next(Rng *rng)
{
    rng->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = rng->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Draws below this would make the smallest results a little more likely than the rest. */
static uint64_t first_fair_draw(uint64_t bound)
{
    ASSERT(bound > 0);
    return -bound % bound;
}

uint64_t rng_below(Rng *rng, uint64_t bound)
{
    uint64_t draw = rng_next(rng);
    while (draw < first_fair_draw(bound))
        draw = rng_next(rng);
    return draw % bound;
}

Chance chance_new(void)
{
    Chance chance = {0};
    randombytes_buf(chance.key, sizeof chance.key);
    return chance;
}

Chance chance_seeded(uint64_t seed)
{
    Chance chance = {0};
    uint64_t bytes = htole64(seed);
    memcpy(chance.key, &bytes, sizeof bytes);
    return chance;
}

uint64_t chance_next(Chance *chance)
{
    if (!chance->words_left) {
        uint64_t nonce = htole64(chance->block++);
        crypto_stream_chacha20((unsigned char *)chance->words, sizeof chance->words, (const unsigned char *)&nonce,
                               chance->key);
        chance->words_left = COUNT_OF(chance->words);
    }
    return le64toh(chance->words[COUNT_OF(chance->words) - chance->words_left--]);
}

uint64_t chance_below(Chance *chance, uint64_t bound)
{
    uint64_t draw = chance_next(chance);
    while (draw < first_fair_draw(bound))
        draw = chance_next(chance);
    return draw % bound;
}

const char *id_new(Arena *arena)
{
    unsigned char bits[ID_SIZE / 2];
    randombytes_buf(bits, sizeof bits);
    return sodium_bin2hex(arena_alloc(arena, ID_SIZE), ID_SIZE, bits, sizeof bits);
}

const char *id_next(Arena *arena, IdSeries *series)
{
    if (!series)
        return id_new(arena);
    series->count++;
    return id_of(arena, series, sizeof *series);
}

const char *id_of(Arena *arena, const void *bytes, size_t size)
{
    unsigned char bits[ID_SIZE / 2];
    crypto_generichash(bits, sizeof bits, bytes, size, NULL, 0);
    return sodium_bin2hex(arena_alloc(arena, ID_SIZE), ID_SIZE, bits, sizeof bits);
}
