package weft.compute.cpu;

import java.util.Arrays;
import weft.core.Csr;

/**
 * Points sorted along a Z-order curve, and a binary tree of cells over them. Cells are numbered in
 * depth-first order, so a walk needs no stack.
 */
final class CellTree {
  private static final int LARGEST_LEAF = 8;

  /** The points of a group share one walk. */
  private static final int LARGEST_GROUP = 128;

  private static final int AXIS_BITS = 15;
  private static final int DIGIT_BITS = 10;

  /** The weight 1 / (1 + d²) is nearly flat close up, so a tiny cell is one body even there. */
  private static final float FLAT_SQUARE = 0.25f;

  private static final int BOX = 4;
  private static final int BODY = 4;

  /** The points, by their place on the curve. */
  final float[] xs;

  final float[] ys;

  /** The code of each place, above its point's number. */
  private long[] keys;

  private long[] spare;
  private final int[] firsts;
  private final int[] ends;

  /** The first cell that is not inside each. */
  private final int[] afters;

  /** Least x, least y, most x and most y. */
  private final float[] boxes;

  /** The centre's x and y, the count of points, and the square of the longer side. */
  private final float[] bodies;

  private final int[] groups;
  private int cells;
  private int groupCount;

  CellTree(int points) {
    xs = new float[points + Lanes.LANES];
    ys = new float[xs.length];
    keys = new long[points];
    spare = new long[points];
    firsts = new int[2 * points];
    ends = new int[firsts.length];
    afters = new int[firsts.length];
    boxes = new float[BOX * firsts.length];
    bodies = new float[BODY * firsts.length];
    groups = new int[points];
  }

  void build(float[] points) {
    encode(points);
    for (int shift = 0; shift < 2 * AXIS_BITS; shift += DIGIT_BITS) {
      sortByDigit(Integer.SIZE + shift);
    }
    for (int place = 0; place < keys.length; place++) {
      xs[place] = points[2 * pointAt(place)];
      ys[place] = points[2 * pointAt(place) + 1];
    }
    cells = 0;
    groupCount = 0;
    addCell(0, keys.length, false);
  }

  int groups() {
    return groupCount;
  }

  int firstPlace(int group) {
    return firsts[groups[group]];
  }

  int endPlace(int group) {
    return ends[groups[group]];
  }

  int pointAt(int place) {
    return (int) keys[place];
  }

  /** Lists x, y and mass of the bodies that stand for all points, and returns the floats used. */
  int bodiesSeenFrom(int group, float coarseness, float[] out) {
    int box = BOX * groups[group];
    float centreX = (boxes[box] + boxes[box + 2]) / 2;
    float centreY = (boxes[box + 1] + boxes[box + 3]) / 2;
    float halfWidth = boxes[box + 2] - centreX;
    float halfHeight = boxes[box + 3] - centreY;
    float limit = coarseness * coarseness;
    int used = 0;
    for (int cell = 0; cell < cells; ) {
      int body = BODY * cell;
      float outX = Math.abs(bodies[body] - centreX) - halfWidth;
      float outY = Math.abs(bodies[body + 1] - centreY) - halfHeight;
      // v |v| + v² is twice the square of v's positive part, without a branch.
      float square = (outX * (outX + Math.abs(outX)) + outY * (outY + Math.abs(outY))) / 2;
      if (bodies[body + 3] <= limit * (square + FLAT_SQUARE)) {
        out[used++] = bodies[body];
        out[used++] = bodies[body + 1];
        out[used++] = bodies[body + 2];
        cell = afters[cell];
      } else {
        if (afters[cell] == cell + 1) {
          for (int place = firsts[cell]; place < ends[cell]; place++) {
            out[used++] = xs[place];
            out[used++] = ys[place];
            out[used++] = 1;
          }
        }
        cell++;
      }
    }
    return used;
  }

  private void encode(float[] points) {
    float reach = Float.MIN_NORMAL;
    for (float value : points) {
      reach = Math.max(reach, Math.abs(value));
    }
    double scale = ((1 << AXIS_BITS) - 1) / (2.0 * reach);
    for (int point = 0; point < keys.length; point++) {
      int column = (int) ((points[2 * point] + reach) * scale);
      int row = (int) ((points[2 * point + 1] + reach) * scale);
      keys[point] = (long) (spread(column) | spread(row) << 1) << Integer.SIZE | point;
    }
  }

  /** Moves bit i to bit 2i. */
  private static int spread(int bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
  }

  private void sortByDigit(int shift) {
    int mask = (1 << DIGIT_BITS) - 1;
    int[] next = new int[mask + 2];
    for (long key : keys) {
      next[(int) (key >> shift) & mask]++;
    }
    Csr.countsToOffsets(next);
    long[] sorted = spare;
    for (long key : keys) {
      sorted[next[(int) (key >> shift) & mask]++] = key;
    }
    spare = keys;
    keys = sorted;
  }

  private int addCell(int first, int end, boolean inGroup) {
    int cell = cells++;
    boolean fitsGroup = end - first <= LARGEST_GROUP;
    if (fitsGroup && !inGroup) {
      groups[groupCount++] = cell;
    }
    firsts[cell] = first;
    ends[cell] = end;
    if (end - first <= LARGEST_LEAF) {
      measureLeaf(cell);
    } else {
      int middle = split(first, end);
      join(cell, addCell(first, middle, fitsGroup), addCell(middle, end, fitsGroup));
    }
    int box = BOX * cell;
    float side = Math.max(boxes[box + 2] - boxes[box], boxes[box + 3] - boxes[box + 1]);
    bodies[BODY * cell + 2] = (float) (end - first);
    bodies[BODY * cell + 3] = side * side;
    afters[cell] = cells;
    return cell;
  }

  /** Where the highest bit that differs among the codes turns to one, or else half way. */
  private int split(int first, int end) {
    long bit = Long.highestOneBit(keys[first] ^ keys[end - 1]);
    if (bit >> Integer.SIZE == 0) {
      return (first + end) / 2;
    }
    int found = Arrays.binarySearch(keys, first, end, keys[end - 1] & -bit);
    return found < 0 ? -found - 1 : found;
  }

  private void measureLeaf(int cell) {
    float leastX = xs[firsts[cell]];
    float leastY = ys[firsts[cell]];
    float mostX = leastX;
    float mostY = leastY;
    double sumX = 0;
    double sumY = 0;
    for (int place = firsts[cell]; place < ends[cell]; place++) {
      leastX = Math.min(leastX, xs[place]);
      leastY = Math.min(leastY, ys[place]);
      mostX = Math.max(mostX, xs[place]);
      mostY = Math.max(mostY, ys[place]);
      sumX += xs[place];
      sumY += ys[place];
    }
    boxes[BOX * cell] = leastX;
    boxes[BOX * cell + 1] = leastY;
    boxes[BOX * cell + 2] = mostX;
    boxes[BOX * cell + 3] = mostY;
    bodies[BODY * cell] = (float) (sumX / (ends[cell] - firsts[cell]));
    bodies[BODY * cell + 1] = (float) (sumY / (ends[cell] - firsts[cell]));
  }

  private void join(int cell, int left, int right) {
    float rightShare = bodies[BODY * right + 2] / (float) (ends[cell] - firsts[cell]);
    for (int axis = 0; axis < 2; axis++) {
      float from = bodies[BODY * left + axis];
      bodies[BODY * cell + axis] = from + rightShare * (bodies[BODY * right + axis] - from);
      boxes[BOX * cell + axis] = Math.min(boxes[BOX * left + axis], boxes[BOX * right + axis]);
      boxes[BOX * cell + 2 + axis] =
          Math.max(boxes[BOX * left + 2 + axis], boxes[BOX * right + 2 + axis]);
    }
  }
}
