/* The server never stores or shows the bucket's key, and asks for it back until an admin has proved to hold a copy. */
#pragma once

#include "kernel/host.h"

Status key_print_new(Invocation *invocation);
Status key_confirm(Call *call);
