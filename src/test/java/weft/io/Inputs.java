package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.core.Workers;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Network;

/** Writes small inputs, reads them, and shows networks in a form that tests can compare. */
record Inputs(Path folder) {
  static final TextRules EVERY_WORD = new TextRules(TextRules.Language.NONE, 1, 1000);

  Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  LoadedNetwork edges(String edges) throws IOException {
    return edges(edges, Layout.DETECT);
  }

  LoadedNetwork edges(String edges, Layout layout) throws IOException {
    return read(
        new NetworkFiles(write("edges", edges), null, null, true, true, UTF_8, layout, layout));
  }

  LoadedNetwork docs(String edges, String docs) throws IOException {
    return docs(edges, docs, Layout.DETECT);
  }

  LoadedNetwork docs(String edges, String docs, Layout layout) throws IOException {
    return read(
        new NetworkFiles(
            write("edges", edges),
            write("docs", docs),
            null,
            false,
            true,
            UTF_8,
            Layout.DETECT,
            layout));
  }

  NetworkFiles files(@Nullable String edges, @Nullable String docs, @Nullable String features)
      throws IOException {
    return NetworkFiles.of(
        edges == null ? null : write("edges", edges),
        docs == null ? null : write("docs", docs),
        features == null ? null : write("features", features));
  }

  static LoadedNetwork read(NetworkFiles files) {
    try (Workers workers = new Workers(2)) {
      return NetworkReader.read(files, EVERY_WORD, workers);
    }
  }

  static LoadedNetwork edgesAt(Path path, boolean directed) {
    return read(
        new NetworkFiles(path, null, null, directed, true, UTF_8, Layout.DETECT, Layout.DETECT));
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  /** Each edge as "source>target", followed by "*weight" unless that is 1. */
  static List<String> edgesOf(Network network) {
    Csr edges = network.graph().edges();
    List<String> shown = new ArrayList<>();
    for (int row = 0; row < edges.rows(); row++) {
      for (int entry = edges.start(row); entry < edges.end(row); entry++) {
        double weight = Math.round(edges.values()[entry] * 1e4) / 1e4;
        String pair = network.ids().get(row) + ">" + network.ids().get(edges.indices()[entry]);
        shown.add(weight == 1 ? pair : pair + "*" + weight);
      }
    }
    return shown;
  }

  /** Each node as "id:its words". */
  static List<String> textsOf(Network network) {
    return IntStream.range(0, network.nodes())
        .mapToObj(
            node -> network.ids().get(node) + ":" + String.join(" ", words(network.corpus(), node)))
        .toList();
  }

  /** Each node as "id:its values". */
  static List<String> featuresOf(Network network) {
    return featuresOf(network.ids(), network.content());
  }

  static List<String> featuresOf(List<String> ids, Content content) {
    Features features = Objects.requireNonNull(content.features());
    List<String> shown = new ArrayList<>();
    for (int row = 0; row < features.rows(); row++) {
      StringJoiner values = new StringJoiner(" ", ids.get(row) + ":", "");
      for (int column = 0; column < features.columns(); column++) {
        values.add(Float.toString(value(features, row, column)));
      }
      shown.add(values.toString());
    }
    return shown;
  }

  private static float value(Features features, int row, int column) {
    return switch (features) {
      case Features.Dense(Table table) -> table.get(row, column);
      case Features.Sparse(Csr csr) ->
          csr.find(row, column) < 0 ? 0 : csr.values()[csr.find(row, column)];
    };
  }

  static List<String> words(Corpus corpus, int node) {
    return Arrays.stream(corpus.tokens(), corpus.offsets()[node], corpus.offsets()[node + 1])
        .mapToObj(corpus.words()::get)
        .toList();
  }
}
