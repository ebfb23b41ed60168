#include "features/backups/key.h"

#include "base/text.h"

#include <sodium.h>

#define BLANKS " \t\r\n\"'"

enum {
    NONCE_BYTES = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    OVERHEAD_BYTES = NONCE_BYTES + crypto_aead_xchacha20poly1305_ietf_ABYTES,
};

static void set_id(BackupKey *key)
{
    static const unsigned char PURPOSE[] = "gristmill backup key id";
    unsigned char hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, PURPOSE, sizeof PURPOSE, key->bytes, KEY_BYTES);
    sodium_bin2hex(key->id, KEY_ID_SIZE, hash, KEY_ID_SIZE / 2);
}

const char *key_generate(Arena *arena)
{
    BackupKey key;
    char hex[2 * KEY_BYTES + 1];
    randombytes_buf(key.bytes, KEY_BYTES);
    set_id(&key);
    return arena_format(arena, "%s-%s", sodium_bin2hex(hex, sizeof hex, key.bytes, KEY_BYTES), key.id);
}

Status key_read(Arena *arena, const char *text, BackupKey *key)
{
    size_t size = 0;
    const char *named = strstr(text, KEY_VARIABLE "="), *end = text;
    const char *hex = named ? named + sizeof KEY_VARIABLE : text;
    bool is_whole = sodium_hex2bin(key->bytes, KEY_BYTES, hex, strlen(hex), BLANKS, &size, &end) == 0 &&
                    size == KEY_BYTES && *end == '-';
    if (is_whole)
        set_id(key);
    if (is_whole && strncasecmp(end + 1, key->id, KEY_ID_SIZE - 1) == 0 &&
        !end[KEY_ID_SIZE + strspn(end + KEY_ID_SIZE, BLANKS)])
        return OK;
    return refusal(arena, "bad_backup_key", "That is not a backup key, or a part of it is wrong or missing.");
}

Status key_from_environment(Arena *arena, BackupKey *key)
{
    const char *text = getenv(KEY_VARIABLE);
    if (!text || !*text)
        return refusal(arena, "no_backup_key",
                       "the bucket needs " KEY_VARIABLE ": the key that you saved, or for a new bucket one from "
                       "`gristmill bucket key`");
    if (key_read(arena, text, key).error)
        return refusal(arena, "no_backup_key", KEY_VARIABLE " is not a key, or a part of it is wrong or missing");
    return OK;
}

Value key_encrypt(Arena *arena, const BackupKey *key, const char *name, Value plain)
{
    unsigned char *sealed = arena_alloc(arena, plain.count + OVERHEAD_BYTES);
    randombytes_buf(sealed, NONCE_BYTES);
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed + NONCE_BYTES, NULL, (const void *)plain.text, plain.count,
                                               (const void *)name, strlen(name), NULL, sealed, key->bytes);
    return v_bytes(sealed, plain.count + OVERHEAD_BYTES);
}

bool key_decrypt(Arena *arena, const BackupKey *key, const char *name, Value sealed, Value *plain)
{
    if (sealed.count < OVERHEAD_BYTES)
        return false;
    const unsigned char *nonce = (const void *)sealed.text;
    unsigned char *bytes = arena_alloc(arena, sealed.count);
    *plain = v_bytes(bytes, sealed.count - OVERHEAD_BYTES);
    return crypto_aead_xchacha20poly1305_ietf_decrypt(bytes, NULL, NULL, nonce + NONCE_BYTES,
                                                      sealed.count - NONCE_BYTES, (const void *)name, strlen(name),
                                                      nonce, key->bytes) == 0;
}
