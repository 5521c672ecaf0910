#include "print/piles.h"

// Each coat may be off by half a level, and later coats cover a share of that error.
static const double MOST_ERROR = 4;

bool piles_add(Piles *piles, Box box, double area, double alpha) {
  if (alpha >= 0.5 / MOST_ERROR) return false;
  Vec side = {box_width(piles->page) / PILE_GRID, box_height(piles->page) / PILE_GRID};
  Box squares = {floor(clamp(box.left / side.x, 0, PILE_GRID - 1)),
                 floor(clamp(box.top / side.y, 0, PILE_GRID - 1)),
                 floor(clamp(box.right / side.x, 0, PILE_GRID - 1)),
                 floor(clamp(box.bottom / side.y, 0, PILE_GRID - 1))};
  double each = lesser(1, area / side.x / side.y / (box_width(squares) + 1) /
                              (box_height(squares) + 1)),
         most = 0;
  for (int row = (int)squares.top; row <= squares.bottom; row++)
    for (int col = (int)squares.left; col <= squares.right; col++)
      most = greater(most, piles->coats[row][col] += each);
  return 0.5 * most > MOST_ERROR;
}
