package weft.method.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Backend;
import weft.compute.Capacity;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Checkpoints;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.Progress;
import weft.method.Recipe;
import weft.method.WarmStart;
import weft.network.Network;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Planted;

/** A fit that is killed again and again ends as an unbroken one, and repeats none of its work. */
class ResumingTest {
  private static final Map<String, String> FEW = Map.of("rounds", "7", "sweeps", "7");
  private static final List<String> ONE_STAGE = List.of("lsa", "tadw");

  @AutoClose private final Cpu cpu = new Cpu(1);

  /** Saves at every chance, and dies right after some of them. */
  private static final class Dying implements Checkpoints.Store, Progress {
    final List<String> losses = new ArrayList<>();
    private final int savesPerLife;
    private Map<String, Table> tables = Map.of();
    private String stage = "";
    int saves;

    Dying(int savesPerLife) {
      this.savesPerLife = savesPerLife;
    }

    @Override
    public Map<String, Table> saved() {
      return tables;
    }

    @Override
    public boolean isDue() {
      return true;
    }

    @Override
    public void save(Checkpoints.Contents contents) {
      tables = new HashMap<>();
      contents.giveTo(
          (name, table) -> assertThat(tables.put(name, table.grown(table.rows()))).isNull());
      if (++saves % savesPerLife == 0) {
        throw new CancellationException();
      }
    }

    @Override
    public void stage(String name) {
      stage = name;
    }

    @Override
    public void loss(int step, double value) {
      losses.add(stage + " " + step + " " + value);
    }
  }

  @ParameterizedTest
  @MethodSource("weft.method.catalog.Recipes#all")
  void everyMethodResumesToTheSameBytes(Recipe recipe) {
    // Lives of two saves stop at every point, since a resumed loop begins with a save.
    int saves = assertResumes(Recipes.brief(recipe, 6, FEW), network(40), cpu.ops, 2);
    assertThat(saves > 0).isEqualTo(!ONE_STAGE.contains(recipe.name()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cahne-a", "cane", "matan", "asne", "naive", "idne", "gvnr-t"})
  void theSearchForWhenToStopResumes(String name) {
    Method method = Recipes.brief(Methods.named(name), 6, Map.of("steps", "0"));
    assertResumes(method, network(80), cpu.ops, 8);
  }

  @Test
  void aLargeGraphResumesWhileItTakesInItsHeldOutEdges() {
    Map<String, String> given = Map.of("steps", "0", "hops", "1", "negatives", "1");
    Method method = Recipes.brief(Methods.named("cahne-structure"), 2, given);
    Network network = Networks.of(Networks.planted(20_000, 40));
    Dying unbroken = new Dying(Integer.MAX_VALUE);
    Embedding expected = fit(method, network, cpu.ops, unbroken);
    assertSame(fit(method, network, cpu.ops, new Dying(unbroken.saves - 2)), expected);
  }

  @Tag("cuda")
  @ParameterizedTest
  @ValueSource(strings = {"cahne-a", "matan", "idne", "tene", "weave"})
  void aCardResumesToTheSameBytes(String name) {
    try (Backend card = Cards.open(Cards.first())) {
      assertResumes(Recipes.brief(Methods.named(name), 4, FEW), network(24), card, 3);
    }
  }

  @Tag("cuda")
  @Test
  void streamedTablesResumeToTheSameBytes() {
    try (Backend card = Cards.open(Cards.first())) {
      Capacity.Card capacity = (Capacity.Card) card.capacity();
      capacity.limitTo(4000);
      capacity.stream();
      assertResumes(Recipes.brief(Methods.named("tene"), 8, FEW), network(40), card, 4);
    }
  }

  /** Returns the chances to save that an unbroken fit has. */
  private int assertResumes(Method method, Network network, Backend ops, int savesPerLife) {
    Dying unbroken = new Dying(Integer.MAX_VALUE);
    Dying broken = new Dying(savesPerLife);
    Job plain = new Job(ops, cpu.workers, Seed.of(1), Progress.SILENT);
    Embedding expected = method.fit(network, plain);
    assertSame(fit(method, network, ops, unbroken), expected);
    assertSame(fit(method, network, ops, broken), expected);
    assertThat(broken.losses).isEqualTo(unbroken.losses);
    return unbroken.saves;
  }

  private Embedding fit(Method method, Network network, Backend ops, Dying store) {
    for (int life = 0; life < 1000; life++) {
      try {
        return method.fit(
            network,
            new Job(ops, cpu.workers, Seed.of(1), store, new Checkpoints(store), WarmStart.NONE));
      } catch (CancellationException _) {
        // The next life resumes.
      }
    }
    throw new AssertionError("the fit makes no headway");
  }

  private static void assertSame(Embedding actual, Embedding expected) {
    assertThat(actual.vectors().toArray()).isEqualTo(expected.vectors().toArray());
    assertThat(actual.facts()).containsExactlyEntriesOf(expected.facts());
    assertThat(actual.parts()).containsOnlyKeys(expected.parts().keySet());
    expected
        .parts()
        .forEach(
            (name, table) -> assertThat(actual.part(name).toArray()).isEqualTo(table.toArray()));
    expected.indices().forEach((name, array) -> assertThat(actual.index(name)).isEqualTo(array));
  }

  private static Network network(int nodes) {
    return Networks.of(Planted.links(nodes, 0.9), Planted.texts(nodes, 0.8, 2));
  }
}
