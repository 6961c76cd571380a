package weft.api;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.api.Input.Role;
import weft.api.Inspection.Finding;
import weft.core.Workers;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Labels;
import weft.network.Summary;

/** Puts a dataset in figures, section by section. */
final class Inspector {
  private static final int SAMPLE_IDS = 3;
  private static final int COMMONEST = 10;

  private final Dataset data;
  private final Summary summary;
  private final List<Finding> found = new ArrayList<>();
  private String section = "";

  private Inspector(Dataset data) {
    this.data = data;
    this.summary = Summary.of(data.network());
  }

  static Inspection inspect(Input input, Workers workers, Listener listener) {
    input.fetch(listener);
    List<String> notes = new ArrayList<>();
    Listener keeper =
        new Listener() {
          @Override
          public void note(String line) {
            notes.add(line);
          }
        };
    return new Inspector(Dataset.read(input, List.of(), workers, keeper)).describe(notes);
  }

  private Inspection describe(List<String> notes) {
    section = "nodes";
    add("count", summary.nodes());
    add("first ids", data.ids().stream().limit(SAMPLE_IDS).toList());
    if (data.has(Role.EDGES)) {
      describeEdges();
    }
    if (data.has(Role.DOCS)) {
      describeTexts(data.network().corpus());
    }
    if (data.has(Role.FEATURES)) {
      section = "features";
      add("columns", summary.features());
      add("sparse", data.network().content().features() instanceof Features.Sparse);
    }
    Labels labels = data.labels();
    if (labels != null) {
      describeLabels(labels);
    }
    describeCoverage();
    section = "reading";
    notes.forEach(note -> add("note", note));
    return new Inspection(List.copyOf(found));
  }

  private void describeEdges() {
    section = "edges";
    float[] weights = data.network().graph().edges().values();
    add("count", summary.edges());
    add("directed", summary.directed());
    add("weighted", IntStream.range(0, weights.length).anyMatch(at -> weights[at] != weights[0]));
    add("components", summary.components());
    add("largest component", summary.largestComponent());
    add("isolated nodes", summary.isolated());
    describeSpread("degrees", summary.degrees());
  }

  private void describeTexts(Corpus corpus) {
    section = "texts";
    add("documents", data.coverage().documents());
    add("without a known word", data.coverage().documents() - summary.texts());
    add("tokens", corpus.tokens().length);
    add("vocabulary", summary.vocabulary());
    add("commonest words", corpus.spellings().stream().limit(COMMONEST).toList());
    describeSpread("text lengths", summary.textLengths());
  }

  private void describeLabels(Labels labels) {
    section = "labels";
    add("classes", labels.classes().size());
    add("labelled nodes", labels.ofNode().filledRows());
    add("multi-label", labels.isMultiLabel());
    section = "largest classes";
    double[] sizes = labels.ofNode().columnSums();
    IntStream.range(0, sizes.length)
        .boxed()
        .sorted(Comparator.comparingDouble(label -> -sizes[label]))
        .limit(COMMONEST)
        .forEach(label -> add(labels.classes().get(label), (int) sizes[label]));
  }

  private void describeSpread(String name, Summary.Quantiles spread) {
    section = name;
    add("least", spread.least());
    add("median", spread.median());
    add("90th percentile", spread.p90());
    add("99th percentile", spread.p99());
    add("most", spread.most());
    add("mean", spread.mean());
  }

  /** For each file, the ids that it names, and how many of those each other file lacks. */
  private void describeCoverage() {
    section = "ids";
    Map<String, BitSet> files = nodesByFile();
    files.forEach(
        (name, nodes) -> {
          add("in " + name, nodes.cardinality());
          files.forEach(
              (other, theirs) -> {
                if (!other.equals(name)) {
                  BitSet lacking = (BitSet) nodes.clone();
                  lacking.andNot(theirs);
                  add("in " + name + ", not in " + other, lacking.cardinality());
                }
              });
        });
  }

  private Map<String, BitSet> nodesByFile() {
    Map<String, BitSet> files = new LinkedHashMap<>();
    BitSet documents = new BitSet();
    documents.set(0, data.coverage().documents());
    files.put("edges", data.coverage().inEdges());
    files.put("docs", documents);
    files.put("features", data.coverage().withFeatures());
    Labels labels = data.labels();
    if (labels != null) {
      BitSet labelled = new BitSet();
      IntStream.of(labels.labelled()).forEach(labelled::set);
      files.put("labels", labelled);
    }
    files.values().removeIf(BitSet::isEmpty);
    return files;
  }

  private void add(String name, Object value) {
    found.add(new Finding(section, name, value));
  }
}
