package weft.method.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.compute.Backend;
import weft.core.Seed;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Progress;
import weft.method.Recipe;
import weft.network.Network;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Networks;

/** Holds every method's estimate against the most that a back end really held. */
class FootprintTest {
  private static final String ALL = "weft.method.catalog.Recipes#all";
  private static final Network FEW_WORDS = Networks.of(Networks.planted(800, 100));
  private static final Network MANY_WORDS = Networks.of(Networks.planted(300, 2000));

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @MethodSource(ALL)
  void foreseesTheMatrices(Recipe recipe) {
    try (Cpu other = new Cpu(1)) {
      assertThat(ratio(recipe, 32, FEW_WORDS, cpu.ops, Footprint::matrices)).isBetween(0.85, 1.2);
      assertThat(ratio(recipe, 64, MANY_WORDS, other.ops, Footprint::matrices))
          .isBetween(0.85, 1.2);
    }
  }

  /** Only a card counts the indices. With so few columns they are most of what it holds. */
  @Tag("cuda")
  @ParameterizedTest
  @MethodSource(ALL)
  void foreseesTheIndices(Recipe recipe) {
    for (int nodes : new int[] {40, 80}) {
      try (Backend card = Cards.open(Cards.first())) {
        Network network = Networks.of(Networks.planted(nodes, 100));
        assertThat(ratio(recipe, 4, network, card, Footprint::onDevice)).isBetween(0.6, 1.4);
      }
    }
  }

  private double ratio(
      Recipe recipe, int dim, Network network, Backend ops, ToDoubleFunction<Footprint> part) {
    Method method = Recipes.brief(recipe, dim);
    Footprint estimate = method.footprint(Extent.of(network, ops.capacity().rowAlignment()));
    var _ = method.fit(network, new Job(ops, cpu.workers, Seed.of(1), Progress.SILENT));
    return part.applyAsDouble(estimate) / ops.capacity().usage().peak();
  }
}
