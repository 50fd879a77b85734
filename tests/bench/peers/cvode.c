/* CVODE's BDF with compiled equations and their exact Jacobian: KLU for a ladder, else dense. */
#include "problem.h"

#if __has_include(<cvode/cvode.h>)
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <string.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_klu.h>

enum { SPARSE = PROBLEM <= STIFF };

static int find_rates(double t, N_Vector x, N_Vector dx, void *data) {
  rates(NV_DATA_S(x), NV_DATA_S(dx));
  return 0;
}

static void enter_dense(void *data, int row, int column, double value) {
  SUNMatrix matrix = data;
  SM_ELEMENT_D(matrix, row, column) = value;
}

/* The columns' starts are zero beforehand. */
static void enter_sparse(void *data, int row, int column, double value) {
  SUNMatrix matrix = data;
  sunindextype *start = SM_INDEXPTRS_S(matrix);
  if (start[column + 1] == 0)
    start[column + 1] = start[column];
  SM_INDEXVALS_S(matrix)[start[column + 1]] = row;
  SM_DATA_S(matrix)[start[column + 1]++] = value;
}

static int find_jacobian(double t, N_Vector x, N_Vector dx, SUNMatrix matrix, void *data,
                         N_Vector a, N_Vector b, N_Vector c) {
  slopes(NV_DATA_S(x), SPARSE ? enter_sparse : enter_dense, matrix);
  return 0;
}

static int solve(double rtol, double atol, double rows[][OUTPUTS]) {
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector x = N_VNew_Serial(N, context);
  memcpy(NV_DATA_S(x), START, sizeof START);
  SUNMatrix matrix =
      SPARSE ? SUNSparseMatrix(N, N, 3 * N, SUN_CSC_MAT, context) : SUNDenseMatrix(N, N, context);
  SUNLinearSolver linear = (SPARSE ? SUNLinSol_KLU : SUNLinSol_Dense)(x, matrix, context);
  void *cvode = CVodeCreate(CV_BDF, context);
  CVodeInit(cvode, find_rates, 0, x);
  CVodeSStolerances(cvode, rtol, atol);
  CVodeSetLinearSolver(cvode, linear, matrix);
  CVodeSetJacFn(cvode, find_jacobian);
  CVodeSetMaxNumSteps(cvode, 10000000);
  int failed = 0;
  for (int row = 0; row < POINTS && !failed; row++) {
    double t = 0;
    failed = row > 0 && CVode(cvode, STOP * row / (POINTS - 1), x, &t, CV_NORMAL) < 0;
    outputs(NV_DATA_S(x), rows[row]);
  }
  CVodeFree(&cvode);
  SUNLinSolFree(linear);
  SUNMatDestroy(matrix);
  N_VDestroy(x);
  SUNContext_Free(&context);
  return failed;
}

int main(int argc, char **argv) {
  return measure(argc, argv, solve);
}
#endif
