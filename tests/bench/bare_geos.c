// The GEOS calls of set_operation.lua, and nothing else. Usage: bare_geos offset|intersect
#include <geos_c.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static GEOSGeometry *disc(void) {
  GEOSCoordSequence *ring = GEOSCoordSeq_create(65, 2);
  for (unsigned i = 0; i <= 64; i++) {
    double angle = (i % 64) * M_PI / 32;
    GEOSCoordSeq_setXY(ring, i, 500 + 500 * cos(angle), 500 + 500 * sin(angle));
  }
  return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

int main(int count, char **arguments) {
  initGEOS(NULL, NULL);
  int offsets = count > 1 && !strcmp(arguments[1], "offset"), corners = 0;
  GEOSGeometry *other = disc();
  for (int i = 0; i < (offsets ? 40000 : 10000); i++) {
    int row = i / 200;
    double x = offsets ? (i % 200) * 5.005 : i * 0.1, y = offsets ? row * 5.005 : 0;
    GEOSGeometry *item =
        GEOSGeom_createRectangle(x, y, x + (offsets ? 4.005 : 0.1), y + (offsets ? 4.005 : 1000));
    GEOSGeometry *result =
        offsets ? GEOSBufferWithStyle(item, 0.25, 8, GEOSBUF_CAP_ROUND, GEOSBUF_JOIN_MITRE, 4)
                : GEOSIntersection(item, other);
    corners += GEOSGetNumCoordinates(result);
    GEOSGeom_destroy(result);
    GEOSGeom_destroy(item);
  }
  printf("%d\n", corners);
}
