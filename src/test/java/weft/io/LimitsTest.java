package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.WeftException;
import weft.network.Features;

/** A small gzip file can hold a gigabyte. Each of these is refused long before its end. */
class LimitsTest {
  private static final int MEGABYTES = 1024;

  @TempDir Path folder;

  static Stream<Arguments> bombs() {
    return Stream.of(
        arguments("", "\n", "nothing but blank lines"),
        arguments("", "# a comment\n", "nothing but blank lines and comments"),
        arguments("a,b\n", "c", ":2: the line is longer than"),
        arguments("a,b\n\"", "c".repeat(1023) + "\n", ":2: a quote is left open"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("bombs")
  void endlessEdgesAreRefused(String start, String filler, String cause) throws IOException {
    Path file = bomb(start, filler);
    assertThatThrownBy(() -> Inputs.edgesAt(file, false))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void anEndlessDocumentIsRefused() throws IOException {
    bomb("", "word\n");
    assertThatThrownBy(() -> Inputs.read(NetworkFiles.of(null, folder)))
        .hasMessageContaining("the text is longer than");
  }

  @Test
  void aRowHasAtMostFourMillionFields() throws IOException {
    NetworkFiles files =
        new Inputs(folder).files(null, null, "a,1,2\nb,1,2\nc" + ",".repeat(Separator.MOST_FIELDS));
    assertThatThrownBy(() -> Inputs.read(files)).hasMessageContaining(":3: the row has over");
  }

  @Test
  void aQuotedRowMayBeWide() throws IOException {
    NetworkFiles files = new Inputs(folder).files(null, null, "\"a\"" + ",1".repeat(20_000));
    Features features = Objects.requireNonNull(Inputs.read(files).network().content().features());
    assertThat(features.columns()).isEqualTo(20_000);
  }

  /** One gzip member, repeated. */
  private Path bomb(String start, String filler) throws IOException {
    byte[] member = Inputs.gzip(filler.repeat((1 << 20) / filler.length()).getBytes(UTF_8));
    Path file = folder.resolve("bomb.gz");
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(Inputs.gzip(start.getBytes(UTF_8)));
      for (int i = 0; i < MEGABYTES; i++) {
        out.write(member);
      }
    }
    return file;
  }
}
