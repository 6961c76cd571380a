package weft.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.core.Table;
import weft.io.SavedModel;
import weft.method.AmongWords;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.network.Corpus;
import weft.network.Features;
import weft.query.Bags;
import weft.query.Question;

/**
 * Lays out what a model keeps. It holds no timings, so that a repeated run gives the same bytes.
 */
final class ModelParts {
  static final String VECTORS = "vectors";
  static final String IDS = "ids";
  static final String SPELLINGS = "spellings";
  static final String VOCABULARY = "vocabulary";

  private ModelParts() {}

  static SavedModel of(Dataset data, Training training, Embedding embedding, Job job) {
    Map<String, List<String>> lists = new TreeMap<>(Map.of(IDS, data.ids()));
    Map<String, int[]> indices = new TreeMap<>(embedding.indices());
    Corpus corpus = data.network().corpus();
    if (corpus.hasText()) {
      Method method = training.methodFor(data.network());
      lists.put(VOCABULARY, corpus.words());
      if (Question.showsWords(method)) {
        lists.put(SPELLINGS, corpus.spellings());
      }
      if (method instanceof AmongWords) {
        indices.putAll(Bags.of(corpus, job.workers()));
      }
    }
    Map<String, Object> description = new LinkedHashMap<>();
    description.put("weft", Weft.version());
    description.put("method", training.method());
    description.put("settings", training.settingsFor(data.network()).values());
    description.put("seed", training.seed());
    description.put("device", job.backend().description());
    description.put("input", reading(data, training));
    // Sorted, since the order of Map.of differs from run to run.
    description.put("sha256", new TreeMap<>(data.sha256()));
    description.put("facts", new TreeMap<>(embedding.facts()));
    return new SavedModel(description, tables(embedding), lists, indices);
  }

  static Map<String, Table> tables(Embedding embedding) {
    Map<String, Table> tables = new TreeMap<>(embedding.parts());
    tables.put(VECTORS, embedding.vectors());
    return tables;
  }

  private static Map<String, Object> reading(Dataset data, Training training) {
    Map<String, Object> input = new LinkedHashMap<>(data.reading());
    input.put("neighbours", training.neighboursToLink(data));
    Features features = data.network().content().features();
    if (features != null) {
      input.put("featureCount", features.columns());
      input.put("sparseFeatures", features instanceof Features.Sparse);
    }
    return input;
  }
}
