/* A linear model in words and figures, for the window and the command line alike. */
#pragma once

#include "analysis/modes.h"
#include "analysis/transfer.h"

/* To read: 4 digits, true minus signs and raised powers. To paste: 6 digits, in ASCII. */
typedef enum { HA_FIGURES_TO_READ, HA_FIGURES_TO_PASTE } HaFigures;

/* A dash for NaN. */
char *ha_figure_text(double value, HaFigures figures);
/* As in: -1 ± 2j */
char *ha_root_text(double real, double imaginary, HaFigures figures);
/* With commas between them, a pair as one; or the word for none. */
char *ha_roots_text(const HaComplex *roots, guint count, HaFigures figures);

/* The numerator and the denominator, as in: s^2 + 0.75 s + 25. False if they would be too long to
 * read, or cannot be trusted. */
bool ha_transfer_text(const HaTransfer *transfer, HaFigures figures, char **above, char **below);
/* Why the poles and zeros are not given. */
const char *ha_transfer_doubt_text(void);

/* As in: mass 50 %, spring 50 % */
char *ha_participants_text(const HaNaturalMode *mode, guint most);
/* Stability and the stiffness ratio, in a sentence or two. */
char *ha_modes_verdict(const HaModes *modes);
/* As in: At t = 2 */
char *ha_linear_point_text(const HaLinearModel *model);
/* Adds what a user of A, B, C and D must know where dependent stores are tied to inputs. */
void ha_linear_add_caveats(const HaLinearModel *model, HaDiagnostics *diagnostics);
