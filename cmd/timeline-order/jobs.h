/* The two jobs of the tool. Each says what goes wrong, and returns the status. */
#ifndef TIMELINE_ORDER_JOBS_H
#define TIMELINE_ORDER_JOBS_H

#include "cmd/timeline-order/report.h"
#include "lib/options.h"

/* Merges loose files into one timeline. */
enum status order_files(struct operands files, struct report *report, struct out *out);

/* Verifies one run's directory, and writes its tape. */
enum status order_directory(const char *path, struct report *report, struct out *out);

#endif
