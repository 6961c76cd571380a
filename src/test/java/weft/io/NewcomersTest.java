package weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.core.Csr;
import weft.core.Workers;
import weft.io.NewcomerReader.Known;
import weft.io.NewcomerReader.Loaded;
import weft.io.TextRules.Language;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Newcomers;

class NewcomersTest {
  private static final List<String> IDS = List.of("k0", "k1", "k2");
  private static final List<String> WORDS = List.of("graph", "kernel", "vector");
  private static final Known TEXT = new Known(IDS, WORDS, Language.ENGLISH, null);
  private static final Known LINKS = new Known(IDS, List.of(), Language.ENGLISH, null);

  private final Inputs inputs;

  NewcomersTest(@TempDir Path folder) {
    inputs = new Inputs(folder);
  }

  @Test
  void textsTakeTheModelsVocabularyAndLanguage() throws IOException {
    String docs = "a\tVectors of the new graphs\nb\tnothing known\n";
    Loaded loaded = read(TEXT, null, docs, null);
    Corpus corpus = loaded.newcomers().content().corpus();
    assertThat(corpus.words()).isEqualTo(WORDS);
    assertThat(corpus.tokens()).containsExactly(2, 0);
    assertThat(corpus.offsets()).containsExactly(0, 2, 2);
    assertThat(String.join("\n", loaded.notes()))
        .contains("the model knows 2 of their 5 words")
        .contains("docs:2: found no word of the vocabulary in 1 document");
    assertThat(loaded.newcomers().links().offsets()).containsExactly(0, 0, 0);
    assertThat(loaded.newcomers().links().columns()).isEqualTo(IDS.size());

    Known unstemmed = new Known(IDS, WORDS, Language.NONE, null);
    assertThat(read(unstemmed, null, docs, null).newcomers().content().corpus().tokens()).isEmpty();
  }

  @Test
  void linksJoinNewcomersToTheModelInEitherDirection() throws IOException {
    String edges = "k0 k1 90\nk2 a 1\nc k1 2\na k0 3\na b 50\nb d 50\n";
    Loaded loaded = read(TEXT, edges, "b\tgraph\na\tkernel\n", null);
    assertThat(links(loaded.newcomers())).containsExactly("b", "a k0*1.5 k2*0.5", "c k1*1.0", "d");
    assertThat(loaded.newcomers().content().corpus().offsets()).containsExactly(0, 1, 2, 2, 2);
    assertThat(String.join("\n", loaded.notes()))
        .contains("dropped 1 edge between two of the model's nodes")
        .contains("dropped 2 edges between two new nodes")
        .contains("2 of 4 new nodes linked");
  }

  @Test
  void aKnownIdWithADocumentIsNewToo() throws IOException {
    Loaded loaded = read(TEXT, "k1 k0\na k1\n", "k1\tgraph\na\tkernel\n", null);
    assertThat(links(loaded.newcomers())).containsExactly("k1 k0*1.0", "a k1*1.0");
    assertThat(loaded.notes()).contains("ids that the model already has, embedded as if new: 1");
  }

  @Test
  void linksAloneMustNameNewAndKnownNodes() throws IOException {
    assertThat(links(read(LINKS, "k2 x\n", null, null).newcomers())).containsExactly("x k2*1.0");
    assertThatThrownBy(() -> read(LINKS, "k0 k1\n", null, null))
        .hasMessageContaining("names no node that is new");
    assertThatThrownBy(() -> read(LINKS, "x y\n", null, null))
        .hasMessageContaining("the edges have 'x', 'y' and the model has 'k0', 'k1', 'k2'");
  }

  @Test
  void featuresTakeTheModelsShape() throws IOException {
    Known sparse = new Known(IDS, List.of(), Language.ENGLISH, new FeatureShape(3, true));
    Loaded loaded = read(sparse, "k0 x\n", null, "a 0:1 1:2 7:5\n");
    Newcomers newcomers = loaded.newcomers();
    assertThat(newcomers.content().features()).isInstanceOf(Features.Sparse.class);
    assertThat(Inputs.featuresOf(newcomers.ids(), newcomers.content()))
        .containsExactly("a:1.0 2.0 0.0", "x:0.0 0.0 0.0");
    assertThat(loaded.notes()).anyMatch(note -> note.contains("past the model's columns"));
    assertThatThrownBy(() -> read(sparse, null, null, "a 1 2\n"))
        .hasMessageContaining("features:1: a row has 2 values, but the model's have 3");

    Known dense = new Known(IDS, List.of(), Language.ENGLISH, new FeatureShape(3, false));
    assertThat(read(dense, null, null, "a 0 0 0\n").newcomers().content().features())
        .isInstanceOf(Features.Dense.class);
  }

  @Test
  void newVectorsReplaceOnlyTheirLike() throws IOException {
    Path model = Files.createDirectory(inputs.folder().resolve("model"));
    Path out = inputs.folder().resolve("out");
    for (String id : List.of("first", "second")) {
      try (ModelFolder folder = ModelFolder.claimForNewcomers(out, model)) {
        folder.commit(new SavedModel(Map.of(), Map.of(), Map.of("ids", List.of(id))));
      }
      assertThat(out.resolve("ids.txt")).hasContent(id);
    }
    assertThatThrownBy(() -> ModelFolder.read(out)).hasMessageContaining("is not a Weft model");
    Files.delete(out.resolve(Manifest.NEWCOMERS_FILE));
    assertThatThrownBy(() -> ModelFolder.claimForNewcomers(out, model))
        .hasMessageContaining("'ids.txt', which Weft will not delete");
  }

  private Loaded read(
      Known model, @Nullable String edges, @Nullable String docs, @Nullable String features)
      throws IOException {
    try (Workers workers = new Workers(2)) {
      return NewcomerReader.read(inputs.files(edges, docs, features), model, workers);
    }
  }

  private static List<String> links(Newcomers newcomers) {
    Csr links = newcomers.links();
    List<String> shown = new ArrayList<>();
    for (int row = 0; row < links.rows(); row++) {
      StringBuilder text = new StringBuilder(newcomers.ids().get(row));
      for (int entry = links.start(row); entry < links.end(row); entry++) {
        double weight = Math.round(links.values()[entry] * 1e4) / 1e4;
        text.append(' ').append(IDS.get(links.indices()[entry])).append('*').append(weight);
      }
      shown.add(text.toString());
    }
    return shown;
  }
}
