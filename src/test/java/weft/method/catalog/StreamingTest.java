package weft.method.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Backend;
import weft.compute.Capacity;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Extent;
import weft.method.Job;
import weft.method.Method;
import weft.method.Progress;
import weft.network.Corpus;
import weft.network.Network;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Planted;

/** Whole methods on a card that has room for a part of their tables. */
@Tag("cuda")
class StreamingTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  @ParameterizedTest
  @ValueSource(strings = {"weave", "lsa", "tadw", "grarep", "laplacian", "tene"})
  void closedFormsScoreAsWithResidentTables(String name) {
    Network network = Networks.of(Planted.links(40, 0.9), Planted.texts(40, 0.8, 2));
    Method method = Recipes.brief(Methods.named(name), 8);
    double[][] expected = scores(method.fit(network, cpu.job(1)).vectors());
    double[][] actual = scores(streamed(method, network, 4000));
    for (int node = 0; node < actual.length; node++) {
      assertThat(actual[node]).containsExactly(expected[node], within(1e-2));
    }
  }

  /** The planted communities take turns, which is the worst order for blocks of every nth row. */
  @ParameterizedTest
  @CsvSource({"deepwalk, walks, 1", "line, samples, 300", "gvnr, samples, 300"})
  void skipGramFindsCommunitiesBlockByBlock(String name, String effort, String amount) {
    Network network = Networks.of(Planted.links(120, 0.9), Corpus.withoutText(120));
    Method method = Methods.named(name).method(Map.of("dim", "16", effort, amount));
    Table resident = method.fit(network, cpu.job(1)).vectors();
    Table blocks = streamed(method, network, 14_000);
    assertThat(Planted.recovered(blocks, blocks))
        .isGreaterThan(0.85)
        .isGreaterThan(Planted.recovered(resident, resident) - 0.05);
  }

  private Table streamed(Method method, Network network, long limit) {
    assertThat(method).isInstanceOf(Method.Streamable.class);
    assertThat(method.footprint(Extent.of(network, 4)).onDevice()).isGreaterThan((double) limit);
    try (Backend card = Cards.open(Cards.first())) {
      Capacity.Card capacity = (Capacity.Card) card.capacity();
      capacity.limitTo(limit);
      capacity.stream();
      Table vectors =
          method.fit(network, new Job(card, cpu.workers, Seed.of(1), Progress.SILENT)).vectors();
      assertThat(capacity.usage().peak()).isLessThanOrEqualTo(limit);
      return vectors;
    }
  }

  private static double[][] scores(Table vectors) {
    return Planted.scores(vectors, vectors);
  }
}
