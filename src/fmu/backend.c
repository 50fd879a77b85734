/* The back end of an FMU, which needs no library. */
#include "solve/backend.h"

#include "fmu/band.h"
#include "solve/small-lu.h"

static void leave_to_ledger(void *band) {}

/* They serve only the advice on stability, which the export gives and an FMU does not. */
static bool find_no_eigenvalues(int size, double *matrix, double *real, double *imaginary,
                                double *work) {
  return false;
}

const HaBackend ha_backend = {
    .dense_factor = ha_small_factor,
    .dense_solve = ha_small_solve,
    .sparse_new = ha_band_new,
    .sparse_free = leave_to_ledger,
    .sparse_factor = ha_band_factor,
    .sparse_solve = ha_band_solve,
    .eigenvalues = find_no_eigenvalues,
};
