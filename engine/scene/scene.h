// The display list: what a script drew, in page units. It says nothing of formats or resolution.
//
// A scene grows while the script runs and is only read afterwards. It owns its nodes, and holds a
// reference to each object that they name.
#pragma once

#include "geom/stroke.h"
#include "paint/paint.h"

// CSS's blend modes and "add", ending in NULL. A layer's `blend` is an index into these.
extern const char *const BLEND_NAMES[];
enum { BLEND_ADD = 16 };

// A layer within an effect is drawn again for each effect round it, so those nest less deeply.
enum { SCENE_MAX_DEPTH = 64, SCENE_MAX_EFFECTS = 4 };

// What is done to a layer's picture, in this order and in its own coordinates. A zeroed one is
// none.
typedef struct {
  Field *push_x, *push_y;
  double blur;
  struct {
    Color color;
    Vec offset;
    double blur;
  } shadow;
  Field *mask;
} Effects;

// Whether a layer is for pens, for pictures, or for both. PLOT_WARN is for pictures, and a plot
// says that it was left out.
typedef enum { PLOT_TOO, PLOT_ONLY, PLOT_WARN, PLOT_NEVER } PlotUse;

typedef struct {
  Shapes *shapes; // In a scene, every contour of a fill is closed.
  Paint *paint;
  PerItem opacity;
  Stroke *stroke; // NULL for a fill.
  bool even_odd;
} Draw;

typedef struct Layer Layer;

typedef struct {
  Layer *layer; // NULL for a fill or a stroke.
  Draw draw;
  Shapes *given;     // For the digest: the shapes as the script gave them, open contours and all.
  const char *place; // The "file:line: " that drew it. It lasts for ever, and may be NULL.
} Node;

struct Layer {
  char *name;         // May be NULL.
  const Shapes *clip; // One tidy item, or NULL. It lies in the layer's own coordinates.
  Matrix matrix;      // From its own coordinates to its parent's.
  double opacity;
  int blend;
  Effects effects;
  PlotUse plot;
  bool is_spot;
  int depth, effect_depth;
  ARRAY(Node) nodes;
  // The rest is for simulations: see frames.h.
  size_t id;     // It rises with the layer's index, and stays when earlier layers go.
  long frame;    // In which it was made, or 0 for the top level.
  double fade;   // With that of the layers round it.
  bool is_batch; // It holds what one frame drew on its parent.
  struct {
    bool is_set; // Its nodes will not change again, so these hashes of them hold.
    bool blends; // Something in it blends with what lies under it.
    Hash digest, look;
  } seal;
};

typedef struct {
  double width, height, bleed;
  double slug;    // Room for marks, beyond the bleed.
  bool in_pixels; // Otherwise in millimetres.
  Rgba background;
} Page;

typedef struct {
  Page page;
  const char *place;     // Where the canvas was made, as for a node.
  ARRAY(Layer *) layers; // The first is the canvas itself.
  int top_depth;         // Of the layer that stands for the script's canvas: 0 unless it was moved.
  size_t last_id;
  long frame;             // How many frames of a simulation have begun.
  size_t top_level_nodes; // How many the canvas had before the first.
  ARRAY(Layer *) batched; // The layers that have had batches.
} Scene;

static inline double page_units_per_inch(const Page *page) {
  return page->in_pixels ? 96 : 25.4;
}

static inline bool page_is_opaque(const Page *page) {
  return rgba_is_opaque(page->background);
}

// The page with its bleed and its slug.
static inline Box page_sheet(const Page *page) {
  return box_grown((Box){0, 0, page->width, page->height}, page->bleed + page->slug);
}

static inline bool layer_has_effects(const Layer *layer) {
  const Effects *all = &layer->effects;
  return all->push_x || all->blur > 0 || all->shadow.color.a > 0 || all->mask;
}

// A layer that is drawn by itself and then laid on its parent. Blends within it see only it.
static inline bool layer_is_isolated(const Layer *layer) {
  return layer->clip || layer->opacity < 1 || layer->blend || layer_has_effects(layer) ||
         (layer->is_batch && layer->fade > 0);
}

Scene *scene_new(Page page);
void scene_free(Scene *scene);

// A later scene may borrow from an earlier one, so they are freed from the last.
typedef ARRAY(Scene *) Scenes;
void scenes_free(Scenes *scenes);

// Both copy what they are given. Layers are known by their index in `layers`.
void scene_add_draw(Scene *scene, size_t layer, const Draw *draw, const char *place);
size_t scene_add_layer(Scene *scene, size_t parent, const Layer *settings);

// As scene_add_layer, with the settings of a layer whose nodes are left behind.
static inline size_t scene_add_empty_copy(Scene *scene, size_t parent, Layer layer) {
  memset(&layer.nodes, 0, sizeof layer.nodes);
  layer.seal.is_set = false;
  return scene_add_layer(scene, parent, &layer);
}

// These free what a node or a layer holds, but for the layers within it.
void node_free(Node *node);
void layer_free(Layer *layer);

// Fills in a batch's hashes.
void layer_seal(Layer *layer);

Hash scene_digest(const Scene *scene);

// Like the digest, but they also tell apart alphas finer than eight bits. Nothing stores them.
Hash draw_look(const Draw *draw);
Hash layer_look(const Layer *layer);
