// The loops over whole columns, on vectors. They give the same bits as plain loops would.
#pragma once

#include "base/cpu.h"
#include "geom/column.h"

// As operator_apply_to, for as many values as fill whole vectors. Returns how many that is.
CPU_KERNEL(size_t, operate_on_vectors, Operator operation, Operands operands, size_t count,
           double *out);

CPU_KERNEL(ColumnSummary, summarise, const double *values, size_t count);
