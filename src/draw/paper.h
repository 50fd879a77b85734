/* A PDF of numbered pages, which headings, paragraphs, tables, pictures and formulas flow over. All
 * text is plain, never markup. It belongs to the thread that made it. */
#pragma once

#include "draw/picture.h"
#include "equations/worksheet.h"

typedef enum { HA_PAPER_A4, HA_PAPER_LETTER } HaPaperSize;

/* What the locale's LC_PAPER asks for. */
HaPaperSize ha_paper_size_of_locale(void);

typedef struct HaPaper HaPaper;

/* The title heads the first page, and stands at the foot of each. */
HaPaper *ha_paper_new(HaPaperSize size, const char *title, const char *byline);
void ha_paper_free(HaPaper *paper);

/* These three stay on one page with what follows them. Sections are numbered. */
void ha_paper_section(HaPaper *paper, const char *heading);
void ha_paper_subsection(HaPaper *paper, const char *heading);
void ha_paper_lead_in(HaPaper *paper, const char *text);

void ha_paper_paragraph(HaPaper *paper, const char *text);
/* Shrunk to fit if it must be, with a numbered caption. */
void ha_paper_figure(HaPaper *paper, const HaPicture *picture, const char *caption);

/* Whether it can be set without shrinking any line beyond reading. */
bool ha_paper_fits_worksheet(HaPaper *paper, const HaWorksheet *worksheet);
void ha_paper_worksheet(HaPaper *paper, const HaWorksheet *worksheet);

typedef struct {
  guint n_columns;
  guint numbers;    /* a bit for each column that is set flush right */
  GPtrArray *cells; /* of strings, row by row; the first row heads the table on each of its pages */
} HaPaperTable;

/* A column with nothing beneath its heading is left out. */
void ha_paper_table(HaPaper *paper, const HaPaperTable *table);

/* The whole file. */
GBytes *ha_paper_finish(HaPaper *paper, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPaper, ha_paper_free)
