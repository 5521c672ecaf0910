// One set of names for kernels that are compiled twice: for doubles, and with SINGLES defined for
// floats, of which a vector holds twice as many.
#pragma once

#include "base/reals.h"

#ifdef SINGLES
typedef float Scalar;
typedef Reals Vector;
typedef RealMask VectorMask;
enum { WIDTH = REALS };
#define VECTOR(name) reals_##name
#define VECTOR_NAME(name) LANES_NAME(name##_singles)
#else
typedef double Scalar;
typedef Lanes Vector;
typedef LaneMask VectorMask;
enum { WIDTH = LANES };
#define VECTOR(name) lanes_##name
#define VECTOR_NAME(name) LANES_NAME(name##_doubles)
#endif

// A constant. Without this, a double would not go with a vector of floats.
#define K(number) ((Scalar)(number))

#define vector_of(number) VECTOR(of)(K(number))
#define vector_load VECTOR(load)
#define vector_store VECTOR(store)
#define vector_pick VECTOR(pick)
#define vector_bits VECTOR(bits)
#define vector_abs VECTOR(abs)
#define vector_sqrt VECTOR(sqrt)
#define vector_floor VECTOR(floor)
#define vector_lesser VECTOR(lesser)
#define vector_greater VECTOR(greater)
#define vector_clamp VECTOR(clamp)
#define vector_log2 VECTOR(log2)

static inline Vector vector_of_floats(const float *from) {
  typedef float Floats __attribute__((vector_size(WIDTH * 4)));
  Floats floats;
  memcpy(&floats, from, sizeof floats);
  return __builtin_convertvector(floats, Vector);
}
