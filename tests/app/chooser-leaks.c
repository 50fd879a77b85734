#include "chooser-leaks.h"

#include <gtk/gtk.h>
#include <pthread.h>
#include <stdbool.h>

typedef void (*AllocationHook)(const volatile void *block, size_t size);
typedef void (*ReleaseHook)(const volatile void *block);
__attribute__((weak)) int __sanitizer_install_malloc_and_free_hooks(AllocationHook allocated,
                                                                    ReleaseHook released);
__attribute__((weak)) void __lsan_ignore_object(const void *block);
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);

/* A chooser also brings so many names that GLib outgrows its first table of quarks, which it made
 * as it was loaded and then drops on purpose. So what libraries allocate then is overlooked. */
static void before_libraries_load(void) {
  if (__lsan_disable)
    __lsan_disable();
}

__attribute__((section(".preinit_array"),
               used)) static void (*const first_call)(void) = before_libraries_load;

__attribute__((constructor)) static void after_libraries_load(void) {
  if (__lsan_enable)
    __lsan_enable();
}

static pthread_t main_thread;
static int chooser_in_test;
/* A chooser's threads start before it is up, and may outlast the test. */
static int chooser_seen;

static void on_allocation(const volatile void *block, size_t size) {
  bool on_main_thread = pthread_equal(pthread_self(), main_thread);
  if (g_atomic_int_get(on_main_thread ? &chooser_in_test : &chooser_seen))
    __lsan_ignore_object((const void *)block);
}

static void on_release(const volatile void *block) {}

static void on_interface_used(gpointer data, gpointer interface) {
  if (G_TYPE_FROM_INTERFACE(interface) == GTK_TYPE_FILE_CHOOSER)
    g_atomic_int_set(&chooser_seen, TRUE);
}

static void on_windows_changed(GListModel *windows, guint position, guint removed, guint added) {
  g_autoptr(GtkWindow) window = added ? g_list_model_get_item(windows, position) : NULL;
  if (GTK_IS_FILE_CHOOSER_DIALOG(window))
    g_atomic_int_set(&chooser_in_test, TRUE);
}

void ha_overlook_chooser_leaks(void) {
  if (!__sanitizer_install_malloc_and_free_hooks || !__lsan_ignore_object)
    return;
  main_thread = pthread_self();
  __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
  g_type_add_interface_check(NULL, on_interface_used);
  g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed),
                   NULL);
  /* Dropping old entries from the list of recent files leaks too, some time after the choice. */
  g_object_set(gtk_settings_get_default(), "gtk-recent-files-max-age", -1, NULL);
}

void ha_stop_overlooking_chooser_leaks(void) {
  g_atomic_int_set(&chooser_in_test, FALSE);
}
