package weft.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Matrix;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Affine;
import weft.method.KMeans;
import weft.network.Corpus;
import weft.network.Labels;
import weft.network.Network;
import weft.query.Communities;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Planted;

class ClusteringTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 40})
  void findsPlantedClassesOfUnequalSize(int classes) {
    Labels labels =
        Blobs.labels(3000, classes, node -> new int[] {node % 2 == 0 ? 0 : node / 2 % classes});
    Scores scores =
        new Clustering().score(Blobs.vectors(labels, 0.03), Blobs.bare(3000), labels, cpu.job(1));
    assertThat(scores.get("NMI")).isGreaterThan(0.95);
    assertThat(scores.counts()).containsEntry("clusters", classes);
  }

  @Test
  void nmiIsTheMutualInformationOverTheMeanEntropy() {
    Partition found = new Partition(2, new int[] {0, 0, 1, 1, -1, -1, 0, 1}, new float[8]);
    int[][] classes = {{0}, {0}, {0}, {1}, {1}, {1}, {}, {0, 1}};
    assertThat(found.nmi(Blobs.labels(8, 2, node -> classes[node])))
        .isCloseTo(2.0 / 3 * Math.log(2) / (Math.log(6) / 2), within(1e-12));
  }

  @Test
  void modularityFollowsItsDefinition() {
    Random random = new Random(1);
    Csr edges = Networks.random(30, true, 0.2, random).neighbours();
    int[] clusters = random.ints(30, -1, 3).toArray();
    double[] strengths = edges.rowSums();
    double total = IntStream.range(0, 30).mapToDouble(edges::rowSum).sum();
    double expected = 0;
    for (int u = 0; u < 30; u++) {
      for (int v = 0; v < 30; v++) {
        double weight = edges.find(u, v) < 0 ? 0 : edges.values()[edges.find(u, v)];
        expected += clusters[u] == clusters[v] ? weight - strengths[u] * strengths[v] / total : 0;
      }
    }
    assertThat(new Partition(3, clusters, new float[30]).modularity(edges))
        .isCloseTo(expected / total, within(1e-9));
  }

  @Test
  void choosesThePlantedCountWithOrWithoutEdges() {
    Table vectors = Blobs.vectors(Blobs.inTurn(400, Planted.COMMUNITIES), 0.1);
    Network network = Networks.of(Planted.links(400, 0.9), Corpus.withoutText(400));
    Scores scores = new Clustering().score(vectors, network, null, cpu.job(1));
    assertThat(scores.counts()).containsEntry("clusters", Planted.COMMUNITIES);
    assertThat(scores.get("modularity")).isGreaterThan(0.6);
    assertThat(Partition.of(vectors, 0, null, cpu.job(1)).count()).isEqualTo(Planted.COMMUNITIES);
  }

  @Test
  void zerosJoinNoClusterAndCopiesShareOne() {
    Table vectors =
        Table.of(9, 2, (node, column) -> Math.min(node, 6) % 3 == column + 1 ? node : 0);
    Partition found = Partition.of(vectors, 5, null, cpu.job(1));
    assertThat(found.count()).isEqualTo(2);
    int a = found.ofNode()[1];
    assertThat(found.ofNode()).containsExactly(-1, a, 1 - a, -1, a, 1 - a, -1, -1, -1);
    assertThatThrownBy(() -> Partition.of(Table.zeros(3, 2), 2, null, cpu.job(1)))
        .hasMessageContaining("every vector is zero");
  }

  @Test
  void anEmptyCentreMovesToWhereItIsNeeded() {
    Matrix points = cpu.ops.upload(Table.of(30, 3, (node, column) -> node % 3 == column ? 1 : 0));
    Affine centres = new Affine(Table.of(3, 4, (_, _) -> 1.0 / 3));
    assertThat(new KMeans(cpu.ops, points).refine(centres, 10)).isCloseTo(30, within(1e-4));
  }

  @Test
  void communitiesHaveTheirOwnWordsAndTheirBestLinkedNodeFirst() {
    Network network = Networks.of(Planted.links(400, 0.9), Planted.texts(400, 0.5, 1));
    Table vectors = Blobs.vectors(Blobs.inTurn(400, Planted.COMMUNITIES), 0.1);
    Communities found = Communities.of(vectors, network.graph(), network.corpus(), 4, cpu.job(1));
    Csr edges = network.graph().edges();
    Csr inside = edges.filter((node, entry) -> (node - edges.indices()[entry]) % 4 == 0);
    assertThat(found.list()).hasSize(4);
    for (Communities.Community community : found.list()) {
      int planted = Planted.community(community.central()[0]);
      assertThat(community.size()).isEqualTo(100);
      assertThat(community.keywords().subList(0, 15))
          .allMatch(word -> Planted.community(network.corpus().words().indexOf(word)) == planted);
      assertThat(IntStream.of(community.central()).map(node -> -inside.length(node))).isSorted();
    }
  }
}
