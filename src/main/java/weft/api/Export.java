package weft.api;

import static java.util.stream.Collectors.joining;
import static weft.core.WeftException.require;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.io.VectorExport;
import weft.io.VectorFormat;
import weft.method.Job;
import weft.network.Labels;

/** Says where and how {@link Weft#export} writes. Each setter changes this and returns it. */
public final class Export {
  /** TensorBoard shows no more rows than this. */
  public static final int PROJECTOR_ROWS = 100_000;

  private final Path file;
  private final VectorFormat format;
  private final List<Path> spared = new ArrayList<>();
  private @Nullable Dataset labelled;
  private int mostRows;
  private long seed = 1;

  /** In the format that the file's extension stands for. */
  public Export(Path file) {
    this(file, VectorFormat.of(file));
  }

  public Export(Path file, VectorFormat format) {
    this.file = file;
    this.format = format;
    this.mostRows = format == VectorFormat.PROJECTOR ? PROJECTOR_ROWS : Integer.MAX_VALUE;
  }

  /** Adds the dataset's labels to the projector's metadata. */
  public Export labels(Dataset data) {
    require(format == VectorFormat.PROJECTOR, "only --format projector takes labels");
    require(data.labels() != null, "the dataset has no labels");
    labelled = data;
    return this;
  }

  /** Writes a random sample if there are more nodes. Only the projector has a limit by default. */
  public Export sample(int rows) {
    WeftException.requireRange("--sample", rows, 1, Integer.MAX_VALUE);
    mostRows = rows;
    return this;
  }

  /** Draws the sample. */
  public Export seed(long sampleSeed) {
    seed = sampleSeed;
    return this;
  }

  /** Refuses to overwrite these too, besides the files that the vectors came from. */
  public Export sparing(Collection<Path> inputs) {
    spared.addAll(inputs);
    return this;
  }

  long seed() {
    return seed;
  }

  List<Path> write(Vectors vectors, Job job, Listener listener) {
    List<String> ids = vectors.ids();
    Table table = vectors.table();
    List<String> labels = labelsOf(vectors);
    if (ids.size() > mostRows) {
      listener.note(
          file + ": a sample of " + mostRows + " of " + ids.size() + " nodes (see --sample)");
      int[] rows = Arrays.copyOf(job.seed().child("sample").permutation(ids.size()), mostRows);
      Arrays.sort(rows);
      ids = Arrays.stream(rows).mapToObj(ids::get).toList();
      labels = labels == null ? null : Arrays.stream(rows).mapToObj(labels::get).toList();
      table = table.select(rows);
    }
    List<Path> inputs = new ArrayList<>(spared);
    inputs.addAll(vectors.sources());
    return new VectorExport(file, inputs, job.workers(), listener::note)
        .write(format, ids, table, labels);
  }

  /** The names of each vector's classes, joined. */
  private @Nullable List<String> labelsOf(Vectors vectors) {
    Dataset data = labelled;
    Labels labels = data == null ? null : data.labels();
    if (data == null || labels == null) {
      return null;
    }
    Csr classes = labels.ofNode();
    List<String> names = new ArrayList<>(Collections.nCopies(vectors.ids().size(), ""));
    for (int node : labels.labelled()) {
      int row = vectors.find(data.ids().get(node));
      if (row >= 0) {
        names.set(
            row,
            IntStream.range(classes.start(node), classes.end(node))
                .mapToObj(entry -> labels.classes().get(classes.indices()[entry]))
                .collect(joining(" | ")));
      }
    }
    return names;
  }
}
