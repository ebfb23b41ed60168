#include "base/worker.h"

#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

typedef struct Queue {
    Job *first, *last;
} Queue;

struct Worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    Queue waiting, finished; /* under the lock, like `stopping` */
    bool stopping;
    size_t backlog;
    int fd;
};

static void queue_push(Queue *queue, Job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static Job *queue_pop(Queue *queue)
{
    Job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

static void *run(void *data)
{
    Worker *worker = data;
    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        Job *job = queue_pop(&worker->waiting);
        if (!job) {
            pthread_cond_wait(&worker->wake, &worker->lock);
            continue;
        }
        pthread_mutex_unlock(&worker->lock);
        job->work(job);
        pthread_mutex_lock(&worker->lock);
        queue_push(&worker->finished, job);
        eventfd_write(worker->fd, 1);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_new(void)
{
    Worker *worker = NEW(Worker);
    worker->fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    ASSERT(worker->fd >= 0);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->wake, NULL);
    ASSERT(pthread_create(&worker->thread, NULL, run, worker) == 0);
    return worker;
}

void worker_free(Worker *worker)
{
    if (!worker)
        return;
    worker_drain(worker);
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    close(worker->fd);
    free(worker);
}

void worker_submit(Worker *worker, Job *job)
{
    worker->backlog++;
    pthread_mutex_lock(&worker->lock);
    queue_push(&worker->waiting, job);
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&worker->lock);
}

size_t worker_backlog(const Worker *worker)
{
    return worker->backlog;
}

int worker_fd(const Worker *worker)
{
    return worker->fd;
}

void worker_collect(Worker *worker)
{
    eventfd_t signals;
    eventfd_read(worker->fd, &signals);
    pthread_mutex_lock(&worker->lock);
    Queue finished = worker->finished;
    worker->finished = (Queue){0};
    pthread_mutex_unlock(&worker->lock);
    for (Job *job = queue_pop(&finished); job; job = queue_pop(&finished)) {
        worker->backlog--;
        job->done(job);
    }
}

void worker_drain(Worker *worker)
{
    while (worker->backlog) {
        poll(&(struct pollfd){worker->fd, POLLIN}, 1, -1);
        worker_collect(worker);
    }
}
