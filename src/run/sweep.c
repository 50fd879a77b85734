#include "run/sweep.h"

#include "base/i18n.h"
#include "run/report.h"

#include <math.h>

enum {
  BATCHES_HELD = 4,   /* for each thread: how far the others may run ahead of a slow one */
  LEAST_BATCHES = 64, /* for each thread, so that all end at about the same time */
  LARGEST_BATCH = 16,
  MOST_THREADS = 1024,
};

typedef struct {
  HaCase *cases;
  guint count;
  bool ready;
} Batch;

typedef struct {
  const HaSweep *sweep;
  GCancellable *cancellable; /* the caller's, and also cancelled if a case is refused */
  guint n_variables;
  guint batch_size, ring_size;
  guint64 n_batches;
  Batch *ring;

  GMutex lock; /* for `ready`, and the rest */
  GCond moved;
  guint64 n_begun, n_delivered;
  bool delivering;
} Pool;

typedef struct {
  HaGauge *gauge; /* NULL without metrics */
  HaDiagnostics *diagnostics;
  HaCase *present;
  guint width;
} Worker;

static bool keep_row(const double *row, gpointer data) {
  Worker *worker = data;
  g_array_append_vals(worker->present->rows, row, worker->width);
  return true;
}

static void read_gauge(const Pool *pool, const Worker *worker, HaCase *it) {
  const HaSweep *sweep = pool->sweep;
  for (guint i = 0; i < pool->n_variables; i++) {
    for (guint k = 0; k < sweep->n_metrics; k++)
      it->measures[i * sweep->n_metrics + k] =
          it->failed ? NAN : ha_gauge_read(worker->gauge, i, sweep->metrics[k]);
    if (!it->message && !it->failed && ha_gauge_is_rough(worker->gauge, i))
      it->message = g_strdup_printf(_("“%s” changes too fast to be followed, so its measures are "
                                      "estimates. Set a shorter “max_step”."),
                                    ha_rig_names(sweep->rig)[i]);
  }
}

static void run_case(const Pool *pool, Worker *worker, HaCase *it, guint64 index) {
  static const double no_times[1];
  const HaSweep *sweep = pool->sweep;
  it->index = index;
  g_clear_pointer(&it->message, g_free);
  g_array_set_size(it->rows, 0);
  g_ptr_array_set_size(worker->diagnostics, 0);
  worker->present = it;
  sweep->choose(index, it->values, sweep->source);
  HaRunRequest request = {.take_row = keep_row, .data = worker, .gauge = worker->gauge};
  if (!sweep->even_rows) {
    request.times = sweep->times ? sweep->times : no_times;
    request.n_times = sweep->n_times;
  }
  it->failed = ha_rig_run(sweep->rig, it->values, &request, pool->cancellable,
                          worker->diagnostics) != HA_RUN_DONE;
  it->message = g_strdup(ha_report_gravest(worker->diagnostics));
  if (worker->gauge)
    read_gauge(pool, worker, it);
}

static bool is_over(const Pool *pool) {
  return g_cancellable_is_cancelled(pool->cancellable);
}

static void run_batch(const Pool *pool, Worker *worker, guint64 number) {
  Batch *batch = &pool->ring[number % pool->ring_size];
  guint64 offset = number * pool->batch_size;
  batch->count = MIN(pool->batch_size, pool->sweep->count - offset);
  for (guint i = 0; i < batch->count && !is_over(pool); i++)
    run_case(pool, worker, &batch->cases[i], pool->sweep->first + offset + i);
}

/* With the lock held, which it lets go of meanwhile. Whoever finds the next batch ready hands it
 * over, so no thread is kept for that alone. */
static void deliver(Pool *pool) {
  const HaSweep *sweep = pool->sweep;
  while (!pool->delivering && !is_over(pool) &&
         pool->ring[pool->n_delivered % pool->ring_size].ready) {
    Batch *batch = &pool->ring[pool->n_delivered % pool->ring_size];
    pool->delivering = true;
    g_mutex_unlock(&pool->lock);
    bool wanted = true;
    for (guint i = 0; i < batch->count && wanted; i++)
      wanted = sweep->take(&batch->cases[i], sweep->data);
    if (!wanted)
      g_cancellable_cancel(pool->cancellable);
    g_mutex_lock(&pool->lock);
    pool->delivering = batch->ready = false;
    pool->n_delivered += wanted;
    g_cond_broadcast(&pool->moved);
  }
}

static gpointer work(gpointer data) {
  Pool *pool = data;
  const HaSweep *sweep = pool->sweep;
  g_autoptr(HaGauge) gauge =
      sweep->n_metrics ? ha_gauge_new(pool->n_variables, sweep->metrics, sweep->n_metrics) : NULL;
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  Worker worker = {gauge, diagnostics, .width = pool->n_variables + 1};
  g_mutex_lock(&pool->lock);
  while (pool->n_begun < pool->n_batches && !is_over(pool)) {
    if (pool->n_begun - pool->n_delivered == pool->ring_size) {
      g_cond_wait(&pool->moved, &pool->lock);
      continue;
    }
    guint64 number = pool->n_begun++;
    g_mutex_unlock(&pool->lock);
    run_batch(pool, &worker, number);
    g_mutex_lock(&pool->lock);
    pool->ring[number % pool->ring_size].ready = true;
    deliver(pool);
  }
  g_cond_broadcast(&pool->moved);
  g_mutex_unlock(&pool->lock);
  return NULL;
}

static void make_ring(Pool *pool) {
  const HaSweep *sweep = pool->sweep;
  pool->ring = g_new0(Batch, pool->ring_size);
  for (Batch *batch = pool->ring; batch < pool->ring + pool->ring_size; batch++) {
    batch->cases = g_new(HaCase, pool->batch_size);
    for (guint i = 0; i < pool->batch_size; i++)
      batch->cases[i] = (HaCase){.values = g_new0(HaKnobValue, ha_rig_knobs(sweep->rig)->len),
                                 .measures = g_new0(double, pool->n_variables * sweep->n_metrics),
                                 .rows = g_array_new(FALSE, FALSE, sizeof(double))};
  }
}

static void free_ring(Pool *pool) {
  for (Batch *batch = pool->ring; batch < pool->ring + pool->ring_size; batch++) {
    for (HaCase *it = batch->cases; it < batch->cases + pool->batch_size; it++) {
      g_free(it->values);
      g_free(it->message);
      g_free(it->measures);
      g_array_unref(it->rows);
    }
    g_free(batch->cases);
  }
  g_free(pool->ring);
}

static void pass_on_cancelling(GCancellable *outer, gpointer inner) {
  g_cancellable_cancel(inner);
}

bool ha_sweep_run(const HaSweep *sweep, GCancellable *cancellable) {
  guint n_threads = sweep->n_threads ? MIN(sweep->n_threads, MOST_THREADS) : g_get_num_processors();
  n_threads = CLAMP(sweep->count, 1, n_threads);
  g_autoptr(GCancellable) own = g_cancellable_new();
  gulong link = cancellable
                    ? g_cancellable_connect(cancellable, G_CALLBACK(pass_on_cancelling), own, NULL)
                    : 0;
  Pool pool = {
      .sweep = sweep,
      .cancellable = own,
      .n_variables = g_strv_length((char **)ha_rig_names(sweep->rig)),
      .batch_size =
          CLAMP(sweep->count / n_threads / LEAST_BATCHES, 1, sweep->even_rows ? 1 : LARGEST_BATCH),
      .ring_size = BATCHES_HELD * n_threads,
  };
  pool.n_batches = (sweep->count + pool.batch_size - 1) / pool.batch_size;
  make_ring(&pool);
  g_mutex_init(&pool.lock);
  g_cond_init(&pool.moved);

  /* With fewer threads than were asked for, it only takes longer. */
  g_autofree GThread **threads = g_new0(GThread *, n_threads);
  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new("sweep", work, &pool, NULL);
  work(&pool);
  for (guint i = 1; i < n_threads; i++)
    if (threads[i])
      g_thread_join(threads[i]);

  g_cancellable_disconnect(cancellable, link);
  g_cond_clear(&pool.moved);
  g_mutex_clear(&pool.lock);
  free_ring(&pool);
  return pool.n_delivered == pool.n_batches;
}

static guint64 start_of_shard(guint64 count, guint64 shard, guint64 n_shards) {
  return count / n_shards * shard + MIN(shard, count % n_shards);
}

void ha_sweep_take_shard(HaSweep *sweep, guint32 shard, guint32 n_shards) {
  guint64 start = start_of_shard(sweep->count, shard, n_shards);
  sweep->first += start;
  sweep->count = start_of_shard(sweep->count, shard + 1, n_shards) - start;
}
