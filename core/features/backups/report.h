/* What the console and the metrics are told about backups. */
#pragma once

#include "features/backups/state.h"

/* Between transactions: takes in what the copier's last job found on the shelf. */
void report_contents(Host *host);
/* Between transactions: redraws the console if a trouble has come or gone. */
void report_troubles(Host *host);

Status report_list(Call *call);
Status report_metrics(Call *call);
