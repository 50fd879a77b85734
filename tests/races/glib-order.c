/* GLib orders threads with futexes, which ThreadSanitizer cannot see. Linked into a program, these
 * stand before GLib's functions and tell it of the order that each promises. See build-aux/races.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gio/gio.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define GLIB(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))
/* For those that are called too often to be looked up each time. */
#define REMEMBER(name)                                                                             \
  static __thread __typeof__(&(name)) real;                                                        \
  if (!real)                                                                                       \
  real = GLIB(name)

void g_mutex_lock(GMutex *mutex) {
  REMEMBER(g_mutex_lock);
  real(mutex);
  __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex) {
  REMEMBER(g_mutex_unlock);
  __tsan_release(mutex);
  real(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex) {
  __tsan_release(mutex);
  GLIB(g_cond_wait)(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean(g_once_init_enter)(volatile void *location) {
  gboolean first = GLIB(g_once_init_enter)(location);
  __tsan_acquire((void *)location);
  return first;
}

void(g_once_init_leave)(volatile void *location, gsize result) {
  __tsan_release((void *)location);
  GLIB(g_once_init_leave)(location, result);
}

typedef struct {
  GOnce *once;
  GThreadFunc func;
  gpointer arg;
} Once;

static gpointer run_once(gpointer data) {
  const Once *call = data;
  gpointer result = call->func(call->arg);
  __tsan_release((void *)&call->once->status);
  return result;
}

gpointer g_once_impl(GOnce *once, GThreadFunc func, gpointer arg) {
  gpointer result = GLIB(g_once_impl)(once, run_once, &(Once){once, func, arg});
  __tsan_acquire((void *)&once->status);
  return result;
}

static __thread GDestroyNotify clear_of_box;

static void clear_box(gpointer box) {
  __tsan_acquire(box);
  clear_of_box(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func) {
  __tsan_release(mem_block);
  clear_of_box = clear_func;
  GLIB(g_atomic_rc_box_release_full)(mem_block, clear_func ? clear_box : NULL);
}

static void finish_task(GObject *source, GAsyncResult *task, gpointer data) {
  __tsan_acquire(task);
  ((GAsyncReadyCallback)g_object_get_data(G_OBJECT(task), "finish"))(source, task, data);
  __tsan_release(task);
}

GTask *g_task_new(gpointer source_object, GCancellable *cancellable, GAsyncReadyCallback callback,
                  gpointer callback_data) {
  GTask *task =
      GLIB(g_task_new)(source_object, cancellable, callback ? finish_task : NULL, callback_data);
  g_object_set_data(G_OBJECT(task), "finish", callback);
  return task;
}

static void work_on_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  __tsan_acquire(task);
  ((GTaskThreadFunc)g_object_get_data(G_OBJECT(task), "work"))(task, source, data, cancellable);
  __tsan_release(task);
}

void g_task_run_in_thread(GTask *task, GTaskThreadFunc task_func) {
  g_object_set_data(G_OBJECT(task), "work", task_func);
  __tsan_release(task);
  GLIB(g_task_run_in_thread)(task, work_on_task);
}
