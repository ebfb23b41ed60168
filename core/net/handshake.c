#include "net/handshake.h"

#include <event2/http.h>
#include <event2/http_struct.h>
#include <openssl/sha.h>
#include <sodium.h>
#include <strings.h>

static bool lists_token(const char *header, const char *token)
{
    for (const char *at = header; at && *at; at += strcspn(at, ",")) {
        at += strspn(at, ", \t");
        if (strcspn(at, ", \t") == strlen(token) && strncasecmp(at, token, strlen(token)) == 0)
            return true;
    }
    return false;
}

static bool is_upgrade(HttpRequest *request)
{
    const char *key = http_header(request, "Sec-WebSocket-Key");
    unsigned char nonce[16];
    size_t size = 0;
    return evhttp_request_get_command(request) == EVHTTP_REQ_GET && request->major == 1 && request->minor >= 1 &&
           http_header(request, "Host") && lists_token(http_header(request, "Upgrade"), "websocket") &&
           lists_token(http_header(request, "Connection"), "upgrade") && key &&
           sodium_base642bin(nonce, sizeof nonce, key, strlen(key), NULL, &size, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           size == sizeof nonce;
}

bool handshake_check(HttpRequest *request)
{
    if (!is_upgrade(request)) {
        http_refuse(request, 400, "bad_handshake", "This address takes only WebSocket connections.");
        return false;
    }
    if (!lists_token(http_header(request, "Sec-WebSocket-Version"), "13")) {
        http_set_header(request, "Sec-WebSocket-Version", "13");
        http_refuse(request, 426, "bad_handshake", "Use WebSocket version 13.");
        return false;
    }
    return true;
}

void handshake_answer(HttpRequest *request, Stream *stream)
{
    SCRATCH(arena);
    const char *key = http_header(request, "Sec-WebSocket-Key");
    const char *salted = arena_format(&arena, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    unsigned char digest[SHA_DIGEST_LENGTH];
    char accept[sodium_base64_ENCODED_LEN(SHA_DIGEST_LENGTH, sodium_base64_VARIANT_ORIGINAL)];
    SHA1((const unsigned char *)salted, strlen(salted), digest);
    sodium_bin2base64(accept, sizeof accept, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
    const char *head = arena_format(&arena,
                                    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                    "Sec-WebSocket-Accept: %s\r\n\r\n",
                                    accept);
    stream_write(stream, head, strlen(head), HASTE_PROMPT);
}
