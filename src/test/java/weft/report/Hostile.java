package weft.report;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.core.Table;
import weft.network.Corpus;
import weft.network.Labels;
import weft.network.Network;
import weft.testing.Cpu;
import weft.testing.Networks;

/** A small map whose ids and labels would break a page or an SVG that took them for markup. */
final class Hostile {
  static final String TEXT =
      "</script><!--]]>&amp;\u2028\ud800\0\u001b\uffff论{{data}}<img src=x>\"😀";

  private Hostile() {}

  static NodeMap map(int nodes, int mostPoints) {
    Random random = new Random(1);
    List<String> ids = IntStream.range(0, nodes).mapToObj(i -> TEXT + i).toList();
    Network network =
        new Network(ids, Networks.random(nodes, false, 0.2, random), Corpus.withoutText(nodes));
    int[] classes = IntStream.range(0, nodes).map(i -> i % 2).toArray();
    Labels labels = new Labels(List.of(TEXT + "a", TEXT + "b"), Csr.selection(classes, 2));
    Table vectors = Table.of(nodes, 4, (_, _) -> random.nextGaussian());
    try (Cpu cpu = new Cpu(1)) {
      return new NodeMap(vectors, network, labels, mostPoints, cpu.job(1));
    }
  }
}
