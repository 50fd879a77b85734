/* Opening, saving and closing: no way through them loses work. */
#include "harness.h"

#include "app/draft.h"
#include "model/edit.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static const char MODEL[] = "bondgraph 1\n"
                            "# A comment that must stay.\n"
                            "Se push(1) at (0, 0)\n"
                            "I mass(2) at (120, 0)\n"
                            "push -> mass\n";

static HaDocument *document_of(HaWindow *window) {
  return ha_session_get_document(ha_window_get_session(window));
}

static void edit(HaWindow *window) {
  g_assert_true(ha_edit_set_value(document_of(window), "mass", "7", NULL));
  ha_session_edited(ha_window_get_session(window));
}

static HaWindow *open_and_edit(const char *file) {
  HaWindow *window = ha_harness_open(file, MODEL);
  edit(window);
  return window;
}

static guint count_windows(void) {
  return g_list_length(gtk_application_get_windows(ha_harness_application()));
}

static bool file_holds(const char *file, const char *part) {
  g_autofree char *text = NULL;
  return g_file_get_contents(file, &text, NULL, NULL) && strstr(text, part);
}

static void test_title_shows_unsaved_changes(void) {
  HaWindow *window = open_and_edit("a<b&c.bgraph");
  g_assert_nonnull(ha_harness_find_label(window, "• a<b&c"));
  ha_harness_keys(window, "ctrl+s");
  g_assert_nonnull(ha_harness_find_label(window, "a<b&c"));
  g_assert_true(file_holds("a<b&c.bgraph", "# A comment that must stay."));
  g_assert_true(file_holds("a<b&c.bgraph", "mass(7)"));
  ha_harness_keys(window, "ctrl+w");
  g_assert_cmpuint(count_windows(), ==, 0);
}

static void test_closing_asks_before_work_is_lost(void) {
  HaWindow *window = open_and_edit("asked.bgraph");
  ha_harness_keys(window, "ctrl+w");
  ha_harness_dialog(window);
  ha_harness_screenshot("question");
  ha_harness_answer(window, "Cancel");
  g_assert_true(ha_edit_is_modified(document_of(window)));
  ha_harness_keys(window, "ctrl+w");
  ha_harness_answer(window, "Discard");
  g_assert_cmpuint(count_windows(), ==, 0);
  g_assert_true(file_holds("asked.bgraph", MODEL));
}

static void test_quitting_asks_in_each_window_with_work(void) {
  HaWindow *first = open_and_edit("first.bgraph"), *second = open_and_edit("second.bgraph");
  ha_harness_keys(ha_harness_open("third.bgraph", MODEL), "ctrl+q");
  ha_harness_answer(first, "Save");
  ha_harness_answer(second, "Cancel");
  g_assert_cmpuint(count_windows(), ==, 1);
  g_assert_true(file_holds("first.bgraph", "mass(7)"));
  g_assert_true(ha_edit_is_modified(document_of(second)));
  ha_harness_close_all();
}

static void test_failed_or_cancelled_save_keeps_the_window(void) {
  g_assert_no_errno(g_mkdir("stick", 0700));
  HaWindow *window = open_and_edit("stick/model.bgraph");
  g_assert_no_errno(g_rename("stick", "pulled-out"));
  ha_harness_keys(window, "ctrl+w");
  ha_harness_answer(window, "Save");
  g_assert_nonnull(ha_harness_find_text(ha_harness_dialog(window), "model.bgraph"));
  ha_harness_screenshot("failed-save");
  ha_harness_answer(window, "Save As…");
  ha_harness_answer(window, "Cancel");
  g_assert_true(ha_edit_is_modified(document_of(window)));

  /* The wish to close is forgotten, too. */
  ha_harness_keys(window, "ctrl+shift+s");
  ha_harness_choose_file(window, "rescued");
  g_assert_true(file_holds("rescued.bgraph", "mass(7)"));
  g_assert_cmpuint(count_windows(), ==, 1);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "rescued");
  ha_harness_close_all();
}

static void test_file_is_open_in_one_window_only(void) {
  HaWindow *first = open_and_edit("once.bgraph");
  HaWindow *second = ha_harness_open("other.bgraph", MODEL);
  g_assert_true(first != second);
  g_assert_no_errno(symlink("once.bgraph", "link.bgraph"));
  ha_harness_open("link.bgraph", NULL);
  g_assert_cmpuint(count_windows(), ==, 2);
  g_assert_true(ha_edit_is_modified(document_of(first)));
  ha_harness_close_all();
}

static void test_start_page_opens_a_chosen_file(void) {
  g_assert_true(g_file_set_contents("chosen.bgraph", MODEL, -1, NULL));
  HaWindow *window = ha_harness_start();
  ha_harness_click(ha_harness_find_label(window, "Open…"));
  ha_harness_choose_file(window, "chosen.bgraph");
  g_assert_cmpuint(ha_harness_study(window)->graph->n_elements, ==, 2);
  g_assert_cmpuint(count_windows(), ==, 1);
  ha_harness_close_all();
}

static void test_missing_file_is_created_only_by_saving(void) {
  HaWindow *window = ha_harness_open("fresh.bgraph", NULL);
  g_assert_false(g_file_test("fresh.bgraph", G_FILE_TEST_EXISTS));
  ha_harness_keys(window, "ctrl+s");
  g_assert_true(file_holds("fresh.bgraph", "bondgraph 1"));
  ha_harness_close_all();
}

static void test_unreadable_file_is_named(void) {
  g_assert_no_errno(g_mkdir("folder.bgraph", 0700));
  HaWindow *window = ha_harness_start();
  g_autoptr(GFile) file = g_file_new_for_path("folder.bgraph");
  ha_window_open(window, file);
  g_assert_nonnull(ha_harness_find_text(ha_harness_dialog(window), "folder.bgraph"));
  ha_harness_answer(window, "Close");
  g_assert_null(ha_window_get_session(window));
  ha_harness_close_all();
}

static void test_closed_window_lets_go_of_its_model(void) {
  HaWindow *window = ha_harness_open("brief.bgraph", MODEL);
  HaSession *session = NULL;
  g_set_weak_pointer(&session, ha_window_get_session(window));
  ha_harness_keys(window, "ctrl+w");
  HA_WAIT_UNTIL(g_atomic_pointer_get(&session) == NULL);
}

static void test_file_with_errors_keeps_every_line(void) {
  g_autofree char *text = g_strconcat(MODEL, "R (((\n?? no statement\nmass -> nowhere\n", NULL);
  HaWindow *window = ha_harness_open("faulty.bgraph", text);
  edit(window);
  ha_harness_keys(window, "alt+4 ctrl+s");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "“nowhere”"));
  g_autoptr(GString) expected = g_string_new(text);
  g_string_replace(expected, "mass(2)", "mass(7)", 1);
  g_assert_true(file_holds("faulty.bgraph", expected->str));
  ha_harness_close_all();
}

/* A limit on the size of files stands in for a full disk. */
static void test_full_disk_leaves_the_old_file_whole(void) {
  HaWindow *window = open_and_edit("full.bgraph");
  struct rlimit usual;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){3, usual.rlim_max}));
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));
  g_assert_nonnull(ha_harness_find_text(ha_harness_dialog(window), g_strerror(EFBIG)));
  g_assert_true(file_holds("full.bgraph", MODEL));
  g_assert_true(ha_edit_is_modified(document_of(window)));
  ha_harness_close_all();
}

static void change_elsewhere(const char *file, const char *line) {
  g_autofree char *text = g_strconcat(MODEL, line, NULL);
  g_assert_true(g_file_set_contents(file, text, -1, NULL));
}

static void test_change_on_disk_is_noticed_and_never_lost_unasked(void) {
  HaWindow *window = ha_harness_open("shared.bgraph", MODEL);
  change_elsewhere("shared.bgraph", "param theirs = 1\n");
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Reload"));
  ha_harness_settle();
  ha_harness_screenshot("changed");
  ha_harness_click(ha_harness_find_label(window, "Reload"));
  g_assert_nonnull(ha_document_find(document_of(window), HA_NO_ID, "theirs"));
  g_assert_null(ha_harness_find_label(window, "Reload"));

  edit(window);
  change_elsewhere("shared.bgraph", "param later = 1\n");
  g_action_group_activate_action(G_ACTION_GROUP(window), "reload", NULL);
  ha_harness_answer(window, "Cancel");
  ha_harness_keys(window, "ctrl+s");
  ha_harness_dialog(window);
  ha_harness_screenshot("conflict");
  g_assert_true(file_holds("shared.bgraph", "later"));
  ha_harness_answer(window, "Replace");
  g_assert_true(file_holds("shared.bgraph", "mass(7)"));
  g_assert_null(ha_harness_find_label(window, "Reload"));

  g_assert_no_errno(g_unlink("shared.bgraph"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "Save Again"));
  ha_harness_close_all();
}

/* The path of a draft that holds `part`, or NULL. */
static char *find_draft(const char *part) {
  g_autoptr(GDir) folder = g_dir_open("halfarrow/drafts", 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *path = g_build_filename("halfarrow/drafts", name, NULL);
    if (g_str_has_suffix(name, ".bgraph") && file_holds(path, part))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static bool has_draft(const char *part) {
  g_autofree char *path = find_draft(part);
  return path != NULL;
}

static void test_work_survives_a_killed_program(void) {
  g_assert_true(g_file_set_contents("my 100%.bgraph", MODEL, -1, NULL));
  g_autoptr(GSubprocess) program = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL,
                                                    g_getenv("HA_PROGRAM"), "my 100%.bgraph", NULL);
  ha_harness_xdotool("search --sync --onlyvisible --name ^my.100%%$ windowfocus --sync key g");
  HA_WAIT_UNTIL(has_draft("\nGY "));
  g_autofree char *draft = find_draft("\nGY ");
  GStatBuf status;
  g_assert_no_errno(g_stat(draft, &status));
  g_assert_cmpuint(status.st_mode & (S_IRWXG | S_IRWXO), ==, 0);

  HaWindow *window = ha_harness_open("my 100%.bgraph", NULL);
  g_assert_null(ha_harness_find_dialog(window)); /* its owner is alive */
  g_subprocess_force_exit(program);
  g_assert_true(g_subprocess_wait(program, NULL, NULL));
  change_elsewhere("my 100%.bgraph", "param meanwhile = 1\n");

  ha_window_offer_drafts(window);
  ha_harness_answer(window, "Not Now");
  ha_harness_open("my 100%.bgraph", NULL);
  g_assert_nonnull(ha_harness_find_text(ha_harness_dialog(window), "“my 100%”"));
  ha_harness_screenshot("recover");
  ha_harness_answer(window, "Recover");
  g_assert_cmpuint(count_windows(), ==, 1);
  g_assert_true(ha_edit_is_modified(document_of(window)));
  g_assert_true(has_draft("\nGY "));

  ha_harness_keys(window, "ctrl+s");
  ha_harness_answer(window, "Replace");
  g_assert_true(file_holds("my 100%.bgraph", "\nGY "));
  g_assert_false(has_draft(""));
  ha_harness_close_all();
}

static void abandon_draft(const char *name) {
  g_autoptr(HaDocument) document = ha_document_read(MODEL, strlen(MODEL), NULL);
  HaDraft *draft = ha_draft_new();
  ha_draft_begin_write(draft, document, name, NULL);
  ha_draft_free(draft);
}

static void test_each_draft_is_offered_and_goes_when_discarded(void) {
  abandon_draft("one");
  abandon_draft("two");
  HaWindow *window = ha_harness_start();
  ha_harness_answer(window, "Discard");
  ha_harness_answer(window, "Recover");
  g_autofree char *text = ha_document_write(document_of(window));
  g_assert_cmpstr(text, ==, MODEL);
  ha_harness_keys(window, "ctrl+w");
  ha_harness_answer(window, "Discard");
  g_assert_false(has_draft(""));
}

static void test_recent_models_open_from_the_start_page_and_the_menu(void) {
  ha_harness_open("last_week.bgraph", MODEL);
  ha_harness_open("deleted.bgraph", MODEL);
  ha_harness_open("yesterday.bgraph", MODEL);
  ha_harness_close_all();
  g_assert_no_errno(g_unlink("deleted.bgraph"));
  HaWindow *window = ha_harness_start();
  g_assert_null(ha_harness_find_label(window, "deleted"));
  ha_harness_click(ha_harness_find_label(window, "yesterday"));
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "yesterday");

  ha_harness_click(ha_harness_find_tooltip(window, "Recent Models"));
  HA_WAIT_UNTIL(ha_harness_find_label(window, "last_week — ~"));
  ha_harness_screenshot("recent");
  ha_harness_click(ha_harness_find_label(window, "last_week — ~"));
  HA_WAIT_UNTIL(count_windows() == 2);
  ha_harness_close_all();
}

/* A label stands in for a file manager. */
static void test_dropped_file_opens(void) {
  g_assert_true(g_file_set_contents("dropped.bgraph", MODEL, -1, NULL));
  HaWindow *window = ha_harness_start();
  g_autoptr(GFile) file = g_file_new_for_path("dropped.bgraph");
  g_autofree char *uri = g_file_get_uri(file), *list = g_strconcat(uri, "\r\n", NULL);
  g_autoptr(GBytes) bytes = g_bytes_new(list, strlen(list));
  g_autoptr(GdkContentProvider) content =
      gdk_content_provider_new_for_bytes("text/uri-list", bytes);
  GtkDragSource *source = gtk_drag_source_new();
  gtk_drag_source_set_content(source, content);
  GtkWidget *heading = ha_harness_find_text(window, "Draw a bond graph");
  gtk_widget_add_controller(heading, GTK_EVENT_CONTROLLER(source));

  ha_harness_point(heading, 10, 5);
  ha_harness_xdotool("mousedown 1 sleep 0.2 mousemove_relative 30 0");
  HA_WAIT_UNTIL(gtk_drag_source_get_drag(source));
  ha_harness_xdotool("mousemove_relative 30 0 sleep 0.1 mousemove_relative 30 0");
  HA_WAIT_UNTIL(gdk_drag_get_selected_action(gtk_drag_source_get_drag(source)));
  ha_harness_xdotool("mouseup 1");
  HA_WAIT_UNTIL(ha_window_get_session(window));
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "dropped");
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/files/title-shows-unsaved-changes", test_title_shows_unsaved_changes);
  g_test_add_func("/files/closing-asks-before-work-is-lost", test_closing_asks_before_work_is_lost);
  g_test_add_func("/files/quitting-asks-in-each-window-with-work",
                  test_quitting_asks_in_each_window_with_work);
  g_test_add_func("/files/failed-or-cancelled-save-keeps-the-window",
                  test_failed_or_cancelled_save_keeps_the_window);
  g_test_add_func("/files/file-is-open-in-one-window-only", test_file_is_open_in_one_window_only);
  g_test_add_func("/files/start-page-opens-a-chosen-file", test_start_page_opens_a_chosen_file);
  g_test_add_func("/files/missing-file-is-created-only-by-saving",
                  test_missing_file_is_created_only_by_saving);
  g_test_add_func("/files/unreadable-file-is-named", test_unreadable_file_is_named);
  g_test_add_func("/files/closed-window-lets-go-of-its-model",
                  test_closed_window_lets_go_of_its_model);
  g_test_add_func("/files/file-with-errors-keeps-every-line",
                  test_file_with_errors_keeps_every_line);
  g_test_add_func("/files/full-disk-leaves-the-old-file-whole",
                  test_full_disk_leaves_the_old_file_whole);
  g_test_add_func("/files/change-on-disk-is-noticed-and-never-lost-unasked",
                  test_change_on_disk_is_noticed_and_never_lost_unasked);
  g_test_add_func("/files/work-survives-a-killed-program", test_work_survives_a_killed_program);
  g_test_add_func("/files/each-draft-is-offered-and-goes-when-discarded",
                  test_each_draft_is_offered_and_goes_when_discarded);
  g_test_add_func("/files/recent-models-open-from-the-start-page-and-the-menu",
                  test_recent_models_open_from_the_start_page_and_the_menu);
  g_test_add_func("/files/dropped-file-opens", test_dropped_file_opens);
  return ha_harness_run();
}
