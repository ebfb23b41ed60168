#include "host/system.h"

const System GOLEM_SYSTEM = {"golem"};
