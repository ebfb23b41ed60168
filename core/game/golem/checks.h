/* Proves from the stored rows that each golem is in exactly one place. */
#pragma once

#include "store/audit.h"

void golem_audit(Audit *audit);
