package weft.api;

import static weft.core.WeftException.require;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.api.Input.Role;
import weft.core.Workers;
import weft.io.Coverage;
import weft.io.LabelReader;
import weft.io.LoadedLabels;
import weft.io.LoadedNetwork;
import weft.io.Messages;
import weft.io.NetworkReader;
import weft.io.Openings;
import weft.io.Sha256;
import weft.io.TextRules;
import weft.io.WordVectorFile;
import weft.method.Setting;
import weft.network.Corpus;
import weft.network.Generator;
import weft.network.GraphBuilder;
import weft.network.Labels;
import weft.network.Network;

/**
 * A network in memory, with its labels if it has any. It never changes, so threads can share it.
 */
public final class Dataset {
  private final Network network;
  private final @Nullable Labels labels;
  private final Map<String, Object> reading;
  private final Map<String, String> sha256;
  private final List<String> openings;
  private final Coverage coverage;

  Dataset(
      Network network,
      @Nullable Labels labels,
      Map<String, Object> reading,
      Map<String, String> sha256,
      List<String> openings,
      Coverage coverage) {
    this.coverage = coverage;
    this.network = network;
    this.labels = labels;
    this.reading = reading;
    this.sha256 = sha256;
    this.openings = openings;
  }

  /** Those of {@code moreIds} that the files lack become nodes without edges or content. */
  static Dataset read(Input input, List<String> moreIds, Workers workers, Listener listener) {
    input.fetch(listener);
    Path wordVectors = input.path(Role.WORD_VECTORS);
    if (wordVectors != null) {
      require(Files.exists(wordVectors), "%s: cannot read: no such file or folder", wordVectors);
    }
    List<String> openings = new ArrayList<>();
    Consumer<String> onText =
        input.keepsOpenings() ? text -> openings.add(Openings.of(text)) : _ -> {};
    LoadedNetwork loaded =
        input.hasNetwork() || moreIds.isEmpty()
            ? NetworkReader.read(input.files(), input.rules(), workers, onText)
            : nothing();
    loaded.notes().forEach(listener::note);
    if (wordVectors != null) {
      int told = loaded.notes().size();
      loaded = withWordVectors(loaded, wordVectors, input);
      loaded.notes().stream().skip(told).forEach(listener::note);
    }
    Network network = including(loaded.network(), moreIds);
    Path file = input.path(Role.LABELS);
    if (file == null) {
      return new Dataset(
          network, null, input.describe(), loaded.sha256(), openings, loaded.coverage());
    }
    LoadedLabels labels =
        LabelReader.read(
            file, input.layoutOf(Role.LABELS), input.charset(), network.ids(), loaded.documents());
    labels.notes().forEach(listener::note);
    Map<String, String> sha256 = new TreeMap<>(loaded.sha256());
    sha256.put(Role.LABELS.key, labels.sha256());
    return new Dataset(
        network,
        labels.labels(),
        input.describe(),
        Collections.unmodifiableMap(sha256),
        openings,
        loaded.coverage());
  }

  static Dataset of(Generator generated, Workers workers) {
    Network network = NetworkReader.read(generated, TextRules.defaults(), workers);
    // A model tells by these roles what it was trained with.
    String origin = Sha256.of(generated.settings().toString());
    Map<String, String> roles = Map.of("docs", origin, "edges", origin);
    List<String> openings =
        IntStream.range(0, network.nodes()).mapToObj(i -> Openings.of(generated.text(i))).toList();
    return new Dataset(network, null, new Input().describe(), roles, openings, Coverage.none());
  }

  /** In the order of the rows of a model that is trained on it. */
  public List<String> ids() {
    return network.ids();
  }

  /** An undirected edge counts once. */
  public int edges() {
    return network.graph().edgeCount();
  }

  /** The size of the vocabulary. */
  public int words() {
    return network.corpus().words().size();
  }

  /** The columns of its ready features, or 0. */
  public int features() {
    return network.content().features() == null ? 0 : network.content().features().columns();
  }

  /** The names of its classes; empty without labels. */
  public List<String> classes() {
    return labels == null ? List.of() : labels.classes();
  }

  /** The hash of each file that it was read from, by role. */
  public Map<String, String> sha256() {
    return sha256;
  }

  /** A text that differs between datasets whose files, or ways of reading them, differ. */
  public String fingerprint() {
    return Sha256.of(new TreeMap<>(sha256) + " " + reading);
  }

  /** Whether it was read from a file of this role, whatever that held. */
  public boolean has(Role role) {
    return sha256.containsKey(role.key);
  }

  Network network() {
    return network;
  }

  @Nullable Labels labels() {
    return labels;
  }

  /** Those of the first nodes, which are the documents; none unless they were asked for. */
  List<String> openings() {
    return openings;
  }

  Coverage coverage() {
    return coverage;
  }

  Map<String, Object> reading() {
    return reading;
  }

  private static Network including(Network network, List<String> moreIds) {
    if (moreIds.isEmpty() || moreIds.equals(network.ids())) {
      return network;
    }
    Set<String> known = new HashSet<>(network.ids());
    List<String> added = moreIds.stream().filter(id -> !known.contains(id)).toList();
    require(
        known.isEmpty() || added.size() < moreIds.size(),
        "no id matches: the vectors start with %s and the network with %s",
        Messages.quote(moreIds.getFirst()),
        known.isEmpty() ? "" : Messages.quote(network.ids().getFirst()));
    return added.isEmpty() ? network : network.withBareNodes(added);
  }

  private static LoadedNetwork nothing() {
    Network none = new Network(List.of(), new GraphBuilder(false).build(0), Corpus.withoutText(0));
    return new LoadedNetwork(none, 0, List.of(), Map.of(), Coverage.none());
  }

  private static LoadedNetwork withWordVectors(LoadedNetwork loaded, Path file, Input input) {
    return WordVectorFile.addTo(
        loaded,
        file,
        input.charset(),
        input.rules().language(),
        width ->
            require(
                width <= Setting.MOST_DIMENSIONS,
                "%s: its vectors have %,d values, and Weft takes at most %,d",
                file,
                width,
                Setting.MOST_DIMENSIONS));
  }
}
