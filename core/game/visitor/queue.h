/* The visitors that a model has written ahead for each colony, so that no arrival waits for it. One is asked for at a
 * time, which lets each know of those before. */
#pragma once

#include "game/colony/room.h"

extern const Table VISITOR_QUEUES;

typedef struct Queue {
    Value ready;     /* a list of {draft, source, language} */
    int64_t number;  /* of the latest brief */
    bool asking;     /* the model */
    int64_t seen_ms; /* when a member was last there */
    int64_t rest_ms; /* until when the model is not asked, after it has failed */
    Value latest;    /* how the latest visitor's writing went: {prompt, rejections, usd, failure} */
} Queue;

Status queue_load(Call *call, const char *colony, Queue *queue);
Status queue_save(Call *call, const char *colony, const Queue *queue);
/* Asks the model for another, if one is wanted. */
Status queue_fill(Call *call, const Room *room, Queue *queue);
/* The same, wanted or not. */
Status queue_ask(Call *call, const Room *room, Queue *queue);
/* The first who still suits the colony, or else one from the built-in generator, as visits_admit takes them. Null if
 * there is no quest to set. */
Status queue_take(Call *call, const Room *room, Queue *queue, Value *person);
/* The handler of the timer `visitor.written`. */
Status queue_hear(Call *call);
