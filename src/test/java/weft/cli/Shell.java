package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.testing.Ran;

/** Runs command lines in a folder that holds a small network. {@code @name} is a file in it. */
public record Shell(Path folder) {
  public static final String TRAIN =
      "train --edges @edges.tsv --docs @docs.tsv --method cahne-a --dim 8 --steps 3 --out @model";
  static final List<String> IDS = List.of("007", "7", "C#", "a paper", "论文", "alone");

  public static Shell in(Path folder) throws IOException {
    Files.writeString(folder.resolve("edges.tsv"), "007\t7\n7\tC#\nC#\ta paper\na paper\t论文\n");
    List<String> words = List.of("graph", "kernel", "vector");
    Files.write(
        folder.resolve("docs.tsv"),
        IntStream.range(0, IDS.size())
            .mapToObj(i -> IDS.get(i) + "\t" + words.get(i % 3) + " " + words.get(i / 2))
            .toList());
    return new Shell(folder);
  }

  public Ran run(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(arguments(line), new PrintWriter(out), new PrintWriter(err));
    return new Ran(status, out.toString().lines().toList(), err.toString().lines().toList());
  }

  public Ran succeed(String line) {
    Ran ran = run(line);
    assertThat(ran.status()).as("%s", ran).isZero();
    return ran;
  }

  String[] arguments(String line) {
    return Pattern.compile(" +")
        .splitAsStream(line)
        .filter(word -> !word.isEmpty())
        .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
        .toArray(String[]::new);
  }

  List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }
}
