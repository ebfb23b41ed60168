/* A thread that does slow jobs in order, and hands each back to the thread that owns it. */
#pragma once

#include "base/memory.h"

typedef struct Worker Worker;

/* The first member of a job's own struct, which the submitter keeps alive until `done`. */
typedef struct Job {
    void (*work)(struct Job *job); /* on the worker's thread */
    void (*done)(struct Job *job); /* on the owner's, inside worker_collect */
    struct Job *next;
} Job;

Worker *worker_new(void);
/* Finishes every job first. */
void worker_free(Worker *worker);

void worker_submit(Worker *worker, Job *job);
/* Jobs whose `done` has not run yet. */
size_t worker_backlog(const Worker *worker);
/* Readable when there is something to collect. */
int worker_fd(const Worker *worker);
void worker_collect(Worker *worker);
/* Waits for and collects every job, those that `done` submits too. */
void worker_drain(Worker *worker);
