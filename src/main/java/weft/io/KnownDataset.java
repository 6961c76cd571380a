package weft.io;

import java.util.List;
import weft.core.WeftException;

/**
 * A public dataset whose origin allows its use, pinned to one commit of a GitHub repository.
 *
 * @param origin the repository and the commit, as they stand in a file's address
 * @param adjacency its edges are an adjacency list
 */
public record KnownDataset(
    String name,
    String contents,
    String credit,
    String licence,
    String origin,
    boolean adjacency,
    List<Part> parts) {
  /** What a file holds. */
  public enum Role {
    EDGES,
    DOCS,
    LABELS
  }

  /** One file, by its path in the repository. */
  public record Part(Role role, String path, String sha256) {}

  private static final String CANE = "thunlp/CANE/a0e7e7802c3e0f9daf3c230ca6ba91e314f3a749";
  private static final String CANE_AUTHORS = "Tu, Liu, Liu and Sun (CANE, 2017)";

  public static final List<KnownDataset> ALL =
      List.of(
          new KnownDataset(
              "cora",
              "2,277 papers with abstracts, 4,771 links, 7 classes",
              CANE_AUTHORS + "; McCallum et al. (2000)",
              "MIT",
              CANE,
              false,
              List.of(
                  new Part(
                      Role.EDGES,
                      "datasets/cora/graph.txt",
                      "b2202fda793a7ef9216aa55ce1b21f96985129ba009c5b49ec39a9f0abc18b23"),
                  new Part(
                      Role.DOCS,
                      "datasets/cora/data.txt",
                      "0b3f7748134974d3d261365f625e532ea889edf27560b28cd24f6d1f9c71fbb9"),
                  new Part(
                      Role.LABELS,
                      "datasets/cora/group.txt",
                      "77b948c2a5fd7ff8e8cddeeaa06f0c8789fbde1edfc3795d2c8a98f6f0e2a502"))),
          new KnownDataset(
              "cora2",
              "cora's 2,211 labelled papers, 4,771 links, 7 classes",
              "Gourru, Guille, Velcin and Jacques (RLE, 2020)",
              "MIT",
              "AntoineGourru/DNEmbedding/d8845e25ff6c914e070fe99f3b60e01dc2ef4851",
              true,
              List.of(
                  new Part(
                      Role.EDGES,
                      "data/cora2/graph.txt",
                      "def4e3b7746cebb8947c29f2cc5a1a14cf50a54eb4c61336cbdfb9d4737826f9"),
                  new Part(
                      Role.DOCS,
                      "data/cora2/features.txt",
                      "1ce04dcddde2c809e50dda0b138bdf0c1b9c1166a0b11f1b5200cc8a9190a41a"),
                  new Part(
                      Role.LABELS,
                      "data/cora2/group.txt",
                      "a79d992457fffbd65d221053a37a3417d469205094a259f332106a2130a2fb99"))),
          new KnownDataset(
              "hepth",
              "1,038 papers with stemmed abstracts, 1,974 links",
              CANE_AUTHORS + "; KDD Cup 2003",
              "MIT",
              CANE,
              false,
              List.of(
                  new Part(
                      Role.EDGES,
                      "datasets/HepTh/graph.txt",
                      "babc7eae2308607df168a6d65e1d2eb147bd280212fd52b451d6697fb544cb26"),
                  new Part(
                      Role.DOCS,
                      "datasets/HepTh/data.txt",
                      "0f50f28ef7a67e0945e18cf2752434d170b26314c6a8b0c2e0b7d3835043c77a"))),
          new KnownDataset(
              "zhihu",
              "10,000 users, 41,739 links; without the original's text",
              CANE_AUTHORS,
              "MIT",
              CANE,
              false,
              List.of(
                  new Part(
                      Role.EDGES,
                      "datasets/zhihu/graph.txt",
                      "ad7b59c76af4740d2a594bf0a9625652bc47acd4d183b14b91c07c4fab11ff4a"))),
          new KnownDataset(
              "blogcatalog",
              "10,312 bloggers, 333,983 links, 39 overlapping classes",
              "Tang and Liu (2009); THUNLP (OpenNE)",
              "MIT",
              "thunlp/OpenNE/7b86f4ca25fca3f441f593335fa57dc7dffb3b29",
              true,
              List.of(
                  new Part(
                      Role.EDGES,
                      "data/blogCatalog/bc_adjlist.txt",
                      "fe14302346c100862ef151c7e37f6d4aec3d0287f74a6a3a620933578443f811"),
                  new Part(
                      Role.LABELS,
                      "data/blogCatalog/bc_labels.txt",
                      "ed974a3f85c6c097c69516fff6f672141db4db696f797f136097c40c6eb41c1f"))),
          new KnownDataset(
              "wiki",
              "2,405 pages, 11,596 links, 17 classes; without the original's features",
              "Yang, Liu, Zhao, Sun and Chang (TADW, 2015)",
              "MIT",
              "albertyang33/TADW/fa0abeb59a7bae15f502773215f2faa3b56524d2",
              false,
              List.of(
                  new Part(
                      Role.EDGES,
                      "wiki/graph.txt",
                      "3cdeb169eebca7bc59393da5b3aa030a3ccb7447379d10897df39fed7dde603a"),
                  new Part(
                      Role.LABELS,
                      "wiki/group.txt",
                      "783708cb88bc7b785355a8cdefe9cdd94ad00171dda7d11328849b1a56d99f9e"))),
          new KnownDataset(
              "com-dblp",
              "317,080 authors, 1,049,866 links",
              "Yang and Leskovec (SNAP, 2012); Rossetti (CDlib)",
              "public domain",
              "GiulioRossetti/cdlib_datasets/ab0c4710a2303ba39dae278cb452fe10c4e75f64",
              false,
              List.of(
                  new Part(
                      Role.EDGES,
                      "networks/dblp.csv.gz",
                      "6b64a23e60083fa52d64320a2cd4366ff1b33d8a89ac4fa1b30f159e88c1730c"))));

  public static KnownDataset named(String name) {
    return ALL.stream()
        .filter(dataset -> dataset.name.equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new WeftException(
                    "there is no dataset %s; choose from %s"
                        .formatted(
                            Messages.quote(name),
                            String.join(", ", ALL.stream().map(KnownDataset::name).toList()))));
  }
}
