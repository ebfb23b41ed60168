#include "base/hash.h"

#include <sodium.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static unsigned char secret[XXH3_SECRET_SIZE_MIN];

__attribute__((constructor)) static void choose_secret(void)
{
    randombytes_buf(secret, sizeof secret);
}

__attribute__((flatten)) uint64_t hash_bytes(const void *bytes, size_t size)
{
    return XXH3_64bits_withSecret(bytes, size, secret, sizeof secret);
}
