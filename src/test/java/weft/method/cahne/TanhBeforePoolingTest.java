package weft.method.cahne;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weft.evaluate.LinkPrediction;
import weft.method.Embedding;
import weft.method.cahne.Cahne.Tanh;
import weft.method.cahne.Cahne.Variant;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class TanhBeforePoolingTest {
  private static final Cahne BEFORE = cahne(Map.of("dim", "32", "tanh", "before"));
  private static final Cahne UNSAID = cahne(Map.of("dim", "32"));

  @AutoClose private final Cpu cpu = new Cpu(1);

  /** Saved models that lack the setting depend on this. */
  @Test
  void tanhComesAfterUnlessSaid() {
    assertThat(UNSAID.tanh()).isEqualTo(Tanh.AFTER);
  }

  @Test
  void predictsHeldOutLinks() {
    Network network = Networks.of(Networks.planted(400, 200));
    assertThat(new LinkPrediction(0.8).score(BEFORE, network, null, cpu.job(1)).get("seen AUC"))
        .isGreaterThan(0.9);
  }

  /** Node 0 has no edge, so its vector is its own text alone. */
  @Test
  void aNewTextIsEncodedAsInTraining() {
    Graph graph = Networks.graph(40, false, (u, v) -> u * v != 0 && (u - v) % 4 == 0 ? 1 : 0);
    Network network = Networks.of(graph, Planted.texts(40, 0.8, 2));
    Embedding model = BEFORE.fit(network, cpu.job(1));
    Newcomers again = new Newcomers(network.ids(), network.content(), graph.edges());
    double[] trained = Dense.of(model.vectors())[0];
    assertThat(Dense.of(BEFORE.embed(model, again, cpu.job(1)))[0])
        .containsExactly(trained, within(1e-5));
    assertThat(Dense.dot(Dense.of(UNSAID.embed(model, again, cpu.job(1)))[0], trained))
        .isLessThan(1 - 1e-4);
  }

  private static Cahne cahne(Map<String, String> settings) {
    return (Cahne) Variant.ATTENTION.recipe().method(settings);
  }
}
