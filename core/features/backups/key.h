/* The key that what goes to a bucket is encrypted with. It is in the environment, so no backup holds it. */
#pragma once

#include "base/status.h"

#define KEY_VARIABLE "GRISTMILL_BACKUP_KEY"

enum { KEY_BYTES = 32, KEY_ID_SIZE = 9 };

typedef struct BackupKey {
    unsigned char bytes[KEY_BYTES];
    char id[KEY_ID_SIZE]; /* tells keys apart, and gives nothing away */
} BackupKey;

/* As it is written: the key in hex, a dash, and its id, which shows a slip in copying it. */
const char *key_generate(Arena *arena);
/* These refuse with `bad_backup_key`. */
Status key_read(Arena *arena, const char *text, BackupKey *key);
Status key_from_environment(Arena *arena, BackupKey *key);

/* XChaCha20-Poly1305, bound to the object's name, so that nobody who can write to the bucket can move one. */
Value key_encrypt(Arena *arena, const BackupKey *key, const char *name, Value plain);
bool key_decrypt(Arena *arena, const BackupKey *key, const char *name, Value sealed, Value *plain);
