package weft.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumberingTest {
  /** Alike in their low or high bytes, or in how they pad a word. */
  private static final String LETTERS = "\0a\u00ff\u0100\u0161\u6100\ud83d";

  private static List<String> names(int count) {
    Random random = new Random(1);
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int letters = random.nextInt(1, LETTERS.length() + 1);
      StringBuilder name = new StringBuilder();
      random.ints(random.nextInt(20), 0, letters).forEach(at -> name.append(LETTERS.charAt(at)));
      names.add(name.toString());
    }
    return names;
  }

  @Test
  void numbersAsAMapDoes() {
    Map<String, Integer> expected = new LinkedHashMap<>();
    Numbering numbering = new Numbering();
    List<String> names = names(20_000);
    for (String name : names) {
      expected.putIfAbsent(name, expected.size());
      assertThat(numbering.numberOf(name)).isEqualTo(expected.get(name));
    }
    assertThat(numbering.names()).isEqualTo(List.copyOf(expected.keySet()));
    assertThat(Numbering.of(names).names()).isEqualTo(numbering.names());
  }

  @Test
  void anIndexAnswersAlikeBeforeAndAfterItBuildsItsTable() {
    List<String> ids = Numbering.of(names(200)).names();
    IdIndex index = new IdIndex(ids);
    for (int row = ids.size() - 1; row >= 0; row--) {
      assertThat(index.find(ids.get(row))).isEqualTo(row);
      assertThat(index.find(ids.get(row) + "b")).isEqualTo(-1);
    }
  }

  @Test
  void namesWithOneHashCodeSpreadOut() {
    Keys keys = new Keys();
    IntStream hashes =
        IntStream.range(1 << 12, 1 << 13)
            .mapToObj(bits -> Integer.toBinaryString(bits).replace("0", "Aa").replace("1", "BB"))
            .mapToInt(name -> keys.hash(keys.add(name)) & 0xFFFF);
    assertThat(hashes.distinct().count()).isGreaterThan(3500);
  }

  @Test
  void risingIntsComeBack() {
    Random random = new Random(1);
    int[] values = random.ints(2000, 0, 3000).map(i -> i > 2900 ? 100 * i : i).sorted().toArray();
    RisingInts packed = new RisingInts();
    IntStream.of(values).forEach(packed::add);
    assertThat(IntStream.range(0, values.length).map(packed::get).toArray()).isEqualTo(values);
  }
}
