package weft.method.cahne;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.core.Table;
import weft.method.Embedding;
import weft.network.Corpus;
import weft.testing.Cahnes;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class SavedContextsTest {
  private static final int NODES = 40;
  private static final int HALF = 4;

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "ATTENTION"})
  void theWeightsRebuildTheContextHalfFromTheTexts(Cahne.Variant variant) {
    Corpus corpus = Planted.pick(Planted.texts(NODES, 0.8, 2), NODES, u -> u % 7 == 0 ? -1 : u);
    Cahne method = Cahnes.of(variant, 2 * HALF, 30, Cahne.Start.RANDOM);
    Embedding model = method.fit(Networks.of(Planted.links(NODES, 0.9), corpus), cpu.job(1));
    double[][] texts =
        Dense.download(cpu.ops, SavedContexts.texts(method, corpus, model, cpu.job(1)));
    int[] offsets = Objects.requireNonNull(model.indices().get(SavedContexts.OFFSETS));
    int[] nodes = Objects.requireNonNull(model.indices().get(SavedContexts.NODES));
    Table weights = model.part(SavedContexts.WEIGHTS);
    Table sums =
        Table.of(
            NODES,
            HALF,
            (node, c) ->
                texts[node][c]
                    + IntStream.range(offsets[node], offsets[node + 1])
                        .mapToDouble(at -> weights.get(at, 0) * texts[nodes[at]][c])
                        .sum());
    Table half = Table.of(NODES, HALF, (node, c) -> model.vectors().get(node, HALF + c));
    assertThat(Dense.relativeError(Dense.unitRows(Dense.of(sums)), Dense.of(half)))
        .isCloseTo(0, within(1e-5));
  }
}
