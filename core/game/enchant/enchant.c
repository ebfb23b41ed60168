#include "host/system.h"

const System ENCHANT_SYSTEM = {"enchant"};
