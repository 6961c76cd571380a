package weft.method;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.core.Table;
import weft.core.WeftException;

/**
 * Lets a fit go on where an earlier one stopped. A resumed fit runs the same code from the top, so
 * its set-up is computed again; but finished {@linkplain #stage stages} are skipped, what it {@link
 * #keep}s takes the saved values, and the {@link #loop} that was running starts at its saved round.
 *
 * <p>Nothing is copied until a checkpoint is due. A loop that another follows belongs in a stage.
 */
public final class Checkpoints {
  private static final String FINISHED = "finished:";
  private static final int VALUES_AT_ONCE = 1 << 20;

  /** Where checkpoints go, and when. */
  public interface Store {
    /** What an earlier run left, by name. The tables are valid until the next {@link #save}. */
    Map<String, Table> saved();

    boolean isDue();

    /** Replaces the checkpoint. Each table is written before the next is given. */
    void save(Contents contents);
  }

  /** Gives out named tables. */
  @FunctionalInterface
  public interface Contents {
    void giveTo(BiConsumer<String, Table> out);
  }

  private final @Nullable Store store;
  private final Map<String, Table> saved = new HashMap<>();
  private final Set<String> finished = new LinkedHashSet<>();
  private final List<Contents> kept = new ArrayList<>();
  private String path = "";
  private boolean hasUnsavedStage;
  private boolean hasRoundsToLose;
  private volatile boolean stopping;

  public Checkpoints(@Nullable Store store) {
    this.store = store;
    if (store != null) {
      saved.putAll(store.saved());
      takeAll(FINISHED, (name, _) -> finished.add(name));
    }
  }

  /** Keeps nothing and skips nothing. */
  public static Checkpoints none() {
    return new Checkpoints(null);
  }

  /** Gives a table any saved values, and puts it in every checkpoint until this stage ends. */
  public void keep(String name, Table table) {
    if (store != null) {
      String key = path + name;
      restore(key, table);
      kept.add(out -> out.accept(key, table));
    }
  }

  public void keep(String name, double[] numbers) {
    keep(name, bitsOf(numbers));
  }

  /** The same for whatever tables a map holds at the time. */
  public void keep(String name, Map<String, Table> tables) {
    if (store != null) {
      String prefix = path + name + ":";
      takeAll(prefix, (key, table) -> tables.put(key, table.grown(table.rows())));
      kept.add(out -> tables.forEach((key, table) -> out.accept(prefix + key, table)));
    }
  }

  /**
   * Runs {@code work}, unless an earlier run finished it. Its results must go to what was kept
   * before, and it must not read what it writes there: it may have been cut off half way.
   */
  public void stage(String name, Runnable work) {
    if (store == null) {
      work.run();
      return;
    }
    String outer = path;
    if (finished.contains(outer + name)) {
      return;
    }
    int keptBefore = kept.size();
    path = outer + name + "/";
    work.run();
    path = outer;
    kept.subList(keptBefore, kept.size()).clear();
    finished.add(outer + name);
    hasUnsavedStage = true;
    leaveRounds();
    offer(_ -> {});
  }

  /** A stage whose result is one table. */
  public Table table(String name, Supplier<Table> work) {
    Map<String, Table> result = new HashMap<>();
    keep(name, result);
    stage(name, () -> result.put("result", work.get()));
    return Objects.requireNonNull(result.get("result"));
  }

  /**
   * Starts a loop, whose state takes the saved values if an earlier run stopped in it.
   *
   * @param state with {@code numbers}, all that a round hands to the next
   */
  public Loop loop(String name, LinearAlgebra ops, Supplier<List<Matrix>> state, double[] numbers) {
    enterLoop();
    return new Loop(path + name + ":", ops, state, numbers);
  }

  public Loop loop(String name, LinearAlgebra ops, Supplier<List<Matrix>> state) {
    return loop(name, ops, state, new double[0]);
  }

  /**
   * Ends the fit at its next round or stage, with a checkpoint and a {@link CancellationException}.
   * Any thread may call it.
   *
   * @param atOnce cuts the fit off; it is run if that would lose no rounds
   */
  public synchronized void stop(Runnable atOnce) {
    stopping = true;
    if (!hasRoundsToLose) {
      atOnce.run();
    }
  }

  /** For a fit that was cut off: saves the stages that it had finished. */
  public void saveStages() {
    if (hasUnsavedStage && !hasRoundsToLose) {
      save(_ -> {});
    }
  }

  /** Rounds that change some matrices. */
  public final class Loop {
    private final String prefix;
    private final LinearAlgebra ops;
    private final Supplier<List<Matrix>> state;
    private final Table numbers;
    private final double[] rounds = new double[1];
    private final boolean resumed;

    private Loop(String prefix, LinearAlgebra ops, Supplier<List<Matrix>> state, double[] numbers) {
      this.prefix = prefix;
      this.ops = ops;
      this.state = state;
      this.numbers = bitsOf(numbers);
      resumed = restore(prefix + "rounds", bitsOf(rounds));
      if (resumed) {
        restore(prefix + "numbers", this.numbers);
        forPieces((key, piece) -> ops.upload(take(key, piece.rows(), piece.columns()), piece));
      }
    }

    public boolean isResumed() {
      return resumed;
    }

    /** The rounds that are done: at the start, those of an earlier run. */
    public int done() {
      return (int) rounds[0];
    }

    /** Call it before each round, with the count of those before. It may save, and may stop. */
    public void reach(int done) {
      rounds[0] = done;
      offer(this::giveTo);
    }

    private void giveTo(BiConsumer<String, Table> out) {
      out.accept(prefix + "rounds", bitsOf(rounds));
      out.accept(prefix + "numbers", numbers);
      long most = state.get().stream().mapToLong(m -> (long) m.rows() * m.columns()).sum();
      MemorySegment room = Table.zeros(1, (int) Math.min(most, VALUES_AT_ONCE)).data();
      forPieces(
          (key, piece) -> {
            long bytes = (long) piece.rows() * piece.columns() * Float.BYTES;
            Table table = new Table(piece.rows(), piece.columns(), room.asSlice(0, bytes));
            ops.download(piece, table, 0);
            out.accept(key, table);
          });
    }

    /** A few rows at a time, so that the host needs no room for a copy. */
    private void forPieces(BiConsumer<String, Matrix> action) {
      int piece = 0;
      for (Matrix matrix : state.get()) {
        int most = VALUES_AT_ONCE / Math.max(1, matrix.columns());
        for (int row = 0, count; row < matrix.rows(); row += count) {
          count = Math.min(most, matrix.rows() - row);
          action.accept(prefix + piece++, matrix.slice(row, count));
        }
      }
    }
  }

  private synchronized void enterLoop() {
    if (stopping && !hasRoundsToLose) {
      throw new CancellationException("cancelled");
    }
    hasRoundsToLose = store != null;
  }

  private synchronized void leaveRounds() {
    hasRoundsToLose = false;
  }

  private void offer(Contents running) {
    boolean stops = stopping;
    if (store != null && (stops || store.isDue())) {
      save(running);
    }
    if (stops) {
      throw new CancellationException("cancelled");
    }
  }

  private void save(Contents running) {
    saved.clear();
    hasUnsavedStage = false;
    if (store != null) {
      store.save(
          out -> {
            finished.forEach(name -> out.accept(FINISHED + name, Table.zeros(0, 0)));
            kept.forEach(contents -> contents.giveTo(out));
            running.giveTo(out);
          });
    }
  }

  private boolean restore(String key, Table into) {
    boolean isSaved = saved.containsKey(key);
    if (isSaved) {
      into.data().copyFrom(take(key, into.rows(), into.columns()).data());
    }
    return isSaved;
  }

  private Table take(String key, int rows, int columns) {
    Table table = saved.remove(key);
    if (table == null || table.rows() != rows || table.columns() != columns) {
      throw new WeftException(
          "the checkpoint does not fit this run at '" + key + "'; --restart discards it");
    }
    return table;
  }

  private void takeAll(String prefix, BiConsumer<String, Table> action) {
    for (String key : saved.keySet().stream().filter(k -> k.startsWith(prefix)).sorted().toList()) {
      action.accept(key.substring(prefix.length()), Objects.requireNonNull(saved.remove(key)));
    }
  }

  /** A view, which is only ever copied. */
  private static Table bitsOf(double[] numbers) {
    return new Table(numbers.length, 2, MemorySegment.ofArray(numbers));
  }
}
