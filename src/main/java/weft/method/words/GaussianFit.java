package weft.method.words;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import weft.compute.Backend;
import weft.compute.GaussianOps;
import weft.compute.GaussianOps.Gaussians;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Checkpoints;
import weft.method.Job;

/** GELD's Gaussians on the device, and their sweeps. It lives in the scope in which it was made. */
final class GaussianFit {
  private static final double FIRST_RATE = 0.1;
  private static final double RATE_POWER = -0.2;

  private final Job job;
  private final Backend ops;
  private final int documents;
  private final Gaussians texts;
  private final GaussianOps.Sweep sweep;
  private Gaussians now;
  private Gaussians next;

  /**
   * @param links a row for each text. Its columns are those texts, and then any Gaussians that
   *     {@link #fix} gives.
   * @param wordsPerLink the tokens that a link of weight 1 counts as, η / (1 − η)
   */
  GaussianFit(Job job, WordSpace words, WordSpace.Bags bags, Csr links, double wordsPerLink) {
    this.job = job;
    ops = job.backend();
    documents = links.rows();
    int dim = words.table().columns();
    texts = Gaussians.zeros(ops, documents, dim);
    measureTexts(words.table(), bags.shares());
    sweep = sweepOver(links, wordsPerLink, bags.lengths());
    now = Gaussians.zeros(ops, links.columns(), dim);
    next = Gaussians.zeros(ops, links.columns(), dim);

    // Under two distinct words show no spread, so they start with the vocabulary's, which is 1.
    Csr shares = bags.shares();
    Gaussians start = now.slice(0, documents);
    ops.copy(texts.means(), start.means());
    addToRows(texts.variances(), row -> shares.length(row) == 0 ? 1 : 0, texts.variances());
    addToRows(
        texts.variances(),
        row -> shares.length(row) == 1 ? 1 : GaussianOps.VARIANCE_FLOOR,
        start.variances());
  }

  /** Sets the Gaussians after the texts', which no sweep moves. */
  void fix(Table means, Table variances) {
    for (Gaussians all : List.of(now, next)) {
      Gaussians fixed = all.slice(documents, means.rows());
      ops.upload(means, fixed.means());
      ops.upload(variances, fixed.variances());
    }
  }

  /** The texts' Gaussians after some sweeps. */
  Gaussians run(int sweeps) {
    Checkpoints.Loop loop =
        job.checkpoints().loop("sweeps", ops, () -> List.of(now.means(), now.variances()));
    for (int round = loop.done() + 1; round <= sweeps; round++) {
      loop.reach(round - 1);
      job.progress().round("sweep " + round + " of " + sweeps);
      float rate = (float) (FIRST_RATE * StrictMath.pow(round, RATE_POWER));
      sweep.run(texts, now, rate, next.slice(0, documents));
      Gaussians old = now;
      now = next;
      next = old;
    }
    return now.slice(0, documents);
  }

  /** A full step of a text that is linked to its words leaves their variance about its mean. */
  private void measureTexts(Table words, Csr shares) {
    int rows = Math.addExact(documents, words.rows());
    int[] wordRows = new int[shares.entries()];
    Arrays.setAll(wordRows, entry -> documents + shares.indices()[entry]);
    Csr toWords = new Csr(rows, shares.offsets(), wordRows, shares.values());
    try (Scope _ = ops.scope()) {
      Gaussians all = Gaussians.zeros(ops, rows, words.columns());
      Gaussians own = all.slice(0, documents);
      Matrix table = all.means().slice(documents, words.rows());
      ops.upload(words, table);
      ops.multiply(ops.sparse(shares), table, own.means());
      sweepOver(toWords, 1, new double[documents]).run(own, all, 1, texts);
      ops.copy(own.means(), texts.means());
    }
  }

  /** A row with neither tokens nor links is all text, which keeps it where it starts. */
  private GaussianOps.Sweep sweepOver(Csr links, double wordsPerLink, double[] tokens) {
    double[] totals = new double[documents];
    float[] textShares = new float[documents];
    for (int row = 0; row < documents; row++) {
      totals[row] = tokens[row] + wordsPerLink * links.rowSum(row);
      textShares[row] = totals[row] == 0 ? 1 : (float) (tokens[row] / totals[row]);
    }
    Csr shares = links.map((row, _, weight) -> wordsPerLink * weight / totals[row]);
    return ops.gaussianSweep(shares, textShares);
  }

  /** out = x, with one amount added to all values of each row. The two may be the same. */
  private void addToRows(Matrix x, IntToDoubleFunction amounts, Matrix out) {
    try (Scope _ = ops.scope()) {
      Matrix ones = ops.upload(Table.of(1, x.columns(), (_, _) -> 1));
      ops.multiply(ops.sparse(Csr.row(x.rows(), amounts).transpose()), ones, 1, x, out);
    }
  }
}
