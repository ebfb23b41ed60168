#include "host/system.h"

const System QUARRY_SYSTEM = {"quarry"};
