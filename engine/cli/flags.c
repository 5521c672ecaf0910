#include "cli/flags.h"

#include <unistd.h>

#include "base/progress.h"
#include "base/report.h"
#include "job/census.h"
#include "job/seeds.h"

typedef struct Flag Flag;

// What one flag on the command line has to work with.
typedef struct {
  const Flag *flag;
  const char *value;
  Arguments *arguments;
  Job *job;
  Error *error;
} Given;

struct Flag {
  const char *name;
  const char *value; // NULL for a switch.
  unsigned group;
  bool (*take)(Given given);
  const char *help;
  size_t member;
};

static bool read_number(Given given, double low, double high, bool whole, double *number) {
  char *end = NULL;
  *number = strtod(given.value, &end);
  if (end != given.value && !*end && *number >= low && *number <= high &&
      (!whole || *number == floor(*number)))
    return true;
  return fail(given.error, "%s takes a %snumber from %.10g to %.10g, not '%s'", given.flag->name,
              whole ? "whole " : "", low, high, given.value);
}

static bool read_int(Given given, int low, int high, int *whole) {
  double number = 0;
  if (!read_number(given, low, high, true, &number)) return false;
  *whole = (int)number;
  return true;
}

static bool take_output(Given given) {
  array_push(&given.job->outputs, given.value);
  return true;
}

static bool take_seed(Given given) {
  json_decref(given.job->seeds);
  return (given.job->seeds = seeds_parse(given.value, given.error)) != NULL;
}

static bool take_pair(Given given, const char *table, json_t *(*parse)(const char *, Error *)) {
  const char *equals = strchr(given.value, '=');
  if (!equals || equals == given.value || !g_utf8_validate(given.value, -1, NULL))
    return fail(given.error, "%s takes %s, not '%s'", given.flag->name, given.flag->value,
                given.value);
  json_t *value = parse ? parse(equals + 1, given.error) : json_string(equals + 1);
  return json_object_setn_new(json_object_get(given.job->settings, table), given.value,
                              (size_t)(equals - given.value), value) == 0;
}

static bool take_set(Given given) {
  return take_pair(given, "set", NULL);
}
static bool take_reseed(Given given) {
  return take_pair(given, "reseeds", seed_parse);
}

static bool take_where(Given given) {
  json_t *settings = given.job->settings;
  if (!json_object_get(settings, "where")) json_object_set_new(settings, "where", json_array());
  return !json_array_append_new(json_object_get(settings, "where"),
                                where_parse(given.value, given.error));
}

static bool take_take(Given given) {
  int count = 0;
  if (!read_int(given, 1, 1000000, &count)) return false;
  given.job->take = (size_t)count;
  return true;
}

static bool take_dpi(Given given) {
  return read_number(given, 0.01, 1e9, false, &given.job->resolution.dpi);
}
static bool take_pixels(Given given) {
  return read_int(given, 1, INT32_MAX, &given.job->resolution.pixels);
}
static bool take_samples(Given given) {
  return read_int(given, 1, 16, &given.job->resolution.samples);
}
static bool take_depth(Given given) {
  int *depth = &given.job->printing.depth;
  return (read_int(given, 8, 16, depth) && *depth % 8 == 0) ||
         fail(given.error, "--depth takes 8 or 16, not '%s'", given.value);
}
static bool take_quality(Given given) {
  return read_int(given, 1, 100, &given.job->printing.quality);
}
static bool take_time(Given given) {
  return read_number(given, 0, 1, false, &given.job->time);
}
static bool take_overlap(Given given) {
  return read_number(given, 0, 1e6, false, &given.job->printing.overlap);
}
static bool take_hatch(Given given) {
  return read_number(given, 0.05, 1e6, false, &given.job->printing.hatch);
}
static bool take_jobs(Given given) {
  return read_int(given, 1, 4096, &given.job->jobs);
}
static bool take_timeout(Given given) {
  return read_number(given, 0.001, 1e9, false, &given.job->timeout);
}
// These two set the member of Arguments that the flag names.
static bool take_switch(Given given) {
  return *(bool *)((char *)given.arguments + given.flag->member) = true;
}

static bool take_text(Given given) {
  return (*(const char **)((char *)given.arguments + given.flag->member) = given.value) != NULL;
}

// The flag's value lists the words that it takes, with bars between.
static bool take_word(Given given) {
  char **words = g_strsplit(given.flag->value, "|", -1);
  bool is_known = g_strv_contains((const char *const *)words, given.value);
  g_strfreev(words);
  return is_known ? take_text(given)
                  : fail(given.error, "%s takes %s, not '%s'", given.flag->name, given.flag->value,
                         given.value);
}

static bool take_ink_limit(Given given) {
  return read_number(given, 100, 400, false, &given.job->printing.ink_limit);
}

static bool take_progress(Given given) {
  (void)given;
  progress_insist();
  return true;
}

static bool take_records(Given given) {
  (void)given;
  report_as_records();
  return true;
}

static bool take_port(Given given) {
  return read_int(given, 0, 65535, &given.arguments->port);
}

static bool take_steps(Given given) {
  return read_int(given, 2, 2500, &given.arguments->steps);
}

static bool read_one_of(Given given, int *number, int *count) {
  char *end = NULL;
  long first = strtol(given.value, &end, 10), second = *end == '/' ? strtol(end + 1, &end, 10) : 0;
  if (*end || first < 1 || first > second || second > INT32_MAX)
    return fail(given.error, "%s takes I/N with I from 1 to N, such as 2/8, not '%s'",
                given.flag->name, given.value);
  *number = (int)first;
  *count = (int)second;
  return true;
}

static bool take_part(Given given) {
  bool ok = read_one_of(given, &given.job->part, &given.job->parts);
  given.job->part--;
  return ok;
}

static bool take_edition(Given given) {
  int number = 0, size = 0;
  return read_one_of(given, &number, &size) &&
         !json_object_set_new(given.job->settings, "edition",
                              json_pack("{si si}", "number", number, "size", size));
}

static bool take_spare(Given given) {
  given.job->jobs = 1;
  (void)!nice(10);
  return true;
}

static bool take_crop(Given given) {
  double numbers[4];
  char *at = (char *)given.value;
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    const char *start = at;
    numbers[i] = strtod(start, &at);
    if (at == start || *at++ != (i < 3 ? ',' : '\0') || !(fabs(numbers[i]) <= 1e7) ||
        (i >= 2 && numbers[i] < 0.01))
      return fail(
          given.error,
          "--crop takes a corner and a size in the canvas's units, such as 100,150,60,40, not '%s'",
          given.value);
  }
  given.job->printing.crop =
      (Box){numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
  return true;
}

static bool take_memory(Given given) {
  int megabytes = 0;
  if (!read_int(given, 1, 1 << 30, &megabytes)) return false;
  given.job->memory = (size_t)megabytes << 20;
  return true;
}

static bool take_frames(Given given) {
  Job *job = given.job;
  char *end = NULL;
  job->first_frame = job->last_frame = strtol(given.value, &end, 10);
  if (!strncmp(end, "..", 2)) job->last_frame = strtol(end + 2, &end, 10);
  return (!*end && job->first_frame >= 1 && job->last_frame >= job->first_frame) ||
         fail(given.error, "--frames takes a range from 1 such as 1..60, or one frame, not '%s'",
              given.value);
}

static bool take_allow(Given given) {
  char *folder = realpath(given.value, NULL);
  bool ok = folder && g_file_test(folder, G_FILE_TEST_IS_DIR);
  if (ok) json_array_append_new(given.job->allowed, json_string_nocheck(folder));
  free(folder);
  return ok || fail(given.error, "--allow takes a folder, and '%s' is not one", given.value);
}

#define SWITCH(help, name) take_switch, help, offsetof(Arguments, name)
#define TEXT(help, name) take_text, help, offsetof(Arguments, name)
#define WORD(help, name) take_word, help, offsetof(Arguments, name)
#define TAKE(take, help) take, help, 0

static const Flag FLAGS[] = {
    {"-o", "FILE", FLAGS_OUTPUT,
     TAKE(take_output, "Where to write. The extension picks the format. May repeat")},
    {"--output", "FILE", FLAGS_OUTPUT, TAKE(take_output, NULL)},
    {"--seed", "SEED", FLAGS_SETTINGS,
     TAKE(take_seed, "A number (default 1), a word, random, 1..100 or 3,8,21")},
    {"--set", "NAME=VALUE", FLAGS_SETTINGS, TAKE(take_set, "Set a parameter")},
    {"--reseed", "NAME=SEED", FLAGS_SETTINGS,
     TAKE(take_reseed, "Give one random stream another seed")},
    {"--like", "PICTURE", FLAGS_SETTINGS,
     TEXT("Take the seed and the parameters from a picture", like)},
    {"--where", "NAME=VALUE", FLAGS_CHOICE,
     TAKE(take_where, "Only seeds with this trait; also 'NAME>N' and 'NAME<N'. May repeat")},
    {"--take", "N", FLAGS_CHOICE, TAKE(take_take, "The first N seeds that pass")},
    {"--distinct", NULL, FLAGS_CHOICE,
     SWITCH("With --take, the N that look least alike", job.is_distinct)},
    {"--sweep", "NAME=A..B", FLAGS_SHEET,
     TEXT("Vary a parameter, over a range or a list such as a,b,c", sweep)},
    {"--steps", "N", FLAGS_SHEET, TAKE(take_steps, "How many values a range has")},
    {"--dpi", "N", FLAGS_OUTPUT,
     TAKE(take_dpi, "Resolution (default 300, or a pixel canvas's own size)")},
    {"--pixels", "N", FLAGS_OUTPUT,
     TAKE(take_pixels, "Resolution, as pixels along the whole file's long side")},
    {"--samples", "N", FLAGS_OUTPUT,
     TAKE(take_samples, "Anti-alias fields with N x N samples (default 3; 1 is off)")},
    {"--depth", "16", FLAGS_RENDER,
     TAKE(take_depth, "Sixteen bits to a channel, for a PNG or a TIFF")},
    {"--quality", "N", FLAGS_RENDER,
     TAKE(take_quality, "JPEG quality up to 100, also for the images in a PDF or an SVG")},
    {"--time", "T", FLAGS_MOMENT, TAKE(take_time, "One moment of an animation, from 0 to 1")},
    {"--frames", "A..B", FLAGS_MOMENT,
     TAKE(take_frames, "Frames of an animation, or pages of a book, from 1")},
    {"--paper", "SIZE", FLAGS_PAPER,
     TEXT("Fit the artwork on another paper, such as A3 or 50x70cm", job.printing.paper)},
    {"--crop", "X,Y,W,H", FLAGS_RENDER, TAKE(take_crop, "Render only this part of the page")},
    {"--embed", NULL, FLAGS_RENDER,
     SWITCH("Store the script and its files in the picture", job.embeds)},
    {"--marks", NULL, FLAGS_RENDER,
     SWITCH("Add crop marks, and a line with the title and seed", job.printing.marks)},
    {"--profile", "FILE.icc", FLAGS_PROFILE,
     TEXT("The press's CMYK profile, for a PDF, a TIFF or a check", job.printing.profile)},
    {"--black", "pure|rich", FLAGS_PROFILE,
     WORD("Solid greys in black ink alone (default for a PDF), or in four", job.printing.black)},
    {"--ink-limit", "PERCENT", FLAGS_PROFILE,
     TAKE(take_ink_limit, "The most ink that a check allows (default 300)")},
    {"--intent", "perceptual|relative", FLAGS_PROOF,
     WORD("How colours are brought into the press's gamut", job.printing.intent)},
    {"--proof", "FILE.icc", FLAGS_PROOF,
     TEXT("Show the colours as that press would print them", job.printing.proof)},
    {"--tile", "PAPER", FLAGS_RENDER,
     TEXT("Spread a PDF over sheets, such as A4 or letter", job.printing.tile)},
    {"--overlap", "MM", FLAGS_RENDER,
     TAKE(take_overlap, "How much of the picture two sheets share (default 10)")},
    {"--plates", NULL, FLAGS_RENDER,
     SWITCH("Write each {layer} as greyscale amounts of ink", job.printing.plates)},
    {"--plot", NULL, FLAGS_RENDER, SWITCH("Write an SVG for a pen plotter", job.printing.plot)},
    {"--hatch", "MM", FLAGS_RENDER,
     TAKE(take_hatch, "Plot fills as lines this far apart, and not only as outlines")},
    {"--pens", "A,B,C", FLAGS_RENDER,
     TEXT("The order of a plot's pens, by colour or layer name", job.printing.pens)},
    {"--watch", NULL, FLAGS_RENDER, SWITCH("Render again on each save", watches)},
    {"--part", "I/N", FLAGS_RENDER,
     TAKE(take_part, "Render one share of the seeds or frames, from 1")},
    {"--resume", NULL, FLAGS_RENDER, SWITCH("Skip the files that are already there", job.resumes)},
    {"--progress", NULL, FLAGS_OUTPUT,
     TAKE(take_progress, "Show progress even without a terminal")},
    {"--edition", "I/N", FLAGS_RENDER,
     TAKE(take_edition, "Make one picture print I of an edition of N")},
    // The next three are for the studio's own children.
    {"--records", NULL, FLAGS_RENDER, TAKE(take_records, NULL)},
    {"--variation", NULL, FLAGS_RENDER, SWITCH(NULL, reads_variation)},
    {"--spare", NULL, FLAGS_WORKER, TAKE(take_spare, NULL)},
    {"--port", "N", FLAGS_LIVE,
     TAKE(take_port, "Listen on this port (default the last one, or any free one)")},
    {"--no-open", NULL, FLAGS_LIVE, SWITCH("Do not open a browser", opens_no_browser)},
    {"--from", "PIECE", FLAGS_NEW,
     TEXT("Start from a series of the gallery or an example. An unknown name lists them", piece)},
    {"--json", NULL, FLAGS_REPORT, SWITCH("Report as JSON", json)},
    {"--csv", NULL, FLAGS_TABLE, SWITCH("Report as CSV, with a row for each seed", csv)},
    {"--jobs", "N", FLAGS_LIMITS, TAKE(take_jobs, "Cores to use (default all)")},
    {"--timeout", "SECONDS", FLAGS_LIMITS,
     TAKE(take_timeout, "Stop a script that runs longer (default 120)")},
    {"--memory", "MB", FLAGS_LIMITS,
     TAKE(take_memory, "Stop a script that needs more (default 4096)")},
    {"--allow", "DIR", FLAGS_LIMITS, TAKE(take_allow, "Let the script read this folder too")},
};

static const Flag *find_flag(const Command *command, const char *name, Error *error) {
  const char *names[COUNT_OF(FLAGS)];
  size_t count = 0;
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
    if (!(FLAGS[i].group & command->flags)) continue;
    if (!strcmp(FLAGS[i].name, name)) return &FLAGS[i];
    if (FLAGS[i].help) names[count++] = FLAGS[i].name;
  }
  Text hint = {0};
  text_suggest(&hint, name, names, count);
  fail(error, "unknown flag '%s'; %s", name, count ? hint.at : "this command takes none");
  array_free(&hint);
  return NULL;
}

bool flags_take(const Command *command, char ***words, Arguments *arguments, Error *error) {
  char *word = **words;
  char *value = word[1] == '-' ? strchr(word, '=') : NULL;
  if (value) *value++ = '\0';
  const Flag *flag = find_flag(command, word, error);
  if (!flag) return false;
  if (value && !flag->value) return fail(error, "%s takes no value", word);
  if (flag->value && !value && !(value = *++*words))
    return fail(error, "%s needs a value: %s %s", word, word, flag->value);
  if (flag->group & (FLAGS_LIMITS | FLAGS_PROOF))
    g_ptr_array_add(arguments->limits, g_strconcat(word, "=", value, NULL));
  return flag->take((Given){flag, value, arguments, &arguments->job, error});
}

void flags_print_help(const Command *command) {
  printf("Usage: craze %s %s%s\n\n%s.\n%s", command->name, command->operands,
         command->flags ? " [flags]" : "",
         command->summary ? command->summary : "The studio's worker", command->flags ? "\n" : "");
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
    const Flag *flag = &FLAGS[i];
    if (flag->help && flag->group & command->flags)
      printf("  %s %-*s %s\n", flag->name, 19 - (int)strlen(flag->name),
             flag->value ? flag->value : "", flag->help);
  }
  printf("\nExamples:\n%s", command->examples);
}
