package weft.io;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.WeftException;
import weft.network.Network;

/** Matrix Market, Cora's order, adjacency lists and headers with unusual names. */
class EdgeFormsTest {
  private static final String BANNER = "%%MatrixMarket matrix ";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "coordinate pattern general|% a comment||4 4 2|2 1|3 2, 2>1 3>2",
    "coordinate real general|4 4 3|2 1 .5|3\t2  1.5e0|3 3 1, 2>1*0.5 3>2*1.5",
    "COORDINATE Pattern Symmetric|4 4 2|2 1|3 02, 2>1 2>3 1>2 3>2",
    "coordinate unsigned-integer general|4 4 2|2 1 1|3 2 1, 2>1 3>2",
    "coordinate integer symmetric|4 4 2|2 1 7|3 2 0, 2>1 1>2"
  })
  void aMatrixKeepsItsUnusedNodes(String content, String edges) throws IOException {
    Network network = read(BANNER + content).network();
    assertThat(network.ids()).containsExactly("2", "1", "3", "4");
    assertThat(Inputs.edgesOf(network)).containsExactly(edges.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "array real general|2 2|1|0|0|1, 1, coordinate",
    "coordinate complex hermitian|2 2 1|1 2 1 1, 1, coordinate",
    "coordinate pattern general, 1, counts of rows",
    "coordinate pattern general|2 3 1|1 2, 2, square",
    "coordinate pattern general|2000000000 2000000000 1|1 2, 2, too many nodes",
    "coordinate pattern general|2000000000 2000000000 999999999|1 2, 3, cut off",
    "coordinate pattern general|2 2 1|1 2|2 1, 4, more entries",
    "coordinate pattern general|2 2 1|0 1, 3, from 1 to 2",
    "coordinate pattern general|2 2 1|1 3, 3, from 1 to 2",
    "coordinate real general|2 2 1|1 2, 3, and a value",
    "coordinate real general|2 2 1|1 2 -1, 3, --no-weights"
  })
  void aBadMatrixStops(String content, int line, String cause) {
    assertThatThrownBy(() -> read(BANNER + content))
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("edges:" + line + ": ", cause);
  }

  @Test
  void aMatrixIsNeverReadAsFeatures() throws IOException {
    NetworkFiles files =
        new Inputs(folder).files(null, null, BANNER + "coordinate real general\n2 2 1\n1 2 1\n");
    assertThatThrownBy(() -> Inputs.read(files)).hasMessageContaining("only as --edges");
  }

  @Test
  void aCitesFileNamesTheCitedPaperFirst() throws IOException {
    Path file = new Inputs(folder).write("cora.cites", "35\t1033\n35\t887\n");
    assertThat(Inputs.edgesOf(Inputs.edgesAt(file, true).network()))
        .containsExactly("1033>35", "887>35");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user,item|u1,i7|u2,i7",
        "Exported ratings||User ID,Item ID|u1,i7|User ID,Item ID|u2,i7",
        "Ratings,,|user,item,stars|u1,i7,4|u2,i7,5",
        "gene_a\tgene_b|u1\ti7|u2\ti7"
      })
  void anUnusualHeaderIsSkipped(String content) throws IOException {
    LoadedNetwork loaded = read(content);
    assertThat(Inputs.edgesOf(loaded.network())).containsExactly("u1>i7", "u2>i7");
    assertThat(loaded.notes().getFirst()).contains("with a header");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      value = {
        "user,item|ann,book|bob,film=--edges-header",
        "who,whom|Ann Lee,Bo Li|Bo Li,Cy Orr|Cy Orr,Di Wu=--edges-header",
        "start end|start a|a end=--edges-header",
        "0 1 2|1 2 3|2 3 0|3 0 1=--adjacency",
        "ann\tbob\tcy|bob\tcy\tdi|cy\tdi\tann=--adjacency"
      })
  void anAmbiguousFileNamesItsOption(String content, String option) {
    assertThatThrownBy(() -> read(content)).hasMessageContainingAll("edges:1: ", option);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user1,user2|user3,user4|user5,user6|user7,user8",
        "node1 node2|node2 node3|node3 node4|node4 node1",
        "node0,node1|node1,node2|node2,node3|node3,node4",
        "id2,id1,3|id3,id4,1|id5,id6,1|id7,id8,2",
        "nodeA nodeB|nodeC nodeD|nodeE nodeF|nodeG nodeH",
        "node1,node2,weight|node1,node2,1|node2,node3,2|node3,node4,1|node4,node5,1",
        "node1 node2|TP53 MDM2|TP53 EP300|MDM2 ATM|ATM CHEK2",
        ",user,item|0,u1,i7|1,u2,i7|2,u3,i7|3,u4,i8",
        "user_a,user_b|user_1,user_2|user_2,user_3|user_3,user_4|user_4,user_5",
        "0 1 5|1 2 3|2 3 4|3 4 2",
        "ann,bob|cy,di|ed,flo|gus,hal",
        "parent,child|child,toy|toy,shop|shop,town",
        "10 250 1|20 98 4|30 640 2|40 7 5",
        "1 2 1700000000|2 3 1700000009|3 4 1700000050|4 5 1700000051",
        "1 2 0.5|2 3 1.5|3 4 2.5|4 5 3.5"
      })
  void ordinaryRowsAreEdges(String content) throws IOException {
    assertThat(read(content).network().graph().edgeCount()).isEqualTo(4);
  }

  @Test
  void theStartOfAListOfNearestNeighboursIsAmbiguous() {
    String rows =
        IntStream.range(0, 60)
            .mapToObj(node -> node + " " + (node * 37 + 5) % 997 + " " + (node * 91 + 2) % 997)
            .collect(joining("|"));
    assertThatThrownBy(() -> read(rows)).hasMessageContainingAll("edges:1: ", "--adjacency");
  }

  @Test
  void usualNamesAboveManyIdsOfTheirKindAreAmbiguous() {
    String rows = IntStream.range(10, 70).mapToObj(i -> "|node" + i + ",node5").collect(joining());
    assertThatThrownBy(() -> read("node1,node2" + rows)).hasMessageContaining("--edges-header");
  }

  @Test
  void aFirstDocumentThatReadsAsAHeaderStays() throws IOException {
    LoadedNetwork loaded = new Inputs(folder).docs("p1 p2\n", "p1\tAbstract\np2\tred fox\n");
    assertThat(Inputs.textsOf(loaded.network())).containsExactly("p1:abstract", "p2:red fox");
  }

  @Test
  void aFirstTextOfOneWordMayBeAHeader() {
    assertThatThrownBy(() -> new Inputs(folder).docs("p1 p2\n", "Gene\tstub\np1\tfox\np2\tjay\n"))
        .hasMessageContainingAll("docs:1: ", "--docs-header");
  }

  @Test
  void numberedRowsOfManyLengthsAreAnAdjacencyList() throws IOException {
    LoadedNetwork loaded = read("0\t1\t2|1\t0\t2\t3|2\t3|4");
    assertThat(loaded.network().ids()).containsExactly("0", "1", "2", "3", "4");
    assertThat(Inputs.edgesOf(loaded.network()))
        .containsExactly("0>1", "0>2", "1>0", "1>2", "1>3", "2>3");
  }

  private LoadedNetwork read(String content) throws IOException {
    return new Inputs(folder).edges(content.replace('|', '\n'));
  }
}
