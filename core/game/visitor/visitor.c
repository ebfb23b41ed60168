#include "host/system.h"

const System VISITOR_SYSTEM = {"visitor"};
