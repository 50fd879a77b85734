#include "app/errand.h"

/* It does not hold its owner, so a window closes at once. It holds the application, so that the
 * process does not end under a worker's feet. */
typedef struct {
  GObject *owner; /* weak */
  void (*done)(gpointer owner, HaJob *job);
  GApplication *application;
} Errand;

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Errand *errand = data;
  g_autoptr(GObject) owner = errand->owner ? g_object_ref(errand->owner) : NULL;
  g_clear_weak_pointer(&errand->owner);
  HaJob *job = g_task_get_task_data(G_TASK(result));
  job->ended = true;
  if (owner)
    errand->done(owner, job);
  if (errand->application)
    g_application_release(errand->application);
}

static void run_in_thread(GTask *task, gpointer source, gpointer job, GCancellable *cancellable) {
  ha_job_run(job);
  g_task_return_boolean(task, TRUE);
}

void ha_errand_start(HaJob *job, gpointer owner, void (*done)(gpointer owner, HaJob *job)) {
  Errand *errand = g_new(Errand, 1);
  *errand = (Errand){.done = done, .application = g_application_get_default()};
  g_set_weak_pointer(&errand->owner, owner);
  if (errand->application)
    g_application_hold(errand->application);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, errand);
  g_task_set_task_data(task, ha_job_ref(job), (GDestroyNotify)ha_job_unref);
  g_task_run_in_thread(task, run_in_thread);
}
