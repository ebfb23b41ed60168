/* Proofs from stored colonies: the audit, and `colony replay`. */
#pragma once

#include "host/setup.h"

void colony_audit(Audit *audit);
Status colony_replay(Invocation *invocation);
