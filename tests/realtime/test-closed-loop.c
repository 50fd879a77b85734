/* halfarrow-cli and the controller, as two programs, round the motor example. */
#include "realtime/cable.h"

#include <gio/gio.h>
#include <math.h>
#include <pty.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *cli, *controller;

static GSubprocess *start_motor(const char *const *options) {
  g_autofree char *motor =
      g_build_filename(g_getenv("HA_SOURCE_ROOT"), "data", "examples", "motor.bgraph", NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, cli, "realtime", motor, "--vars", "speed,voltage", NULL);
  g_strv_builder_addv(builder, (const char **)options);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  return g_subprocess_newv((const char *const *)words,
                           G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL);
}

static char *finish(GSubprocess *process, int status, const char *says) {
  char *out = NULL;
  g_autofree char *messages = NULL;
  g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &out, &messages, NULL));
  if (!strstr(messages, says))
    g_error("no “%s” in: %s", says, messages);
  g_assert_cmpint(g_subprocess_get_exit_status(process), ==, status);
  return out;
}

/* One millisecond of La·i' = u − Ra·i − K·ω and J·ω' = K·i − b·ω + load, with both inputs held: the
 * exponential's series, which at this step has converged long before its last term. */
static void advance_exactly(double *current, double *speed, double voltage, double load) {
  const double Ra = 1, La = 10e-3, K = 0.05, J = 5e-4, b = 1e-4, h = 1e-3;
  double i = *current, w = *speed;
  for (int k = 1; k <= 20; k++) {
    const double di = ((k == 1) * voltage - Ra * i - K * w) / La;
    const double dw = (K * i - b * w - (k == 1) * load) / J;
    *current += i = di * h / k;
    *speed += w = dw * h / k;
  }
}

static void close_the_loop(int fd, const char *flag, const char *place) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_take_fd(launcher, dup(fd), 3);
  g_autoptr(GSubprocess) peer =
      g_subprocess_launcher_spawnv(launcher, WORDS(controller, "--fd", "3", "--once"), NULL);
  g_autoptr(GSubprocess) motor =
      start_motor(WORDS(flag, place, "--lock-step", "--stop", "1.7", "--timeout", "100"));
  g_autofree char *csv = finish(motor, 0, "On time: 1700\nLate: 0\nLost: 0\n");
  g_assert_true(g_subprocess_wait_check(peer, NULL, NULL));

  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 1 + 1701 + 1);
  double current = 0, speed = 0, integral = 0;
  for (int k = 0; k < 1700; k++) {
    integral += k > 0 ? 1e-3 * (100 - speed) : 0;
    const double voltage = 0.1 * (100 - speed) + 1.5 * integral;
    g_auto(GStrv) cells = g_strsplit(lines[k + 1], ",", -1);
    g_assert_cmpfloat(g_ascii_strtod(cells[0], NULL), ==, k / 1e3);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cells[1], NULL), speed, 1e-6);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cells[2], NULL), voltage, 1e-6);
    advance_exactly(&current, &speed, voltage, k >= 1500 ? 0.1 : 0);
  }
}

static int bind_loopback(char **port) {
  HaAddress address;
  g_assert_true(ha_address_parse("0", &address));
  const int fd = ha_cable_listen(&address);
  g_assert_cmpint(fd, >=, 0);
  g_assert_cmphex(ntohl(address.v4.sin_addr.s_addr), ==, INADDR_LOOPBACK);
  *port = g_strdup_printf("%d", ha_address_port(&address));
  return fd;
}

static void test_over_loopback(void) {
  g_autofree char *port = NULL;
  const int fd = bind_loopback(&port);
  close_the_loop(fd, "--udp", port);
  close(fd);
}

static void test_over_a_pseudo_terminal(void) {
  int master = -1, slave = -1;
  g_assert_cmpint(openpty(&master, &slave, NULL, NULL, NULL), ==, 0);
  close_the_loop(master, "--serial", ttyname(slave));
  close(master);
  close(slave);
}

static void assert_ends(const char *const *options, int status, const char *says) {
  g_autoptr(GSubprocess) motor = start_motor(options);
  g_free(finish(motor, status, says));
}

static void test_faults_are_explained(void) {
  g_autofree char *port = NULL, *plain = NULL;
  const int fd = bind_loopback(&port);
  assert_ends(WORDS("--udp", port, "--lock-step", "--timeout", "0.01"), 3, "No answer came");
  assert_ends(WORDS("--udp", port, "--receive", "speed"), 1, "“speed” is not an input");
  assert_ends(WORDS("--udp", "70000"), 2, "not a port or an address");
  assert_ends(WORDS("--lock-step"), 2, "need a link");
  assert_ends(WORDS("--speed", "max", "--method", "euler", "--step", "0.03", "--stop", "3"), 0,
              "is unstable");
  close(fd);
  close(g_file_open_tmp(NULL, &plain, NULL));
  assert_ends(WORDS("--serial", plain), 1, "is not a serial device");
  unlink(plain);
}

static void test_an_interrupt_ends_it_in_good_order(void) {
  g_autoptr(GSubprocess) motor = start_motor(WORDS("--every", "10"));
  char first = 0;
  g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(motor), &first, 1, NULL, NULL),
                  ==, 1);
  g_subprocess_send_signal(motor, SIGTERM);
  g_autofree char *rest = finish(motor, 0, "Overruns: ");
  g_assert_true(g_str_has_suffix(rest, ",12\n"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 3);
  cli = argv[1];
  controller = argv[2];
  g_test_add_func("/closed-loop/over-loopback", test_over_loopback);
  g_test_add_func("/closed-loop/over-a-pseudo-terminal", test_over_a_pseudo_terminal);
  g_test_add_func("/command/faults-are-explained", test_faults_are_explained);
  g_test_add_func("/command/an-interrupt-ends-it-in-good-order",
                  test_an_interrupt_ends_it_in_good_order);
  return g_test_run();
}
