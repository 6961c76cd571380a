package weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.Seed;
import weft.core.WeftException;
import weft.core.Workers;
import weft.io.TextRules.Language;
import weft.network.Corpus;

class CorpusBuilderTest {
  static Stream<Arguments> texts() {
    return Stream.of(
        arguments(Language.ENGLISH, "The Network’s nodes aren't RUNNING.", "network node run"),
        arguments(
            Language.NONE,
            "The state-of-the-art, 3.14, (really).",
            "the state of the art 3.14 really"),
        arguments(Language.NONE, "Cafe\u0301 CAFÉ", "café café"),
        arguments(Language.NONE, "a\u00A0b\u3000c ＡＢ", "a b c ab"),
        arguments(Language.ENGLISH, "机器学习。GPU", "机器 器学 学习 gpu"),
        arguments(Language.NONE, "東京です", "東京 京で です"),
        arguments(Language.NONE, "ภาษาที่", "ภา าษ ษา าที่"),
        arguments(Language.SEGMENTED, "The 机器学习 C++ , end.", "The 机器学习 C++ , end."));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("texts")
  void tokenisesAlikeFreshAndFromMemory(Language language, String text, String words) {
    Corpus corpus = build(List.of(text, text), new TextRules(language, 1, 100), 1);
    assertThat(Inputs.words(corpus, 0)).containsExactly(words.split(" ", -1));
    assertThat(Inputs.words(corpus, 1)).isEqualTo(Inputs.words(corpus, 0));
  }

  @ParameterizedTest
  @CsvSource({"1, 9, z b c a, a a a z", "2, 9, z b c, z", "1, 2, z b, z", "4, 9, z b c a, a a a z"})
  void keepsWordsByDocumentFrequency(int minDocuments, int mostWords, String kept, String first) {
    TextRules rules = new TextRules(Language.NONE, minDocuments, mostWords);
    Corpus corpus = build(List.of("a a a z", "c b z", "z c b"), rules, 1);
    assertThat(String.join(" ", corpus.words())).isEqualTo(kept);
    assertThat(String.join(" ", Inputs.words(corpus, 0))).isEqualTo(first);
  }

  @Test
  void staysRightPastTheMemoAndAtAnyThreadCount() {
    Seed seed = Seed.of(1);
    List<String> texts =
        IntStream.range(0, 150_000)
            .mapToObj(i -> "a" + i + " b" + seed.below(i, 500) + " c" + i)
            .toList();
    TextRules rules = new TextRules(Language.SEGMENTED, 1, 1_000_000);
    Corpus alone = build(texts, rules, 1);
    Corpus together = build(texts, rules, 5);
    assertThat(IntStream.range(0, texts.size()))
        .allMatch(i -> String.join(" ", Inputs.words(alone, i)).equals(texts.get(i)));
    assertThat(together.words()).isEqualTo(alone.words());
    assertThat(together.offsets()).isEqualTo(alone.offsets());
    assertThat(together.tokens()).isEqualTo(alone.tokens());
  }

  @Test
  void spellsAStemAsMostTokensDoAndAlphabeticallyAmongEquals() {
    List<String> texts =
        List.of("study Studies' flying", "studies, flies (studied)", "runs running");
    Corpus corpus = build(texts, new TextRules(Language.ENGLISH, 1, 3), 2);
    assertThat(corpus.words()).containsExactly("studi", "fli", "fly");
    assertThat(corpus.spellings()).containsExactly("studies", "flies", "flying");
    assertThat(build(texts.subList(2, 3), TextRules.defaults(), 1).spellings())
        .containsExactly("running");
  }

  @Test
  void refusesRulesThatKeepNothing() {
    assertThatThrownBy(() -> new TextRules(Language.NONE, 1, 0)).isInstanceOf(WeftException.class);
  }

  private static Corpus build(List<String> texts, TextRules rules, int threads) {
    try (Workers workers = new Workers(threads)) {
      Iterator<String> remaining = texts.iterator();
      CorpusBuilder builder = new CorpusBuilder(rules, workers);
      builder.addAll(() -> remaining.hasNext() ? remaining.next() : null);
      return builder.build();
    }
  }
}
