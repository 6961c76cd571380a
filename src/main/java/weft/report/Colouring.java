package weft.report;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.network.Labels;
import weft.query.Communities;

/**
 * One way to colour a map's points.
 *
 * @param by what a group is: {@code label} or {@code community}
 * @param groups the largest first, and last any for the points that have none
 * @param ofPoint each point's group
 */
record Colouring(String by, List<Group> groups, int[] ofPoint) {
  private static final int KEYWORDS = 8;
  private static final int NAMING_KEYWORDS = 3;
  private static final int GREY = 0xb9bec7;
  private static final int[] PALETTE = {
    0x2f6fde, 0xf28a1e, 0x1fa35c, 0xdc3a4b, 0x8b52d6, 0x14b3c7, 0xe85fb3, 0x8d5a3b, 0xb3b816,
    0x25397a, 0x0c6b63, 0xf2c12e, 0x8e1f5e, 0x7fb2f5, 0x86d36f, 0xf59a8c, 0xc1a3ee, 0x5d6b1c,
    0x59636f, 0xc9a277
  };

  /** Its size counts the points on the map. */
  record Group(String name, int rgb, int size, List<String> keywords) {}

  /** A node with several labels takes the colour of its rarest, which says the most about it. */
  static Colouring of(Labels ofPoints) {
    Csr classes = ofPoints.ofNode();
    double[] sizes = classes.columnSums();
    int[] chosen = new int[classes.rows()];
    Arrays.fill(chosen, -1);
    for (int point = 0; point < chosen.length; point++) {
      for (int entry = classes.start(point); entry < classes.end(point); entry++) {
        int label = classes.indices()[entry];
        if (chosen[point] < 0 || sizes[label] < sizes[chosen[point]]) {
          chosen[point] = label;
        }
      }
    }
    List<Group> groups =
        ofPoints.classes().stream().map(name -> new Group(name, 0, 0, List.of())).toList();
    return ranked("label", groups, chosen);
  }

  static Colouring of(Communities communities, int[] nodes) {
    List<Group> groups = new ArrayList<>();
    for (Communities.Community community : communities.list()) {
      List<String> words = community.keywords().stream().limit(KEYWORDS).toList();
      String name =
          words.isEmpty()
              ? "community " + (groups.size() + 1)
              : String.join(", ", words.stream().limit(NAMING_KEYWORDS).toList());
      groups.add(new Group(name, 0, 0, words));
    }
    return ranked(
        "community", groups, Arrays.stream(nodes).map(i -> communities.ofNode()[i]).toArray());
  }

  /** Sizes, sorts and colours the groups that have points. A point in none has −1. */
  private static Colouring ranked(String by, List<Group> named, int[] ofPoint) {
    int[] sizes = new int[named.size() + 1];
    for (int group : ofPoint) {
      sizes[group + 1]++;
    }
    List<Integer> order =
        IntStream.range(0, named.size())
            .filter(group -> sizes[group + 1] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(group -> -sizes[group + 1]))
            .toList();
    List<Group> groups = new ArrayList<>();
    int[] ranks = new int[sizes.length];
    for (int group : order) {
      ranks[group + 1] = groups.size();
      Group plain = named.get(group);
      groups.add(new Group(plain.name, colour(groups.size()), sizes[group + 1], plain.keywords));
    }
    if (sizes[0] > 0) {
      ranks[0] = groups.size();
      groups.add(new Group("no " + by, GREY, sizes[0], List.of()));
    }
    return new Colouring(by, groups, Arrays.stream(ofPoint).map(i -> ranks[i + 1]).toArray());
  }

  /** Past the palette, hues step by the golden angle. */
  private static int colour(int rank) {
    return rank < PALETTE.length
        ? PALETTE[rank]
        : Color.HSBtoRGB(0.381966f * (float) rank, 0.6f, rank % 2 == 0 ? 0.85f : 0.6f) & 0xffffff;
  }
}
