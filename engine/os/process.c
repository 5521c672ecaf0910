#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/text.h"
#include "base/threads.h"
#include "os/system.h"

extern char **environ; // NOLINT: POSIX leaves it to programs to declare.

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static int cleanup_list = -1; // A pipe to the parent, which carries NUL-terminated paths.
static bool is_limited;
static volatile sig_atomic_t running_child, stopped_by;

void process_reset_signals(void) {
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  sigprocmask(SIG_UNBLOCK, &alarm, NULL);
  signal(SIGCHLD, SIG_DFL);
}

// Pango matches fonts on threads of its own. A fork while one is at work would keep its locks held
// for ever. An idle one holds none.
static void wait_for_library_threads(void) {
  double deadline = clock_seconds() + 1;
  while (os_has_busy_threads() && clock_seconds() < deadline) usleep(500);
}

static void stop_child(int signal_number) {
  stopped_by = signal_number;
  kill(running_child, SIGKILL);
}

void process_mute(void) {
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0) return;
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

void process_remove_later(const char *path) {
  if (cleanup_list >= 0 && write(cleanup_list, path, strlen(path) + 1) < 0)
    give_up("the parent process is gone");
}

static void remove_listed_files(int list, Text *paths) {
  char block[4096];
  for (ssize_t got = 0; (got = read(list, block, sizeof block)) != 0;)
    if (got > 0)
      text_add(paths, block, (size_t)got);
    else if (errno != EINTR)
      break;
  for (size_t at = 0; at < paths->count; at += strlen(paths->at + at) + 1) unlink(paths->at + at);
  array_free(paths);
  close(list);
}

_Noreturn static void be_child(int (*work)(void *), void *context, pid_t parent) {
  os_end_with_parent(SIGKILL);
  if (getppid() != parent) _exit(STATUS_FAILED);
  signal(SIGXFSZ, SIG_IGN); // So that a file size limit is an error like a full disk.
  int status = work(context);
  if ((fflush(stdout) || ferror(stdout)) && status == STATUS_OK)
    give_up("cannot write to standard output; is there space where it goes?");
#ifdef UNDER_ASAN
  exit(status); // Looks for leaks.
#else
  _exit(status);
#endif
}

static int explain_end(int ending) {
  if (WIFEXITED(ending)) return WEXITSTATUS(ending);
  if (WTERMSIG(ending) == SIGPIPE) return STATUS_FAILED;
  Error error;
  fail(&error, "the worker was ended by a signal (%s); if it ran out of memory, see --memory",
       strsignal(WTERMSIG(ending)));
  return complain(&error, STATUS_FAILED);
}

// Waits with the stop signals, which the caller has blocked, let through to stop_child.
static int supervise(pid_t child, int list, Text *paths, const sigset_t *usual_mask) {
  struct sigaction usual[COUNT_OF(STOP_SIGNALS)];
  running_child = child;
  for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
    sigaction(STOP_SIGNALS[i], NULL, &usual[i]);
    if (STOP_SIGNALS[i] == SIGHUP && usual[i].sa_handler == SIG_IGN) continue; // Under nohup.
    sigaction(STOP_SIGNALS[i], &(struct sigaction){.sa_handler = stop_child}, NULL);
  }
  sigprocmask(SIG_SETMASK, usual_mask, NULL);
  remove_listed_files(list, paths);
  for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) sigaction(STOP_SIGNALS[i], &usual[i], NULL);
  int ending = 0;
  while (waitpid(child, &ending, 0) < 0 && errno == EINTR) continue;
  if (!stopped_by) return explain_end(ending);
  if (isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
  signal(stopped_by, SIG_DFL);
  raise(stopped_by);
  return STATUS_FAILED;
}

int process_fork_with_pipe(int ends[2]) {
  wait_for_library_threads();
  fflush(NULL);
  pid_t child = os_pipe(ends) ? fork() : -1;
  if (child < 0) give_up("cannot start a worker: %s", strerror(errno));
  close(ends[child ? 1 : 0]);
  return child;
}

// The cleanup list's pipe stays open until the child and all its own children have ended.
int process_run(int (*work)(void *context), void *context) {
  Text paths = {0};
  array_reserve(&paths, 1 << 20); // To run out of memory later would leave the files behind.
  sigset_t stops, usual_mask;
  sigemptyset(&stops);
  for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) sigaddset(&stops, STOP_SIGNALS[i]);
  sigprocmask(SIG_BLOCK, &stops, &usual_mask);
  int ends[2];
  pid_t parent = getpid(), child = process_fork_with_pipe(ends);
  if (child) return supervise(child, ends[0], &paths, &usual_mask);
  array_free(&paths);
  sigprocmask(SIG_SETMASK, &usual_mask, NULL);
  cleanup_list = ends[1];
  be_child(work, context, parent);
}

void process_run_lineage(int (*work)(void *context), void *context, int socket) {
  os_adopt_orphans();
  int ends[2]; // Every replacement inherits the pipe, so it ends with the last of them.
  pid_t child = os_pipe(ends) ? fork() : -1;
  if (child < 0) give_up("cannot start a worker: %s", strerror(errno));
  if (!child) _exit(work(context));
  close(socket);
  close(ends[1]);
  while (wait(NULL) > 0 || errno == EINTR) continue;
  while (read(ends[0], &(char){0}, 1) < 0 && errno == EINTR) continue;
  close(ends[0]);
}

// The fork alone decides, so that the two never both go on, and never both end.
static Attempt stand_by(pid_t worker, int news, int socket) {
  struct pollfd waits[] = {{news, POLLIN, 0}, {socket, POLLIN, 0}};
  char pending[64], done = 0;
  bool is_cancelled = false;
  while (!is_cancelled && !waits[0].revents) {
    // Other input is left where it is, so after any the socket is only looked at now and then.
    poll(waits, waits[1].revents ? 1 : 2, waits[1].revents ? 5 : -1);
    ssize_t size = recv(socket, pending, sizeof pending, MSG_PEEK | MSG_DONTWAIT);
    is_cancelled = size == 0 || (size < 0 && errno == ECONNRESET);
    for (ssize_t i = 0; i < size; i++)
      is_cancelled |= pending[i] == '!' && (!i || pending[i - 1] == '\n');
  }
  if (waits[0].revents && read(news, &done, 1) == 1) _exit(STATUS_OK);
  if (!waits[0].revents) kill(worker, SIGKILL);
  while (read(news, &done, 1) > 0) continue;
  close(news);
  return is_cancelled ? ATTEMPT_CANCELLED : ATTEMPT_DIED;
}

Attempt process_attempt(void (*work)(void *context), void *context, int socket) {
  wait_for_library_threads();
  fflush(NULL);
  int ends[2];
  pid_t worker = getpid(), standby = os_pipe(ends) ? fork() : -1;
  if (standby < 0) give_up("cannot start a worker: %s", strerror(errno));
  close(ends[standby ? 0 : 1]);
  if (!standby) return stand_by(worker, ends[0], socket);
  work(context);
  if (write(ends[1], "", 1) < 0) give_up("the parent process is gone");
  while (waitpid(standby, NULL, 0) < 0 && errno == EINTR) continue;
  close(ends[1]);
  return ATTEMPT_DONE;
}

Child process_start(int (*work)(void *context), void *context) {
  int ends[2];
  pid_t parent = getpid(), child = process_fork_with_pipe(ends);
  if (!child) be_child(work, context, parent);
  return (Child){child, ends[0]};
}

static int reap(Child *child) {
  int ending = 0;
  while (waitpid(child->pid, &ending, 0) < 0 && errno == EINTR) continue;
  close(child->ended);
  child->pid = 0;
  return ending;
}

int process_await(Child *child) {
  return explain_end(reap(child));
}

void process_cancel(Child *child) {
  kill(child->pid, SIGKILL);
  reap(child);
}

int process_spawn(char *const *words, const int *descriptors, int count) {
  // Descriptors go by way of copies, so that none is overwritten before its turn.
  int *copies = NEW(int, (size_t)count), failure = 0;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < count && !failure; i++) {
    copies[i] = fcntl(descriptors[i], F_DUPFD_CLOEXEC, count);
    failure = copies[i] < 0 ? errno : posix_spawn_file_actions_adddup2(&actions, copies[i], i);
  }
  os_spawn_closing_from(&actions, count);
  struct rlimit usual = {0};
  getrlimit(RLIMIT_AS, &usual);
  if (is_limited) setrlimit(RLIMIT_AS, &(struct rlimit){usual.rlim_max, usual.rlim_max});
  pid_t pid = 0;
  if (!failure) failure = posix_spawnp(&pid, words[0], &actions, NULL, words, environ);
  if (is_limited) setrlimit(RLIMIT_AS, &usual);
  posix_spawn_file_actions_destroy(&actions);
  for (int i = 0; i < count && copies[i] > 0; i++) close(copies[i]);
  memory_free(copies);
  errno = failure;
  return failure ? 0 : pid;
}

void process_limit_memory(size_t bytes) {
  memory_set_limit(bytes);
#ifndef UNDER_ASAN // Its shadow memory takes terabytes of address space.
  // Address space is all that the kernel can limit, so allow for what is reserved but not used:
  // the libraries, the threads' stacks, and a second heap, which is mapped at twice its 64 MB.
  os_tune_allocator();
  size_t reserved = os_address_space() + (192 << 20) + (size_t)threads_count() * THREAD_STACK_SIZE;
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur < bytes + reserved) return;
  limit.rlim_cur = bytes + reserved;
  is_limited = true;
  setrlimit(RLIMIT_AS, &limit);
#endif
}
