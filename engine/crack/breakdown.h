// Niemeyer, Pietronero and Wiesmann's dielectric breakdown, off any lattice.
#pragma once

#include "crack/graph.h"

typedef struct {
  double eta;
  double link;          // The distance from one spark to the next.
  const Region *toward; // May be NULL.
  const Shapes *along;  // May be NULL.
} LightningSpec;

typedef struct {
  Vec at;
  uint32_t parent; // An earlier spark, or NONE.
  bool is_main;
  double room;   // How many more links may follow it.
  double vigour; // From 0 to 1.
} Spark;

typedef ARRAY(Spark) Sparks;

// A tree of sparks, in the order that they grew, that crosses none of the graph's walls.
Sparks breakdown_grow(const CrackGraph *graph, const CrackSpec *spec,
                      const LightningSpec *lightning, Random *random);
