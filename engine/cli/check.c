#include "base/progress.h"
#include "cli/command.h"
#include "job/edition.h"
#include "job/recipe.h"
#include "job/render.h"
#include "os/process.h"
#include "print/preflight.h"

static const double USUAL_INK_LIMIT = 300;

static void print_findings(const json_t *findings) {
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    printf("%s:%lld: ", json_string_value(json_object_get(finding, "file")),
           json_integer_value(json_object_get(finding, "line")));
    json_int_t page = json_integer_value(json_object_get(finding, "page"));
    if (page) printf("on page %lld, ", page);
    puts(json_string_value(json_object_get(finding, "message")));
  }
  if (!json_array_size(findings)) puts("Nothing stands in the way of printing it.");
}

static int find_faults(const Job *job, Script *script, json_t *findings, Error *error) {
  int status = job_finish_still(job, script, error);
  if (status != STATUS_OK) return status;
  const Printing *printing = &job->printing;
  PressSettings press = {.cmyk = printing->proofing};
  if (printing->cmyk)
    press = (PressSettings){printing->cmyk,
                            printing->ink_limit > 0 ? printing->ink_limit : USUAL_INK_LIMIT,
                            printing_keeps_black(printing, NULL)};
  Scene *on_paper = printing_on_paper(printing, script_scene(script));
  json_t *found = preflight(on_paper ? on_paper : script_scene(script), press);
  json_array_extend(findings, found);
  json_decref(found);
  scene_free(on_paper);
  return STATUS_OK;
}

typedef struct {
  const Job *job;
  Script *script;
  long first;
  json_t *findings;
  int status;
} Book;

static int check_page(void *context, size_t index, int memfile) {
  const Book *book = context;
  Job job = *book->job;
  job.last_frame = book->first + (long)index;
  Error error;
  json_t *findings = json_array();
  int status = find_faults(&job, book->script, findings, &error);
  json_dumpfd(findings, memfile, 0);
  json_decref(findings);
  if (status == STATUS_REJECTED) job_explain_rejection(&job, &error);
  return status == STATUS_FAILED || status == STATUS_USAGE ? complain(&error, status) : status;
}

static bool is_known(const json_t *findings, const json_t *finding) {
  static const char *const KEYS[] = {"file", "line", "message"};
  for (size_t i = 0; i < json_array_size(findings); i++) {
    bool is_same = true;
    for (size_t k = 0; k < COUNT_OF(KEYS); k++)
      is_same &= json_equal(json_object_get(json_array_get(findings, i), KEYS[k]),
                            json_object_get(finding, KEYS[k]));
    if (is_same) return true;
  }
  return false;
}

// A fault that many pages share is reported at the first of them.
static bool gather_page(void *context, size_t index, int status, const Text *text) {
  Book *book = context;
  json_t *found = json_loadb(text->at, text->count, 0, NULL), *finding = NULL;
  for (size_t i = 0; (finding = json_array_get(found, i)); i++) {
    json_object_set_new(finding, "page", json_integer(book->first + (long)index));
    if (!is_known(book->findings, finding)) json_array_append(book->findings, finding);
  }
  json_decref(found);
  return (book->status = status) == STATUS_OK;
}

static int check_pages(const Job *job, Script *script, json_t *findings) {
  Book book = {job, script, job->first_frame ? job->first_frame : 1, findings, STATUS_OK};
  long last = job->last_frame ? job->last_frame : script_frame_count(script);
  script_share_warnings(script);
  pool_run((size_t)(last - book.first + 1), check_page, gather_page, &book);
  return book.status;
}

static int check(const Job *job, Script *script, Error *error) {
  json_t *findings = json_array();
  int status = job->has_pages && isnan(job->time) ? check_pages(job, script, findings)
                                                  : find_faults(job, script, findings, error);
  if (status != STATUS_OK) {
    json_decref(findings);
    return status;
  }
  json_t *report =
      json_pack("{sO so}", "seed", json_object_get(job->settings, "seed"), "findings", findings);
  Text text = {0};
  bool is_alone = json_array_size(job->seeds) == 1;
  recipe_print(job->prints_to_stderr ? report : json_object_get(report, "seed"), is_alone, &text);
  progress_make_way(stdout);
  if (!is_alone && !job->prints_to_stderr) printf("Seed %s\n", text.at);
  if (job->prints_to_stderr)
    puts(text.at);
  else
    print_findings(findings);
  status = json_array_size(findings) ? STATUS_FAILED : STATUS_OK;
  array_free(&text);
  json_decref(report);
  return status;
}

static int check_seeds(void *context) {
  Arguments *arguments = context;
  Error error;
  arguments->job.prints_to_stderr = arguments->json; // Standard output must hold only the JSON.
  if (!arguments_recall(arguments, "1", &error)) return complain(&error, STATUS_FAILED);
  if (!printing_prepare(&arguments->job.printing, NULL, 0, &error))
    return complain(&error, STATUS_USAGE);
  int status = edition_choose(&arguments->job);
  return status == STATUS_OK ? job_run(&arguments->job, &(Batching){.action = check}) : status;
}

static int run(Arguments *arguments) {
  return process_run(check_seeds, arguments);
}

const Command CHECK_COMMAND = {"check",
                               "SCRIPT",
                               "Find what would go wrong in print",
                               "  craze check art.lua --seed 7\n"
                               "  craze check art.lua --profile press.icc --json\n",
                               FLAGS_SCRIPT | FLAGS_REPORT | FLAGS_PROFILE | FLAGS_PAPER |
                                   FLAGS_PROOF | FLAGS_CHOICE,
                               run};
