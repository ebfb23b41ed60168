/* The HTTP routes of an account: signing up, logging in and out, changing the password, downloading its data and
 * deleting it. */
#pragma once

#include "kernel/host.h"

extern const System CREDENTIALS_SYSTEM;
