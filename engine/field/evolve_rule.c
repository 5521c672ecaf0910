#include "field/evolve_rule.h"

#include "field/arithmetic.h"
#include "field/tape.h"

// A leaf that reads cells. `owns[0]` is what it reads, unless it reads the numbered grid.
typedef struct {
  Field field;
  RuleAction action; // RULE_OPERATE for the cell itself.
  int across, down;
  size_t grid;
} CellLeaf;

static const FieldKind CELL_KIND;

static void sample_nothing(const Field *field, const Vec *points, size_t count, double *values) {
  (void)field, (void)points;
  for (size_t i = 0; i < count; i++) values[i] = NAN;
}

static Field *cell_leaf(CellLeaf like, const Field *source) {
  CellLeaf *leaf = field_new(sizeof(CellLeaf), "cell", sample_nothing, &CELL_KIND);
  like.field = leaf->field;
  *leaf = like;
  leaf->field.reads_cells = true;
  HASH_NUMBERS(&leaf->field.digest, like.action, like.across, like.down, (double)like.grid);
  if (source) field_include(&leaf->field, 0, source);
  leaf->field.cost = 1; // What it reads is worked out only once.
  return &leaf->field;
}

Field *field_of_state(size_t index) {
  return cell_leaf((CellLeaf){.grid = index}, NULL);
}

Field *field_near(const Field *field, int across, int down) {
  return cell_leaf((CellLeaf){.action = RULE_NEAR, .across = across, .down = down}, field);
}

Field *field_laplacian(const Field *field) {
  return cell_leaf((CellLeaf){.action = RULE_LAPLACIAN, .across = 1, .down = 1}, field);
}

typedef struct {
  Rule *rule;
  ARRAY(Field *) lowered;
  Map by_source, grids; // Indices of those, and of the grids, by the identity of a field.
  Error *error;
  bool ok;
} Compiler;

static void add_pass(Compiler *compiler, const Field *const *fields, size_t count, size_t grid);

// The grid that holds a field's values.
static size_t grid_of(Compiler *compiler, const Field *field) {
  Rule *rule = compiler->rule;
  if (field->kind == &CELL_KIND && !field->owns[0]) {
    size_t index = ((const CellLeaf *)field)->grid;
    if (index >= rule->count)
      compiler->ok =
          fail(compiler->error, "the rule uses a value of another rule; use only its `s`");
    return index;
  }
  uint32_t grid = map_get(&compiler->grids, field_identity(field));
  if (grid != NONE) return grid;
  grid = (uint32_t)(2 * rule->count + rule->others.count);
  map_put(&compiler->grids, field_identity(field), grid);
  array_push(&rule->others, field->reads_cells ? NULL : field);
  if (field->reads_cells) add_pass(compiler, &field, 1, grid);
  return grid;
}

// The same field, with only constants and numbered grids for leaves.
static const Field *lower(Compiler *compiler, const Field *field) {
  if (field->kind == &CONSTANT_KIND) return field;
  uint32_t known = map_get(&compiler->by_source, field_identity(field));
  if (known < compiler->lowered.count) return compiler->lowered.at[known];
  Field *made = NULL;
  if (!field->reads_cells) {
    made = field_of_state(grid_of(compiler, field));
  } else if (field->kind == &CELL_KIND) {
    CellLeaf like = *(const CellLeaf *)field;
    like.grid = grid_of(compiler, field->owns[0] ? field->owns[0] : field);
    made = cell_leaf(like, NULL);
  } else if (field->kind == &ARITHMETIC_KIND) {
    const Field *left = lower(compiler, field->owns[0]), *right = lower(compiler, field->owns[1]);
    made = field_operate(((const Arithmetic *)field)->operation, left, right);
  } else {
    compiler->ok = fail(compiler->error, "a rule cannot move, warp or blur its own values; read "
                                         "their neighbours with :near(dx, dy) or :laplacian()");
    made = field_constant(0);
  }
  map_put(&compiler->by_source, field_identity(field), (uint32_t)compiler->lowered.count);
  array_push(&compiler->lowered, made);
  return made;
}

// A slot is used again once its last reader is done, so that all of them stay in the fastest cache.
typedef struct {
  Source *sources; // For each instruction of the tape.
  uint32_t *readers_left;
  ARRAY(size_t) free;
  size_t count;
} Slots;

static Source read_source(Slots *slots, uint32_t index) {
  Source source = slots->sources[index];
  if (!--slots->readers_left[index] && source.kind == SOURCE_SLOT)
    array_push(&slots->free, source.index);
  return source;
}

static Source translate(const TapeInstruction *one, Slots *slots, RulePass *pass) {
  RuleInstruction made = {.operation = one->operation};
  if (one->kind == TAPE_OPERATION) {
    made.a = read_source(slots, one->a);
    made.b = read_source(slots, one->b);
  } else if (one->field->kind == &CONSTANT_KIND) {
    return (Source){SOURCE_NUMBER, .number = field_at(one->field, (Vec){0, 0})};
  } else {
    const CellLeaf *leaf = (const CellLeaf *)one->field;
    made = (RuleInstruction){leaf->action, .a = {SOURCE_GRID, leaf->grid, 0},
                             .across = leaf->across, .down = leaf->down};
    if (leaf->action == RULE_OPERATE) return made.a;
  }
  made.slot = slots->free.count ? slots->free.at[--slots->free.count] : slots->count++;
  array_push(&pass->instructions, made);
  return (Source){SOURCE_SLOT, made.slot, 0};
}

static void add_pass(Compiler *compiler, const Field *const *fields, size_t count, size_t grid) {
  Rule *rule = compiler->rule;
  Tape tape = {0};
  uint32_t results[EVOLVE_MOST_VALUES];
  for (size_t i = 0; i < count; i++) results[i] = tape_add(&tape, lower(compiler, fields[i]), NULL);
  size_t length = tape.instructions.count;
  Slots slots = {NEW(Source, length), NEW(uint32_t, length), {0}, 0};
  for (size_t i = 0; i < count; i++) slots.readers_left[results[i]]++;
  for (const TapeInstruction *one = tape.instructions.at; one < tape.instructions.at + length;
       one++)
    if (one->kind == TAPE_OPERATION) slots.readers_left[one->a]++, slots.readers_left[one->b]++;
  RulePass pass = {.first_grid = grid};
  for (size_t i = 1; i < length; i++) // The first is the tape's frame.
    slots.sources[i] = translate(&tape.instructions.at[i], &slots, &pass);
  for (size_t i = 0; i < count; i++) array_push(&pass.results, slots.sources[results[i]]);
  for (size_t i = 0; i < pass.instructions.count; i++) {
    const RuleInstruction *one = &pass.instructions.at[i];
    pass.reach = (int)greater(pass.reach, abs(one->down));
    rule->border = (int)greater(rule->border, greater(abs(one->across), abs(one->down)));
  }
  rule->reach += pass.reach;
  if (slots.count > rule->slot_count) rule->slot_count = slots.count;
  array_push(&rule->passes, pass);
  memory_free(slots.sources);
  memory_free(slots.readers_left);
  array_free(&slots.free);
  tape_free(&tape);
}

bool rule_compile(Rule *rule, const Field *const *fields, size_t count, Error *error) {
  *rule = (Rule){.count = count};
  Compiler compiler = {.rule = rule, .error = error, .ok = true};
  add_pass(&compiler, fields, count, count);
  for (size_t i = 0; i < compiler.lowered.count; i++) object_drop(compiler.lowered.at[i]);
  array_free(&compiler.lowered);
  map_free(&compiler.by_source);
  map_free(&compiler.grids);
  return compiler.ok;
}

void rule_free(Rule *rule) {
  for (size_t i = 0; i < rule->passes.count; i++) {
    array_free(&rule->passes.at[i].instructions);
    array_free(&rule->passes.at[i].results);
  }
  array_free(&rule->passes);
  array_free(&rule->others);
}
