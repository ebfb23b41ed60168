/* The HTTP routes of an account: signing up, logging in and out, changing the password and deleting it. Passwords are
 * hashed on a worker. */
#pragma once

#include "kernel/host.h"

extern const System CREDENTIALS_SYSTEM;
