#include "render/vector/flatten.h"

#include "render/effects.h"
#include "render/vector/opaque.h"
#include "render/vector/piles.h"
#include "scene/extent.h"
#include "scene/window.h"

// Vector marks between two images become pixels only if the images overlap on this share of the
// page.
static const double HEAVY = 0.5;
// Neighbouring images stay apart if one image round them all would have this many times their area.
static const double MOST_SPREAD = 4;

typedef struct {
  Scene *flat;
  const Device *device;
  bool shares_preparations;
  Piles piles;
} Flattener;

// What a vector file would make of a node, or of a run of them.
typedef struct {
  Box box, pixels;   // On the device: round all of it, and round its images.
  Box added;         // Round its layers that add light to what lies outside it.
  double area;       // Of its images, summed.
  const void *image; // Stands for its first image, or is NULL.
  bool has_several;  // It has other images too.
  bool has_plain;    // It has plain colours or gradients.
  bool is_piled;     // It must become pixels.
  bool blends;       // It depends on what lies under it.
  bool stays;        // It joins nothing: type, a named layer, or a tile that repeats.
} Content;

static const Content NOTHING = {.box = BOX_EMPTY, .pixels = BOX_EMPTY, .added = BOX_EMPTY};

static double area_of(Box box) {
  return box_is_empty(box) ? 0 : box_width(box) * box_height(box);
}

static Content joined(Content a, Content b) {
  return (Content){box_union(a.box, b.box),
                   box_union(a.pixels, b.pixels),
                   box_union(a.added, b.added),
                   a.area + b.area,
                   a.image ? a.image : b.image,
                   a.has_several || b.has_several || (a.image && b.image && a.image != b.image),
                   a.has_plain || b.has_plain,
                   a.is_piled || b.is_piled,
                   a.blends || b.blends,
                   a.stays || b.stays};
}

static Content image_in(Box box, const void *image) {
  return (Content){
      .box = box, .pixels = box, .added = BOX_EMPTY, .area = area_of(box), .image = image};
}

static bool is_one_image(const Layer *layer) {
  return layer->effects.push_x || layer->effects.blur > 0;
}

static Box box_of(const Scope *scope, const Node *node) {
  return box_intersection(scope->visible, matrix_apply_box(&scope->matrix, node_extent(node)));
}

static Content draw_content(const Flattener *job, const Scope *scope, const Node *node) {
  const Paint *paint = node->draw.paint;
  Box box = box_of(scope, node);
  if (box_is_empty(box)) return NOTHING;
  bool is_piled = piles_hold(&job->piles, scope, &node->draw, box);
  Content content =
      is_piled || paint_is_image(paint)
          ? image_in(box, paint)
          : (Content){.box = box, .pixels = BOX_EMPTY, .added = BOX_EMPTY, .has_plain = true};
  content.is_piled = is_piled;
  content.stays =
      !is_piled && (node->draw.shapes->lettering || (paint->kind && paint->kind->repeating) ||
                    (job->shares_preparations && paint->is_prepared));
  return content;
}

// An effect can bring marks into view from beyond the clips round it.
static bool enter(const Scope *scope, const Layer *layer, Scope *inner) {
  if (!scope_enter(scope, layer, AUDIENCE_PICTURE, inner)) return false;
  if (layer->effects.shadow.color.a > 0)
    inner->visible = box_grown(inner->visible, box_size(inner->visible));
  return true;
}

static Content content_of(const Flattener *job, const Scope *scope, const Node *node) {
  const Layer *layer = node->layer;
  if (!layer) return draw_content(job, scope, node);
  Scope inner;
  Content all = NOTHING;
  if (enter(scope, layer, &inner)) {
    if (layer_has_effects(layer)) all = image_in(box_of(scope, node), layer);
    for (size_t i = 0; !is_one_image(layer) && i < layer->nodes.count; i++)
      all = joined(all, content_of(job, &inner, &layer->nodes.at[i]));
    if (layer_is_isolated(layer)) {
      all.blends = layer->blend;
      all.added = BOX_EMPTY;
    }
    if (layer->blend == BLEND_ADD) {
      all = image_in(all.box, layer);
      all.added = all.box;
      all.stays = true;
    }
  }
  all.stays |= layer->name && layer->plot != PLOT_ONLY;
  return all;
}

// The nodes of one layer.
typedef struct {
  const Layer *layer;
  const Scope *scope;
  const Content *contents;
  bool is_isolated; // All that its first node can blend with is `ground`.
  Rgba ground;
} Stack;

// Where the run that begins with an image ends. It takes in its neighbours, and reaches across
// plain marks to the rest of a pile, or to an image that lies heavily on its own.
static size_t run_end(const Flattener *job, const Stack *stack, size_t first, size_t limit,
                      Content *run) {
  bool may_blend =
      first == 0 && stack->is_isolated && (rgba_is_opaque(stack->ground) || !stack->ground);
  double heavy = HEAVY * area_of(job->device->view);
  size_t end = first + 1;
  Content ahead = *run = stack->contents[first];
  if (run->stays || (run->blends && !may_blend)) return end;
  bool is_past_plain = run->has_plain;
  for (size_t i = end; i < limit; i++) {
    Content next = stack->contents[i];
    if (next.stays || (next.blends && !may_blend)) break;
    is_past_plain |= next.has_plain;
    if (is_past_plain && !run->is_piled && area_of(run->pixels) < heavy) break;
    ahead = joined(ahead, next);
    if (is_past_plain && !(run->is_piled && next.is_piled) &&
        area_of(box_intersection(run->pixels, next.pixels)) < heavy)
      continue;
    *run = ahead;
    end = i + 1;
    is_past_plain = false;
  }
  return end;
}

static void add_image(const Flattener *job, size_t into, const Stack *stack, size_t first,
                      size_t end, Box box, bool holds_ground) {
  Layer part = *stack->layer;
  part.nodes.at += first;
  part.nodes.count = end - first;
  LayerPaintSpec spec = effects_source(job->device, &part, stack->scope->matrix);
  Matrix back = matrix_inverse(&stack->scope->matrix);
  if (holds_ground && stack->ground) {
    spec.background = stack->ground;
    spec.extent =
        matrix_apply_box(&back, box_grown(job->device->view, box_size(job->device->view)));
  }
  Box shown = box_intersection(spec.extent, matrix_apply_box(&back, box));
  if (box_is_empty(shown)) return;
  Draw draw = {box_shape(shown), job->device->paint_of_layer(&spec), {NULL, 1}, NULL, false};
  draw.paint->spills = true;
  scene_add_draw(job->flat, into, &draw, NULL);
  object_drop(draw.shapes);
  object_drop(draw.paint);
}

static void flatten(const Flattener *job, size_t into, Stack stack);

static void add_node(const Flattener *job, size_t into, const Scope *scope, const Node *node,
                     const Content *content) {
  const Layer *layer = node->layer;
  Scope inner;
  if (!layer) {
    scene_add_draw(job->flat, into, &node->draw, node->place);
  } else if (layer->blend == BLEND_ADD) {
    return; // The image of its light stands for it.
  } else if (!content->image || is_one_image(layer) || !enter(scope, layer, &inner)) {
    scene_add_copy(job->flat, into, layer);
  } else {
    flatten(job, scene_add_empty_copy(job->flat, into, *layer),
            (Stack){layer, &inner, NULL, layer_is_isolated(layer), 0});
  }
}

static void add_runs(const Flattener *job, size_t into, const Stack *stack, size_t first,
                     size_t limit) {
  const Node *nodes = stack->layer->nodes.at;
  for (size_t end = first; first < limit; first = end) {
    Content run = NOTHING;
    end = stack->contents[first].image ? run_end(job, stack, first, limit, &run) : first + 1;
    // A single paint is not merged: it keeps its vector outline, and its image may be coarse. Nor
    // is a single layer, since its contents are flattened separately.
    bool is_merged =
        end - first == 1
            ? run.is_piled && !nodes[first].layer
            : run.is_piled || (run.has_several && area_of(run.box) <= MOST_SPREAD * run.area);
    // With the paper in it, the image needs no alpha.
    bool holds_ground =
        first == 0 && rgba_is_opaque(stack->ground) &&
        (run.blends || run.is_piled || area_of(run.box) >= HEAVY * area_of(job->device->view));
    if (is_merged) add_image(job, into, stack, first, end, run.box, holds_ground);
    for (size_t i = first; !is_merged && i < end; i++)
      add_node(job, into, stack->scope, &nodes[i], &stack->contents[i]);
  }
}

// Neither PDF nor SVG can add light, so one image stands for the "add" layers together with what
// lies under them. Returns how many of the stack's nodes that has dealt with.
static size_t add_light(const Flattener *job, size_t into, const Stack *stack) {
  size_t end = stack->is_isolated ? stack->layer->nodes.count : 0;
  while (end && box_is_empty(stack->contents[end - 1].added)) end--;
  if (!end) return 0;
  Content lit = NOTHING;
  for (size_t i = 0; i < end; i++) lit = joined(lit, stack->contents[i]);
  // On opaque paper the image hides the marks under it. Otherwise it must replace them all, and a
  // translucent paper too.
  if (rgba_is_opaque(stack->ground)) {
    add_runs(job, into, stack, 0, end);
    lit.box = lit.added;
  } else if (stack->ground) {
    job->flat->page.background = 0;
    lit.box = job->device->view;
  }
  add_image(job, into, stack, 0, end, lit.box, true);
  return end;
}

static void flatten(const Flattener *job, size_t into, Stack stack) {
  size_t count = stack.layer->nodes.count;
  Content *contents = NEW(Content, count);
  for (size_t i = 0; i < count; i++)
    contents[i] = content_of(job, stack.scope, &stack.layer->nodes.at[i]);
  stack.contents = contents;
  add_runs(job, into, &stack, add_light(job, into, &stack), count);
  memory_free(contents);
}

const Scene *scene_flattened(const Picture *picture, const Device *device, Scenes *made) {
  if (picture->cmyk || picture->is_spot) return scene_made_opaque(picture, device, made);
  const Scene *scene = picture->scene;
  Flattener job = {
      .flat = scene_new(scene->page), .device = device, .shares_preparations = picture->is_tile};
  array_push(made, job.flat);
  piles_find(&job.piles, scene, device);
  Scope root = scope_root(device->matrix, box_grown(device->view, 2));
  Rgba paper = scene->page.background;
  flatten(&job, 0, (Stack){scene->layers.at[0], &root, NULL, true, paper & 255 ? paper : 0});
  return job.flat;
}
