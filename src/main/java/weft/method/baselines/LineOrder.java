package weft.method.baselines;

import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.EdgeLoss;
import weft.method.FreeVectors;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Learner.Steps;
import weft.method.skipgram.Line.Order;
import weft.network.Graph;

/**
 * One order of LINE by steps that do not race. The second order is the first on twice the nodes,
 * where each edge leads from its source to its target's twin, and only twins are negatives.
 */
final class LineOrder {
  private static final int NEGATIVES = 5;

  /** Smaller than one step, so that little of the start is left in a vector. */
  private static final float START_RADIUS = 0.01f;

  private final Backend ops;
  private final Order order;
  private final Seed seed;
  private final int nodes;
  private final Matrix table;
  private final Matrix vectors;

  LineOrder(Job job, Order order, int nodes, int width) {
    this.order = order;
    this.nodes = nodes;
    ops = job.backend();
    seed = job.seed().child("line").child(order.name());
    vectors = ops.zeros(nodes, width);
    table = order == Order.FIRST ? vectors : ops.zeros(Math.multiplyExact(2, nodes), width);
  }

  Matrix vectors() {
    return vectors;
  }

  Learner start(double rate) {
    ops.fillUniform(table, START_RADIUS, seed.child("start"));
    Learner rows = new FreeVectors(ops, table, this::loss, rate, seed);
    if (order == Order.FIRST) {
      return rows;
    }
    return new Learner() {
      @Override
      public Steps on(Graph graph) {
        return addingTwins(rows.on(graph), graph);
      }

      @Override
      public State state() {
        return rows.state();
      }
    };
  }

  /** As in {@code line}, a vector is its two rows added, which cancels what all rows share. */
  private Steps addingTwins(Steps steps, Graph graph) {
    Sparse reached = ops.sparse(Targets.of(graph));
    Runnable add = () -> ops.multiply(reached, table.block(1, 2), 1, table.block(0, 2), vectors);
    add.run();
    return new Steps(
        () -> {
          steps.step().run();
          add.run();
        },
        steps.loss());
  }

  private NegativeSampling loss(Graph graph) {
    // Noise by degree in and out, as LINE's code draws it: a directed graph's sinks are noise too.
    Csr degrees = graph.neighbours();
    Csr edges = graph.edges();
    return order == Order.FIRST
        ? EdgeLoss.of(ops, degrees, edges, NEGATIVES, table.columns())
        : EdgeLoss.of(ops, fromTwins(degrees), toTwins(edges), NEGATIVES, table.columns());
  }

  private Csr toTwins(Csr edges) {
    int[] offsets = Arrays.copyOf(edges.offsets(), 2 * nodes + 1);
    Arrays.fill(offsets, nodes, offsets.length, edges.entries());
    int[] twins = Arrays.stream(edges.indices()).map(target -> nodes + target).toArray();
    return new Csr(2 * nodes, offsets, twins, edges.values());
  }

  private Csr fromTwins(Csr edges) {
    int[] offsets = new int[2 * nodes + 1];
    System.arraycopy(edges.offsets(), 0, offsets, nodes, nodes + 1);
    return new Csr(2 * nodes, offsets, edges.indices(), edges.values());
  }
}
