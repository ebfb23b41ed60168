/* Objects in an S3-compatible bucket, signed by libcurl with the keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
 * Every call blocks, so a server makes them on a worker. A Bucket is for one thread at a time. */
#pragma once

#include "base/status.h"

#include <stdatomic.h>

enum { BUCKET_MAX_OBJECT_BYTES = 16 << 20 };

typedef struct Bucket Bucket;

/* `url` is https://HOST/BUCKET/FOLDER, or https://BUCKET.s3.HOST/FOLDER, and FOLDER may be left out. */
Status bucket_check_url(Arena *arena, const char *url);
/* Sends nothing yet. A call fails once nothing has moved for `patience_ms`, or soon after `*cancelled` is set, which
 * may be NULL. */
Status bucket_open(Arena *arena, const char *url, int patience_ms, const atomic_bool *cancelled, Bucket **bucket);
void bucket_close(Bucket *bucket);

/* A name is below FOLDER, and made of A-Z a-z 0-9 _ . - and /. These fail with `bucket`, and the service's reason. */
Status bucket_put(Arena *arena, Bucket *bucket, const char *name, Value bytes);
/* Fails with `no_object` if there is none. */
Status bucket_get(Arena *arena, Bucket *bucket, const char *name, Value *bytes);
Status bucket_delete(Arena *arena, Bucket *bucket, const char *name);
/* All the names directly in a folder, from however many pages. `folder` is empty or ends in a slash, and so do the
 * names of those within it. */
Status bucket_list(Arena *arena, Bucket *bucket, const char *folder, Value *names);
