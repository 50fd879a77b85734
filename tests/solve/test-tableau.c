/* The order conditions, one for each rooted tree: Σ b·Φ(tree) = 1 / density(tree). */
#include "ode.h"
#include "solve/stepper.h"

enum { HIGHEST = 6, MOST_TREES = 2048 };

/* A W-method has a second kind of vertex, with one child, for the matrix that stands in for the
 * Jacobian. Trees that hold one must sum to zero. */
typedef struct {
  int order;
  double weights[HA_MAX_STAGES];
  double inverse_density;
  bool takes_children;
} Tree;

typedef struct {
  int count;
  Tree trees[MOST_TREES];
} Forest;

static void graft(Forest *forest, const HaTableau *tableau, const Tree *root, const Tree *child,
                  const double (*matrix)[HA_MAX_STAGES]) {
  g_assert_cmpint(forest->count, <, MOST_TREES);
  Tree *tree = &forest->trees[forest->count++];
  *tree = (Tree){.order = root->order + child->order, .takes_children = matrix == tableau->a};
  if (tree->takes_children)
    tree->inverse_density =
        root->inverse_density * root->order * child->inverse_density / tree->order;
  for (int i = 0; i < tableau->stages; i++)
    for (int j = 0; j < tableau->stages; j++)
      tree->weights[i] += root->weights[i] * matrix[i][j] * child->weights[j];
}

/* Every tree is a smaller one with one more child on its root. Some come out more than once. */
static Forest *grow(const HaTableau *tableau) {
  Forest *forest = g_new0(Forest, 1);
  forest->trees[forest->count++] = (Tree){1, {1, 1, 1, 1, 1, 1, 1}, 1, true};
  for (int order = 2; order <= HIGHEST; order++) {
    const int smaller = forest->count;
    for (int r = 0; r < smaller; r++) {
      for (int c = 0; c < smaller; c++) {
        const Tree *root = &forest->trees[r], *child = &forest->trees[c];
        if (root->order + child->order != order || !root->takes_children)
          continue;
        graft(forest, tableau, root, child, tableau->a);
        if (r == 0 && tableau->gamma[0][0] != 0)
          graft(forest, tableau, root, child, tableau->gamma);
      }
    }
  }
  return forest;
}

static int order_of(const HaTableau *tableau, const double *b, double theta) {
  g_autofree Forest *forest = grow(tableau);
  for (int k = 0; k < forest->count; k++) {
    const Tree *tree = &forest->trees[k];
    double sum = 0;
    for (int i = 0; i < tableau->stages; i++)
      sum += b[i] * tree->weights[i];
    if (fabs(sum - tree->inverse_density * pow(theta, tree->order)) > 1e-13)
      return tree->order - 1;
  }
  return HIGHEST;
}

static void check_dense(const HaTableau *tableau) {
  /* A Rosenbrock method's interpolant counts on the true Jacobian, which merges the two matrices.
   */
  HaTableau merged = *tableau;
  for (int i = 0; i < tableau->stages; i++) {
    for (int j = 0; j < tableau->stages; j++) {
      merged.a[i][j] += tableau->gamma[i][j];
      merged.gamma[i][j] = 0;
    }
  }
  for (int fifths = 1; fifths <= 5; fifths++) {
    double b[HA_MAX_STAGES] = {0}, theta = fifths / 5.0;
    for (int i = 0; i < tableau->stages; i++) {
      for (int k = 0; k < tableau->dense_degree; k++)
        b[i] += tableau->dense[k][i] * pow(theta, k + 1);
      if (fifths == 5)
        g_assert_cmpfloat_with_epsilon(b[i], tableau->b[i], 1e-13);
    }
    g_assert_cmpint(order_of(&merged, b, theta), >=, tableau->dense_order);
  }
}

static void check_modes(const HaTableau *tableau) {
  for (int i = 0; i < tableau->stages; i++) {
    for (int j = 0; j < tableau->stages; j++) {
      double identity = 0, matrix = 0;
      for (int m = 0; m < tableau->n_modes; m++) {
        const HaEigenmode *mode = &tableau->modes[m];
        Number part = CMPLX(mode->right[i][0], mode->right[i][1]) *
                      CMPLX(mode->left[j][0], mode->left[j][1]) * (mode->value[1] ? 2 : 1);
        identity += creal(part);
        matrix += creal(part * CMPLX(mode->value[0], mode->value[1]));
      }
      g_assert_cmpfloat_with_epsilon(identity, i == j, 1e-14);
      g_assert_cmpfloat_with_epsilon(matrix, tableau->a[i][j], 1e-14);
    }
  }
}

static void test_order_conditions_hold(const char *name) {
  const HaMethod *method = ha_method_of(ha_method_named(name));
  const HaTableau *tableau = method->tableau;
  g_assert_cmpint(order_of(tableau, tableau->b, 1), ==, method->info.order);

  double embedded[HA_MAX_STAGES] = {0};
  for (int i = 0; i < tableau->stages; i++) {
    double row_sum = 0;
    for (int j = 0; j < tableau->stages; j++)
      row_sum += tableau->a[i][j];
    g_assert_cmpfloat_with_epsilon(row_sum, tableau->c[i], 1e-14);
    embedded[i] = tableau->b[i] - tableau->error[i];
  }
  if (tableau->embedded_order)
    g_assert_cmpint(order_of(tableau, embedded, 1), ==, tableau->embedded_order);
  if (tableau->n_modes) {
    check_modes(tableau);
  } else {
    g_assert_cmpint(tableau->dense_order, >=, method->info.order - 1);
    check_dense(tableau);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (int k = 0; k < ha_method_count(); k++)
    if (ha_method_of(ha_method_at(k))->tableau)
      add_for_each("/tableau/order-conditions-hold", (const char *[]){ha_method_at(k)->name, NULL},
                   test_order_conditions_hold);
  return g_test_run();
}
