#include "render/formats/film/ffmpeg.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/memfile.h"
#include "os/process.h"
#include "os/system.h"

// `messages` gets what it prints. Without -xerror it exits with 0 when the disk fills at the end.
static bool spawn(Ffmpeg *ffmpeg, const char *input, const Encoder *encoder, const char *output,
                  int descriptor, int messages, Error *error) {
  int ends[2];
  if (!os_pipe(ends)) return fail(error, "cannot start ffmpeg: %s", strerror(errno));
  // The file is known by its descriptor, so nothing in its name can be taken for an option.
  char *line = g_strdup_printf("ffmpeg -v error -xerror -y %s -i - -fflags +bitexact -flags "
                               "+bitexact -c:v %s %s %s file:/dev/fd/3",
                               input, encoder->name, encoder->options, output);
  char **words = g_strsplit(line, " ", -1);
  ffmpeg->pid = process_spawn(words, (int[]){ends[0], messages, messages, descriptor}, 4);
  int code = errno;
  ffmpeg->feed = ends[1];
  close(ends[0]);
  g_strfreev(words);
  g_free(line);
  signal(SIGPIPE, SIG_IGN);
  return ffmpeg->pid || fail(error, "cannot start ffmpeg: %s", strerror(code));
}

// Gives waitpid's status, which is 0 for success.
static int await_end(Ffmpeg *ffmpeg) {
  int ending = 0;
  if (ffmpeg->feed) close(ffmpeg->feed);
  while (ffmpeg->pid && waitpid(ffmpeg->pid, &ending, 0) < 0 && errno == EINTR) continue;
  ffmpeg->pid = ffmpeg->feed = 0;
  return ending;
}

static bool blame(const Ffmpeg *ffmpeg, int ending, Error *error) {
  if (WIFSIGNALED(ending))
    return fail(error, "ffmpeg could not write %s: it was ended by a signal (%s)",
                ffmpeg->film_name, strsignal(WTERMSIG(ending)));
  return fail(error, "ffmpeg could not write %s; see what it said above", ffmpeg->film_name);
}

// When it does not, `reason` has what ffmpeg said.
static bool works(const Encoder *encoder, Error *reason) {
  enum { SIDE = 256 }; // Hardware encoders refuse small frames.
  Ffmpeg trial = {.film_name = "a trial frame"};
  int messages = memfile_new();
  char input[64];
  snprintf(input, sizeof input, "-f rawvideo -pix_fmt gray -s %dx%d", SIDE, SIDE);
  void *frame = memory_new(SIDE, SIDE);
  bool has_worked = spawn(&trial, input, encoder, "-f null", messages, messages, reason) &&
                    ffmpeg_feed(&trial, frame, (size_t)SIDE * SIDE, reason) &&
                    ffmpeg_finish(&trial, reason);
  ffmpeg_close(&trial);
  Text said = memfile_read(messages);
  if (said.count) fail(reason, "%.*s", (int)strcspn(said.at, "\n"), said.at);
  array_free(&said);
  memory_free(frame);
  close(messages);
  return has_worked;
}

const Encoder *ffmpeg_choose(const Encoder *encoders, const char *film_name, Error *error) {
  Error reason, later_reason;
  for (const Encoder *encoder = encoders; encoder->name; encoder++)
    if (works(encoder, encoder == encoders ? &reason : &later_reason)) return encoder;
  fail(error,
       "this ffmpeg has no working encoder for %s (%s); install an ffmpeg that has %s (on Debian: "
       "sudo apt install ffmpeg), or write a .apng",
       film_name, reason.text, encoders->name);
  return NULL;
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *film_name, const char *input, const Encoder *encoder,
                  const char *output, int descriptor, Error *error) {
  ffmpeg->film_name = film_name;
  return spawn(ffmpeg, input, encoder, output, descriptor, STDERR_FILENO, error);
}

bool ffmpeg_feed(Ffmpeg *ffmpeg, const void *bytes, size_t size, Error *error) {
  return outfile_write(&(OutFile){.descriptor = ffmpeg->feed}, bytes, size) ||
         blame(ffmpeg, await_end(ffmpeg), error);
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *error) {
  int ending = await_end(ffmpeg);
  return ending == 0 || blame(ffmpeg, ending, error);
}

void ffmpeg_close(Ffmpeg *ffmpeg) {
  if (ffmpeg->pid) kill(ffmpeg->pid, SIGKILL);
  await_end(ffmpeg);
}
