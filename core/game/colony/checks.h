/* Proofs from stored colonies: the audit, and `colony replay`. */
#pragma once

#include "kernel/setup.h"

void colony_audit(Audit *audit);
Status colony_replay(Invocation *invocation);
