/* Undo and redo: a transaction is a list of lines exchanged. */
#include "model/edit.h"
#include "model/gap.h"

typedef struct {
  guint index;
  const HaLine *before, *after;
} Change;

typedef struct {
  char *label;
  guint gesture;
  guint revision; /* names the state after it */
  GArray *changes;
} Transaction;

struct HaHistory {
  GPtrArray *transactions;
  guint n_done; /* the rest are undone */
  Transaction *open;
  guint depth;
  guint last_revision, saved_revision;
};

static void transaction_free(gpointer data) {
  Transaction *transaction = data;
  g_free(transaction->label);
  g_array_unref(transaction->changes);
  g_free(transaction);
}

HaHistory *ha_history_new(void) {
  HaHistory *history = g_new0(HaHistory, 1);
  history->transactions = g_ptr_array_new_with_free_func(transaction_free);
  return history;
}

void ha_history_free(HaHistory *history) {
  g_clear_pointer(&history->open, transaction_free);
  g_ptr_array_unref(history->transactions);
  g_free(history);
}

static Transaction *last_done(const HaHistory *history) {
  return history->n_done ? history->transactions->pdata[history->n_done - 1] : NULL;
}

static Transaction *first_undone(const HaHistory *history) {
  return history->n_done < history->transactions->len
             ? history->transactions->pdata[history->n_done]
             : NULL;
}

static guint revision(const HaHistory *history) {
  return history->n_done ? last_done(history)->revision : 0;
}

void ha_history_mark_saved(HaHistory *history) {
  history->saved_revision = revision(history);
}

void ha_edit_mark_modified(HaDocument *document) {
  document->history->saved_revision = ++document->history->last_revision;
}

bool ha_edit_is_modified(const HaDocument *document) {
  const HaHistory *history = document->history;
  return revision(history) != history->saved_revision ||
         (history->open && history->open->changes->len);
}

void ha_history_exchange(HaDocument *document, guint index, const HaLine *before,
                         const HaLine *after) {
  g_assert(document->history->open);
  Change change = {index, before, after};
  g_array_append_val(document->history->open->changes, change);
  ha_document_exchange(document, index, before, after);
}

void ha_edit_begin(HaDocument *document, const char *label, guint gesture) {
  HaHistory *history = document->history;
  if (history->depth++)
    return;
  history->open = g_new(Transaction, 1);
  *history->open =
      (Transaction){g_strdup(label), gesture, 0, g_array_new(FALSE, FALSE, sizeof(Change))};
}

void ha_edit_end(HaDocument *document) {
  HaHistory *history = document->history;
  g_assert(history->depth);
  if (--history->depth)
    return;
  Transaction *transaction = g_steal_pointer(&history->open);
  if (!transaction->changes->len) {
    transaction_free(transaction);
    return;
  }
  Transaction *last = last_done(history);
  if (last && transaction->gesture && last->gesture == transaction->gesture &&
      !first_undone(history)) {
    g_array_append_vals(last->changes, transaction->changes->data, transaction->changes->len);
    transaction_free(transaction);
  } else {
    g_ptr_array_set_size(history->transactions, history->n_done++);
    g_ptr_array_add(history->transactions, transaction);
  }
  last_done(history)->revision = ++history->last_revision;
}

const char *ha_edit_undo_label(const HaDocument *document) {
  const Transaction *transaction = last_done(document->history);
  return transaction ? transaction->label : NULL;
}

const char *ha_edit_redo_label(const HaDocument *document) {
  const Transaction *transaction = first_undone(document->history);
  return transaction ? transaction->label : NULL;
}

static void replay(HaDocument *document, const GArray *changes, bool backwards) {
  HaGap gap = ha_gap_open(document);
  for (guint i = 0; i < changes->len; i++) {
    Change change = g_array_index(changes, Change, backwards ? changes->len - 1 - i : i);
    if (backwards)
      change = (Change){change.index, change.after, change.before};
    ha_gap_move(&gap, change.index + (change.before != NULL));
    ha_document_exchange(document, change.index, change.before, change.after);
  }
  ha_gap_close(&gap);
}

bool ha_edit_undo(HaDocument *document) {
  const Transaction *transaction = last_done(document->history);
  if (!transaction || document->history->open)
    return false;
  replay(document, transaction->changes, true);
  document->history->n_done--;
  return true;
}

bool ha_edit_abandon(HaDocument *document, guint gesture) {
  HaHistory *history = document->history;
  if (!history->n_done || last_done(history)->gesture != gesture || !ha_edit_undo(document))
    return false;
  g_ptr_array_set_size(history->transactions, history->n_done);
  return true;
}

bool ha_edit_redo(HaDocument *document) {
  const Transaction *transaction = first_undone(document->history);
  if (!transaction || document->history->open)
    return false;
  replay(document, transaction->changes, false);
  document->history->n_done++;
  return true;
}
