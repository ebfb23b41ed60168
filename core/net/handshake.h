/* The HTTP request and answer that open a WebSocket. */
#pragma once

#include "net/http.h"
#include "net/stream.h"

/* Returns false, having answered with an HTTP error, unless the request is one that can be upgraded. */
bool handshake_check(HttpRequest *request);
/* Writes the 101 for a request that has passed. */
void handshake_answer(HttpRequest *request, Stream *stream);
