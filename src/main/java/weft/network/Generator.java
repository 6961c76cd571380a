package weft.network;

import static weft.core.WeftException.requireRange;

import weft.core.Seed;

/**
 * A synthetic document network with power-law degrees, a Zipf vocabulary and planted structure.
 *
 * <p>Every node has a rank of popularity, a community, and an angle within that community. Links go
 * to popular nodes at nearby angles, and texts use the community's words at nearby angles, so both
 * show the communities and the finer structure inside them. A node's number reveals neither.
 *
 * <p>Texts are made on demand, on any thread. Everything depends on the settings alone.
 */
public final class Generator {
  private static final int MOST_NODES = 1_000_000_000;
  private static final int MOST_WORDS_PER_DOCUMENT = 1_000_000;
  private static final int LARGEST_VOCABULARY = 10_000_000;

  /**
   * The size and seed of a network.
   *
   * @param edges exactly this many distinct undirected edges
   * @param vocabulary how many words the texts draw on; a fifth are common to all communities
   */
  public record Settings(
      int nodes, long edges, int wordsPerDocument, int vocabulary, int communities, long seed) {
    public Settings {
      requireRange("--nodes", nodes, 2, MOST_NODES);
      long pairs = (long) nodes * (nodes - 1) / 2;
      requireRange("--edges", edges, 1, Math.min(pairs, GraphBuilder.MOST_EDGES));
      requireRange("--words", wordsPerDocument, 1, MOST_WORDS_PER_DOCUMENT);
      requireRange("--communities", communities, 1, Math.min(nodes, LARGEST_VOCABULARY / 2));
      requireRange("--vocabulary", vocabulary, 2L * communities, LARGEST_VOCABULARY);
    }

    /** A small network whose words are all real English. */
    public static Settings demo(long seed) {
      return new Settings(2_000, 8_000, 40, 840, 12, seed);
    }
  }

  private final Settings settings;
  private final Communities communities;
  private final int[] rankOfNode;
  private final GeneratedTexts texts;
  private final Graph graph;

  public Generator(Settings settings) {
    this.settings = settings;
    Seed seed = Seed.of(settings.seed());
    this.communities = new Communities(settings.nodes(), settings.communities());
    this.rankOfNode = seed.child("ranks").permutation(settings.nodes());
    this.texts = new GeneratedTexts(settings, communities, seed.child("texts"));
    this.graph =
        new GeneratedLinks(communities, seed.child("links")).build(settings.edges(), rankOfNode);
  }

  public int nodes() {
    return rankOfNode.length;
  }

  public String id(int node) {
    return "doc" + node;
  }

  public String text(int node) {
    return texts.text(rankOfNode[node]);
  }

  public int community(int node) {
    return communities.of(rankOfNode[node]);
  }

  /** "astronomy", "cooking" and so on, and "topic13" beyond the real ones. */
  public String communityName(int community) {
    return Lexicon.topicName(community);
  }

  public Settings settings() {
    return settings;
  }

  public Graph graph() {
    return graph;
  }
}
