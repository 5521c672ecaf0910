#include "render/vector/flatten.h"

#include "render/effects.h"
#include "render/vector/piles.h"
#include "scene/extent.h"
#include "scene/window.h"

// Plain marks become pixels only to save this share of a page of them. Neighbours stay apart if
// their one image would be this many times their own.
static const double HEAVY = 0.5, MOST_SPREAD = 4;

typedef struct {
  Scene *flat;
  const Device *device;
  bool shares_preparations;
  Piles piles;
} Flattener;

// What a vector file would make of a node, or of a run of them.
typedef struct {
  Box box, pixels;   // On the device: round all of it, and round its images.
  double area;       // Of its images, summed.
  const void *image; // Stands for its first image, or is NULL.
  bool has_several;  // It has other images too.
  bool has_plain;    // It has plain colours or gradients.
  bool is_piled;     // It must become pixels.
  bool blends;       // It depends on what lies under it.
  bool stays;        // It joins nothing: type, a named layer, or a tile that repeats.
} Content;

static const Content NOTHING = {.box = BOX_EMPTY, .pixels = BOX_EMPTY};

static double area_of(Box box) {
  return box_is_empty(box) ? 0 : box_width(box) * box_height(box);
}

static Content joined(Content a, Content b) {
  return (Content){box_union(a.box, b.box),
                   box_union(a.pixels, b.pixels),
                   a.area + b.area,
                   a.image ? a.image : b.image,
                   a.has_several || b.has_several || (a.image && b.image && a.image != b.image),
                   a.has_plain || b.has_plain,
                   a.is_piled || b.is_piled,
                   a.blends || b.blends,
                   a.stays || b.stays};
}

static Content image_in(Box box, const void *image) {
  return (Content){.box = box, .pixels = box, .area = area_of(box), .image = image};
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
  Content content = is_piled || paint_is_image(paint)
                        ? image_in(box, paint)
                        : (Content){.box = box, .pixels = BOX_EMPTY, .has_plain = true};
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
    if (layer_is_isolated(layer)) all.blends = layer->blend;
  }
  all.stays |= layer->name && layer->plot != PLOT_ONLY;
  return all;
}

// The nodes of one layer.
typedef struct {
  const Layer *layer;
  const Scope *scope;
  const Content *contents;
  bool is_grounded; // All that its first node can blend with is `ground`.
  Rgba ground;
} Stack;

// Where the run that begins with an image ends. It takes in its neighbours, and reaches across
// plain marks to the rest of a pile, or to an image that lies heavily on its own.
static size_t run_end(const Flattener *job, const Stack *stack, size_t first, Content *run) {
  bool may_blend = first == 0 && stack->is_grounded;
  double heavy = HEAVY * area_of(job->device->view);
  size_t end = first + 1;
  Content ahead = *run = stack->contents[first];
  if (run->stays || (run->blends && !may_blend)) return end;
  bool is_past_plain = run->has_plain;
  for (size_t i = end; i < stack->layer->nodes.count; i++) {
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
                      size_t end, const Content *run) {
  Layer part = *stack->layer;
  part.nodes.at += first;
  part.nodes.count = end - first;
  LayerPaintSpec spec = effects_source(job->device, &part, stack->scope->matrix);
  Matrix back = matrix_inverse(&stack->scope->matrix);
  Box shown = box_intersection(spec.extent, matrix_apply_box(&back, run->box)),
      view = job->device->view;
  if (box_is_empty(shown)) return;
  // With the paper in it, the image needs no alpha.
  if (first == 0 && stack->ground &&
      (run->blends || run->is_piled || area_of(run->box) >= HEAVY * area_of(view))) {
    spec.background = stack->ground;
    spec.extent = matrix_apply_box(&back, box_grown(view, box_size(view)));
  }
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
  } else if (!content->image || is_one_image(layer) || !enter(scope, layer, &inner)) {
    scene_add_copy(job->flat, into, layer);
  } else {
    flatten(job, scene_add_empty_copy(job->flat, into, *layer),
            (Stack){layer, &inner, NULL, layer_is_isolated(layer), 0});
  }
}

static void flatten(const Flattener *job, size_t into, Stack stack) {
  const Node *nodes = stack.layer->nodes.at;
  size_t count = stack.layer->nodes.count;
  Content *contents = NEW(Content, count);
  for (size_t i = 0; i < count; i++) contents[i] = content_of(job, stack.scope, &nodes[i]);
  stack.contents = contents;
  for (size_t first = 0, end = 0; first < count; first = end) {
    Content run = NOTHING;
    end = contents[first].image ? run_end(job, &stack, first, &run) : first + 1;
    // One paint by itself keeps its outlines, and its image may be coarse. So does a layer its own.
    bool is_merged =
        end - first == 1
            ? run.is_piled && !nodes[first].layer
            : run.is_piled || (run.has_several && area_of(run.box) <= MOST_SPREAD * run.area);
    if (is_merged) add_image(job, into, &stack, first, end, &run);
    for (size_t i = first; !is_merged && i < end; i++)
      add_node(job, into, stack.scope, &nodes[i], &contents[i]);
  }
  memory_free(contents);
}

Scene *scene_flattened(const Scene *scene, const Device *device, bool shares_preparations) {
  Flattener job = {
      .flat = scene_new(scene->page), .device = device, .shares_preparations = shares_preparations};
  piles_find(&job.piles, scene, device);
  Scope root = scope_root(device->matrix, box_grown(device->view, 2));
  Rgba paper = scene->page.background;
  bool is_opaque = page_is_opaque(&scene->page);
  flatten(&job, 0,
          (Stack){scene->layers.at[0], &root, NULL, is_opaque || !(paper & 255),
                  is_opaque ? paper : 0});
  return job.flat;
}
