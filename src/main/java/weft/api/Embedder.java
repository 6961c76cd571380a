package weft.api;

import static weft.core.WeftException.require;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.api.Input.Role;
import weft.core.Table;
import weft.io.NetworkFiles;
import weft.io.NewcomerReader;
import weft.io.Sha256;
import weft.method.Embedding;
import weft.method.Finite;
import weft.method.Job;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.method.words.WordMethod;
import weft.network.Newcomers;

/** Reads new nodes as a model's were read, and places them among those. */
final class Embedder {
  private static final String FEATURE_NAMES = "featureNames";
  private static final String MODEL = "modelFingerprint";
  private static final String SHA256 = "sha256";

  private Embedder() {}

  static NewVectors embed(Model model, Input input, Job job, Listener listener) {
    NetworkFiles files = files(model, input);
    Method.Inductive method = Methods.inductive(model.method(), model.trainedMethod());
    NewcomerReader.Loaded loaded = NewcomerReader.read(files, model.known(), job.workers());
    // Where both feature files name their columns, another order would give wrong vectors.
    String names = model.sha256().get(FEATURE_NAMES);
    require(
        names == null || names.equals(loaded.sha256().getOrDefault(FEATURE_NAMES, names)),
        "%s: the header's names or their order differ from those in training; see --features-columns",
        String.valueOf(input.path(Role.FEATURES)));
    loaded.notes().forEach(listener::note);
    Newcomers newcomers = loaded.newcomers();
    Embedding placed = place(model, method, newcomers, job);
    Map<String, Object> made = new LinkedHashMap<>();
    made.put("weft", Weft.version());
    made.put("method", model.method());
    made.put("device", job.backend().description());
    made.put(SHA256, loaded.sha256());
    made.put("modelSha256", model.sha256());
    made.put(MODEL, fingerprint(model));
    return new NewVectors(model, newcomers, placed, made);
  }

  /** Two models' vectors may be equally long, and still have nothing to do with each other. */
  static void requireMadeBy(Model model, Vectors others) {
    Object maker = others.origin().get(MODEL);
    require(
        maker == null || maker.equals(fingerprint(model)),
        "%s: was embedded by another model than %s",
        others.name(),
        model.name());
  }

  /** Whether they are new nodes that came without edges. */
  static boolean usedContentAlone(Vectors others) {
    return others.origin().get(SHA256) instanceof Map<?, ?> files
        && !files.containsKey(Role.EDGES.key);
  }

  private static String fingerprint(Model model) {
    Map<String, String> reading = new TreeMap<>(model.description().texts("input"));
    return Sha256.of(
        List.of(
                model.method(),
                new TreeMap<>(model.settings()),
                model.seed(),
                reading,
                new TreeMap<>(model.sha256()))
            + model.description().fields().getOrDefault(Alignment.FIELD, "").toString());
  }

  /** The one way from a method's own space to that of its model's vectors. */
  static Embedding place(Model model, Method.Inductive method, Newcomers newcomers, Job job) {
    Embedding known = model.embedding();
    Embedding own =
        method instanceof WordMethod withParts
            ? withParts.place(known, newcomers, job)
            : new Embedding(method.embed(known, newcomers, job), Map.of(), Map.of());
    own.parts().values().forEach(Finite::placed);
    Table vectors = Alignment.outward(known, Finite.placed(own.vectors()), job);
    return new Embedding(vectors, own.parts(), Map.of());
  }

  /** Refuses content of another kind than the model learned. */
  static NetworkFiles files(Model model, Input input) {
    Description trained = model.description();
    boolean linksAlone = !input.has(Role.DOCS) && !input.has(Role.FEATURES);
    for (Role role : new Role[] {Role.DOCS, Role.FEATURES}) {
      require(
          linksAlone || trained.wasTrainedWith(role) == input.has(role),
          input.has(role)
              ? "%s: was trained without --%s, so embed cannot use that option"
              : "%s: was trained with --%s, so embed needs that option too",
          model.name(),
          role.key);
    }
    return input.files(trained.inputFlag("directed"), trained.inputFlag("weights"));
  }
}
