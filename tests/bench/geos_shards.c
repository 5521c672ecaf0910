// Nodes and polygonises the lines that cracks.lua lists. Usage: geos_shards FILE
#include <geos_c.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_LINES = 1 << 20 };

// 0 at the first word that is not a number.
static double read_number(FILE *file) {
  char word[64] = "";
  return fscanf(file, "%63s", word) == 1 ? strtod(word, NULL) : 0;
}

int main(int count, char **arguments) {
  static GEOSGeometry *lines[MOST_LINES];
  FILE *file = count > 1 ? fopen(arguments[1], "r") : NULL;
  if (!file) return 1;
  initGEOS(NULL, NULL);
  read_number(file); // The counts of segments and of shards.
  read_number(file);
  lines[0] = GEOSGeomFromWKT("LINESTRING(0 0, 1000 0, 1000 1000, 0 1000, 0 0)");
  unsigned total = 1;
  for (unsigned size; total < MOST_LINES && (size = (unsigned)read_number(file));) {
    GEOSCoordSequence *points = GEOSCoordSeq_create(size, 2);
    for (unsigned i = 0; i < size; i++) {
      double x = read_number(file);
      GEOSCoordSeq_setXY(points, i, x, read_number(file));
    }
    lines[total++] = GEOSGeom_createLineString(points);
  }
  fclose(file);
  const GEOSGeometry *noded =
      GEOSUnaryUnion(GEOSGeom_createCollection(GEOS_MULTILINESTRING, lines, total));
  printf("%d\n", GEOSGetNumGeometries(GEOSPolygonize(&noded, 1)));
}
