package weft.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.evaluate.Scores.Curve;
import weft.io.ModelFolder;
import weft.io.NetworkFiles;
import weft.io.NewcomerReader;
import weft.io.SavedModel;
import weft.method.Embedding;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.query.Subject;

/** What a training made: its nodes' vectors, and what it takes to embed and explain more. */
public final class Model extends Vectors {
  private final @Nullable Path folder;
  private final Description description;
  private final Map<String, Number> facts;
  private final Map<String, Double> rates;
  private @Nullable SavedModel saved;

  Model(SavedModel saved, Embedding trained) {
    this.folder = null;
    this.description = new Description("the model", saved.description());
    this.facts = trained.facts();
    this.rates = trained.rates();
    this.saved = saved;
  }

  private Model(Path folder) {
    this.folder = folder;
    this.description = new Description(folder.toString(), ModelFolder.describe(folder));
    this.facts = description.facts();
    this.rates = Map.of();
  }

  /** Reads a folder's description now, and its tables when they are first needed. */
  public static Model open(Path folder) {
    return new Model(folder);
  }

  /** The folder appears whole or not at all. It may be new, empty or an earlier model. */
  public void save(Path target) {
    try (Destination destination = Destination.forModel(target)) {
      save(destination);
    }
  }

  public void save(Destination destination) {
    destination.commit(saved(), true);
  }

  @Override
  public List<String> ids() {
    return Objects.requireNonNull(saved().lists().get(ModelParts.IDS));
  }

  @Override
  public Table table() {
    return Objects.requireNonNull(saved().tables().get(ModelParts.VECTORS));
  }

  @Override
  public String name() {
    return description.model();
  }

  public String method() {
    return description.text("method");
  }

  /** Every setting of the method, as text by name. */
  public Map<String, String> settings() {
    return description.texts("settings");
  }

  public long seed() {
    return description.seed();
  }

  /** Where it was trained. */
  public String device() {
    return description.text("device");
  }

  /** The hash of each file that it was trained on, by role. */
  public Map<String, String> sha256() {
    return description.texts("sha256");
  }

  /** Numbers that the method chose or reached, by name. */
  public Map<String, Number> facts() {
    return Collections.unmodifiableMap(facts);
  }

  /** The ids of the nodes that had neither an edge nor any content that the method reads. */
  public List<String> untrained() {
    int[] rows = saved().integers().getOrDefault(Untrained.ROWS, new int[0]);
    return IntStream.of(rows).mapToObj(ids()::get).toList();
  }

  /** How fast it trained, by unit. A saved model does not keep them. */
  public Map<String, Double> rates() {
    return rates;
  }

  /** One for each stage of gradient steps; a closed-form method has none. */
  public List<Curve> lossCurves() {
    return LossCurves.of(saved());
  }

  /** Refuses, before any file is read, new nodes that the model cannot embed. */
  public void checkNewNodes(Input input) {
    NetworkFiles _ = Embedder.files(this, input);
    Method _ = Methods.inductive(method(), trainedMethod());
  }

  @Override
  List<Path> sources() {
    return folder == null ? List.of() : List.of(folder);
  }

  @Nullable Path folder() {
    return folder;
  }

  Description description() {
    return description;
  }

  /** The method as it was trained. */
  Method trainedMethod() {
    return Methods.named(method()).method(settings());
  }

  /** As the method made it, before any warm start turned it. */
  Embedding embedding() {
    Map<String, Table> parts = new TreeMap<>(saved().tables());
    parts.remove(ModelParts.VECTORS);
    return Alignment.unturned(new Embedding(table(), parts, facts, Map.of(), saved().integers()));
  }

  NewcomerReader.Known known() {
    return new NewcomerReader.Known(
        ids(), vocabulary(), description.language(), description.features());
  }

  Subject subject() {
    List<String> spellings = saved().lists().getOrDefault(ModelParts.SPELLINGS, vocabulary());
    return new Subject(name(), trainedMethod(), embedding(), ids(), spellings);
  }

  List<String> vocabulary() {
    return saved().lists().getOrDefault(ModelParts.VOCABULARY, List.of());
  }

  private synchronized SavedModel saved() {
    if (saved == null) {
      SavedModel read = ModelFolder.read(Objects.requireNonNull(folder));
      WeftException.require(
          read.description().equals(description.fields()),
          "%s: was replaced while it was in use; open it again",
          name());
      Table vectors = read.tables().get(ModelParts.VECTORS);
      List<String> ids = read.lists().get(ModelParts.IDS);
      if (vectors == null || ids == null || ids.size() != vectors.rows()) {
        throw description.damaged("files");
      }
      saved = read;
    }
    return saved;
  }
}
