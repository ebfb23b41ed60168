/* A Unix socket for one question and one answer, each a line of text. Only the server's user can open it. */
#pragma once

#include "base/status.h"
#include "net/loop.h"

enum { LOCAL_MAX_QUESTION_BYTES = 1 << 20 };

typedef struct LocalServer LocalServer;
/* Valid, even after its client has gone, until it is answered. */
typedef struct LocalQuestion LocalQuestion;
typedef void (*LocalHandler)(LocalQuestion *question, const char *text, size_t size, void *data);

/* Replaces a socket left behind, so the caller must hold the folder's lock. */
Status local_listen(Arena *arena, Loop *loop, const char *folder, LocalHandler handler, void *data, LocalServer **out);
void local_close(LocalServer *server);
void local_answer(LocalQuestion *question, const char *text, size_t size);

/* The client's side. Blocks. Fails with `not_running` when no server is there. */
Status local_ask(Arena *arena, const char *folder, const char *question, Value *answer);
