package weft.api;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static weft.core.WeftException.require;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import weft.core.Table;
import weft.io.Messages;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Rotation;
import weft.method.WarmStart;

/**
 * A warm start: matches a network with earlier vectors, and turns the result onto them. A method
 * reads parts of its vectors by their columns, so the model also keeps them unturned. Methods see
 * only those, and what they place is turned on its way out.
 */
final class Alignment {
  /** Holds the {@link #fingerprint} in a model's description. */
  static final String FIELD = "warmStart";

  private static final String ROTATION = "rotation";
  private static final String UNTURNED = "unturned-vectors";

  private final Vectors old;
  private final int[] nodes;
  private final long shared;

  Alignment(Vectors old, Dataset data) {
    this.old = old;
    nodes = data.ids().stream().mapToInt(old::find).toArray();
    shared = Arrays.stream(nodes).filter(row -> row >= 0).count();
    require(
        shared > 0,
        "%s: shares no node with this network, so it cannot be a warm start: its ids start with %s, and the network's with %s",
        old.name(),
        Messages.quote(old.ids().isEmpty() ? "" : old.ids().getFirst()),
        Messages.quote(data.ids().getFirst()));
  }

  /** Only a model of the same method and settings has values that a fit can start from. */
  WarmStart start(Training training, Dataset data) {
    Map<String, String> settings = new HashMap<>();
    training
        .settingsFor(data.network())
        .values()
        .forEach((name, value) -> settings.put(name, value + ""));
    if (!(old instanceof Model model)
        || !model.method().equals(training.method())
        || !model.settings().equals(settings)) {
      return WarmStart.NONE;
    }
    Map<String, Integer> rows = new HashMap<>();
    model.vocabulary().forEach(word -> rows.put(word, rows.size()));
    List<String> words = data.network().corpus().words();
    return new WarmStart(
        model.embedding(),
        startingRows(data),
        words.stream().mapToInt(w -> rows.getOrDefault(w, -1)).toArray());
  }

  /** A node that has its first edges, and so far a vector of zeros, is as good as new. */
  private int[] startingRows(Dataset data) {
    double[] strengths = data.network().graph().strengths();
    return IntStream.range(0, nodes.length)
        .map(v -> nodes[v] >= 0 && strengths[v] > 0 && old.table().isZero(nodes[v]) ? -1 : nodes[v])
        .toArray();
  }

  Embedding turn(Embedding own, Job job) {
    job.progress().stage("aligning to the earlier vectors");
    Anchors anchors = Anchors.inherited(old, nodes);
    Rotation rotation =
        Rotation.fit(
            job.backend(),
            own.vectors(),
            new Rotation.Target(old.table(), nodes, 1),
            anchors.target(shared));
    Table vectors = rotation.apply(job.backend(), own.vectors());
    Map<String, Table> parts = new TreeMap<>(own.parts());
    parts.put(ROTATION, rotation.matrix());
    parts.put(UNTURNED, own.vectors());
    Map<String, int[]> indices = new TreeMap<>(own.indices());
    anchors.saveTo(parts, indices, old.table(), nodes);
    return new Embedding(vectors, parts, own.facts(), own.rates(), indices)
        .withFact("shared nodes", shared)
        .withFact("cosine to the old vectors", Rotation.meanCosine(vectors, old.table(), nodes));
  }

  /** Tells the earlier vectors from others: a checksum of their values, and of how they match. */
  String fingerprint() {
    CRC32C checksum = new CRC32C();
    Table table = old.table();
    IntStream.range(0, table.rows())
        .forEach(row -> checksum.update(table.row(row).toArray(JAVA_BYTE)));
    return HexFormat.of().toHexDigits((int) checksum.getValue() ^ Arrays.hashCode(nodes));
  }

  /** A saved model as its method made it. */
  static Embedding unturned(Embedding saved) {
    Table own = saved.parts().getOrDefault(UNTURNED, saved.vectors());
    return new Embedding(own, saved.parts(), saved.facts(), saved.rates(), saved.indices());
  }

  /** Takes rows that a method has placed into the space of its model's saved vectors. */
  static Table outward(Embedding model, Table placed, Job job) {
    Table matrix = model.parts().get(ROTATION);
    return matrix == null ? placed : new Rotation(matrix).apply(job.backend(), placed);
  }
}
