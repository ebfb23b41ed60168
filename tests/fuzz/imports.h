#pragma once

#include "kernel/call.h"

Status sow_imports(Call *call);
Status run_import(Call *call);
