#include "app/errand.h"

/* It does not hold its owner, so a window closes at once. It holds the application, so that the
 * process does not end under a worker's feet. */
typedef struct {
  void (*work)(gpointer data);
  gpointer data;
  GDestroyNotify release;
  GObject *owner; /* weak */
  void (*done)(gpointer owner, gpointer data);
  GApplication *application;
} Errand;

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Errand *errand = data;
  g_autoptr(GObject) owner = errand->owner ? g_object_ref(errand->owner) : NULL;
  g_clear_weak_pointer(&errand->owner);
  if (owner)
    errand->done(owner, errand->data);
  errand->release(errand->data);
  if (errand->application)
    g_application_release(errand->application);
}

static void run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Errand *errand = data;
  errand->work(errand->data);
  g_task_return_boolean(task, TRUE);
}

void ha_errand_send(void (*work)(gpointer data), gpointer data, GDestroyNotify release,
                    gpointer owner, void (*done)(gpointer owner, gpointer data)) {
  Errand *errand = g_new(Errand, 1);
  *errand = (Errand){work, data, release, NULL, done, g_application_get_default()};
  g_set_weak_pointer(&errand->owner, owner);
  if (errand->application)
    g_application_hold(errand->application);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, errand);
  g_task_set_task_data(task, errand, NULL);
  g_task_run_in_thread(task, run_in_thread);
}

typedef struct {
  HaJob *job;
  void (*done)(gpointer owner, HaJob *job);
} JobErrand;

static void run_job(gpointer data) {
  ha_job_run(((JobErrand *)data)->job);
}

static void end_job(gpointer owner, gpointer data) {
  JobErrand *errand = data;
  errand->job->ended = true;
  errand->done(owner, errand->job);
}

static void release_job(gpointer data) {
  JobErrand *errand = data;
  errand->job->ended = true;
  ha_job_unref(errand->job);
  g_free(errand);
}

void ha_errand_start(HaJob *job, gpointer owner, void (*done)(gpointer owner, HaJob *job)) {
  JobErrand *errand = g_new(JobErrand, 1);
  *errand = (JobErrand){ha_job_ref(job), done};
  ha_errand_send(run_job, errand, release_job, owner, end_job);
}
