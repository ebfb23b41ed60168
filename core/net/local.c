#include "net/local.h"

#include "base/text.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

struct LocalQuestion {
    LocalServer *server;
    struct bufferevent *stream;
    LIST_ENTRY(LocalQuestion) link;
};

struct LocalServer {
    struct evconnlistener *listener;
    int folder_fd;
    LocalHandler handler;
    void *data;
    LIST_HEAD(, LocalQuestion) questions;
};

/* A socket's path holds 108 bytes. Naming the folder by its descriptor lets it be of any length. */
static struct sockaddr_un address_in(int folder_fd)
{
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/admin.sock", folder_fd);
    return address;
}

static void hang_up(struct bufferevent *stream, void *data)
{
    LocalQuestion *question = data;
    LIST_REMOVE(question, link);
    bufferevent_free(stream);
    free(question);
}

static void stream_ended(struct bufferevent *stream, short what, void *question)
{
    hang_up(stream, question);
}

static void readable(struct bufferevent *stream, void *data)
{
    LocalQuestion *question = data;
    struct evbuffer *input = bufferevent_get_input(stream);
    size_t size;
    char *line = evbuffer_readln(input, &size, EVBUFFER_EOL_LF);
    if (line) {
        bufferevent_disable(stream, EV_READ | EV_WRITE);
        question->server->handler(question, line, size, question->server->data);
    } else if (evbuffer_get_length(input) > LOCAL_MAX_QUESTION_BYTES) {
        hang_up(stream, question);
    }
    free(line);
}

static void accepted(struct evconnlistener *listener, evutil_socket_t fd, struct sockaddr *address, int size,
                     void *data)
{
    LocalQuestion *question = NEW(LocalQuestion);
    question->server = data;
    question->stream = bufferevent_socket_new(evconnlistener_get_base(listener), fd, BEV_OPT_CLOSE_ON_FREE);
    ASSERT(question->stream);
    LIST_INSERT_HEAD(&question->server->questions, question, link);
    bufferevent_setcb(question->stream, readable, NULL, stream_ended, question);
    bufferevent_enable(question->stream, EV_READ);
}

Status local_listen(Arena *arena, Loop *loop, const char *folder, LocalHandler handler, void *data, LocalServer **out)
{
    LocalServer *server = *out = NEW(LocalServer);
    *server = (LocalServer){.folder_fd = open(folder, O_PATH | O_CLOEXEC), .handler = handler, .data = data};
    struct sockaddr_un address = address_in(server->folder_fd);
    unlink(address.sun_path);
    mode_t mask = umask(0177);
    server->listener = evconnlistener_new_bind(loop, accepted, server, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC,
                                               -1, (struct sockaddr *)&address, sizeof address);
    umask(mask);
    return server->listener ? OK : fail(arena, "io", "cannot make %s/admin.sock: %s", folder, strerror(errno));
}

void local_close(LocalServer *server)
{
    if (!server)
        return;
    for (LocalQuestion *question = LIST_FIRST(&server->questions), *next; question; question = next) {
        next = LIST_NEXT(question, link);
        hang_up(question->stream, question);
    }
    if (server->listener)
        evconnlistener_free(server->listener);
    struct sockaddr_un address = address_in(server->folder_fd);
    unlink(address.sun_path);
    close(server->folder_fd);
    free(server);
}

void local_answer(LocalQuestion *question, const char *text, size_t size)
{
    bufferevent_write(question->stream, text, size);
    bufferevent_write(question->stream, "\n", 1);
    bufferevent_setcb(question->stream, NULL, hang_up, stream_ended, question);
    bufferevent_enable(question->stream, EV_WRITE);
}

static Status converse(Arena *arena, const char *folder, int folder_fd, int fd, const char *question, Value *answer)
{
    struct sockaddr_un address = address_in(folder_fd);
    if (folder_fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) != 0) {
        if (errno == EACCES)
            return fail(arena, "io", "cannot open %s/admin.sock; run this as the server's user", folder);
        return fail(arena, "not_running", "no server is running on %s; start one, or pass its folder with --data",
                    folder);
    }
    dprintf(fd, "%s\n", question);
    Buffer received = {arena};
    char bytes[4096];
    for (ssize_t size; (size = read(fd, bytes, sizeof bytes)) > 0;)
        buffer_append(&received, bytes, (size_t)size);
    if (!text_ends(buffer_text(&received), "\n"))
        return fail(arena, "io", "the server hung up before it answered, so the outcome is unknown; see its log");
    *answer = v_bytes(received.bytes, received.size);
    return OK;
}

Status local_ask(Arena *arena, const char *folder, const char *question, Value *answer)
{
    if (strlen(question) > LOCAL_MAX_QUESTION_BYTES)
        return refusal(arena, "too_large", "an admin command may be at most %d bytes long", LOCAL_MAX_QUESTION_BYTES);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int folder_fd = open(folder, O_PATH | O_CLOEXEC);
    Status status = converse(arena, folder, folder_fd, fd, question, answer);
    close(folder_fd);
    close(fd);
    return status;
}
