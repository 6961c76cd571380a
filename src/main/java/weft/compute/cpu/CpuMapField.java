package weft.compute.cpu;

import static weft.compute.cpu.Lanes.LANES;

import weft.compute.MapOps;
import weft.compute.MapOps.Forces;
import weft.core.Csr;
import weft.core.Workers;

/**
 * Barnes and Hut's sums, with one walk of the tree for a whole group of nearby points. Those then
 * meet the walk's bodies a vector at a time.
 */
final class CpuMapField implements MapOps.Field {
  private static final int ROWS_PER_TASK = 256;
  private static final int GROUPS_PER_TASK = 4;

  private final Workers workers;
  private final Csr affinities;
  private final float coarseness;
  private final CellTree tree;
  private final float[][] bodiesOfWorker;

  CpuMapField(Workers workers, Csr affinities, float coarseness) {
    MapOps.requireShapes(affinities);
    this.workers = workers;
    this.affinities = affinities;
    this.coarseness = coarseness;
    tree = new CellTree(affinities.rows());
    bodiesOfWorker = new float[workers.threads()][3 * affinities.rows()];
  }

  @Override
  public void measure(float[] points, Forces out) {
    int count = affinities.rows();
    MapOps.requireShapes(count, points, out);
    // One thread builds the tree while the others start on the pulls, which do not need it.
    workers.forEach(
        1 + Math.ceilDiv(count, ROWS_PER_TASK),
        (task, _) -> {
          if (task == 0) {
            tree.build(points);
            return;
          }
          int end = Math.min(count, task * ROWS_PER_TASK);
          for (int point = (task - 1) * ROWS_PER_TASK; point < end; point++) {
            pull(points, point, out.pulls());
          }
        });
    workers.forItems(
        tree.groups(),
        GROUPS_PER_TASK,
        (group, worker) -> push(group, bodiesOfWorker[worker], out));
  }

  private void pull(float[] points, int point, float[] pulls) {
    int[] others = affinities.indices();
    float[] shares = affinities.values();
    float x = points[2 * point];
    float y = points[2 * point + 1];
    float pullX = 0;
    float pullY = 0;
    for (int entry = affinities.start(point), end = affinities.end(point); entry < end; entry++) {
      float dx = x - points[2 * others[entry]];
      float dy = y - points[2 * others[entry] + 1];
      float strength = shares[entry] / (1 + dx * dx + dy * dy);
      pullX += strength * dx;
      pullY += strength * dy;
    }
    pulls[2 * point] = pullX;
    pulls[2 * point + 1] = pullY;
  }

  private void push(int group, float[] bodies, Forces out) {
    int used = tree.bodiesSeenFrom(group, coarseness, bodies);
    float[] sums = new float[3 * LANES];
    int end = tree.endPlace(group);
    for (int first = tree.firstPlace(group); first < end; first += LANES) {
      MapLoops.push(tree.xs, tree.ys, first, bodies, used, sums);
      for (int lane = 0; lane < Math.min(LANES, end - first); lane++) {
        int point = tree.pointAt(first + lane);
        out.pushes()[2 * point] = sums[lane];
        out.pushes()[2 * point + 1] = sums[LANES + lane];
        out.weights()[point] = sums[2 * LANES + lane];
      }
    }
  }
}
