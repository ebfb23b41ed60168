/* One HTTP request about an account, from its arrival to its answer. It takes up to three steps:
 *
 *   1. A transaction that refuses all that can be refused without hashing.
 *   2. If that set `conclude`: checking and hashing passwords, on a worker.
 *   3. A transaction that runs `conclude`.
 *
 * Both handlers find the Attempt in `call->data`. The answer is held until what they wrote is durable. */
#pragma once

#include "features/logins/logins.h"
#include "features/logins/passwords.h"

#include <stdatomic.h>

/* The state of the system that serves attempts. */
typedef struct Attempts {
    Worker *worker;
    Trigger *hashed;
    atomic_bool stopping;
    Limiter sign_ups, logins, address_guesses, account_guesses;
} Attempts;

typedef struct Attempt {
    Job job;
    Arena arena;
    Host *host;
    Attempts *attempts;
    HttpRequest *request;
    Login login; /* that the request came with */
    Value body;
    const char *player, *address;
    Handler conclude;
    const char *guess, *known_hash; /* a password to check, if any, and what against */
    const char *mismatch;           /* what to say if it is wrong */
    const char *chosen;             /* a password to hash, if any */
    char chosen_hash[PASSWORD_HASH_SIZE];
    bool hashed, matches;
    Status status;
    int success_code;
    const char *cookie;
    Value answer;
} Attempt;

void attempts_start(Attempts *attempts, Host *host);
void attempts_drain(Attempts *attempts);
void attempts_free(Attempts *attempts);
/* Answers the request in the end. `first` is step 1. */
void attempt_begin(Attempts *attempts, Host *host, HttpRequest *request, Handler first);

/* These are for step 1. */
Status attempt_check_origin(Call *call, const Attempt *attempt);
/* Checks the origin too. */
Status attempt_read_body(Call *call, Attempt *attempt, const Schema *fields);
/* Each refuses if the server is too busy to hash, or if the address has tried too often. */
Status attempt_count_sign_up(Call *call, Attempt *attempt);
Status attempt_count_login(Call *call, Attempt *attempt);
/* Counts a login. Step 3 is reached only if the body's `password` is `attempt->player`'s. Otherwise it refuses with
 * `wrong_login`, and `mismatch` as the message. */
Status attempt_require_password(Call *call, Attempt *attempt, const char *mismatch);
