package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputsTest {
  private final Shell shell;

  OutputsTest(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    Files.write(
        folder.resolve("v.txt"),
        IntStream.range(0, 300).mapToObj(i -> "n" + i + " 0.5 " + i + ".5").toList());
  }

  @ParameterizedTest
  @CsvSource({
    "nearest @v.txt --all -k 200, Broken pipe, 141",
    "nearest @v.txt --all -k 200, No space left on device, 1",
    "nearest @v.txt n1, No space left on device, 1",
    "--version, No space left on device, 1"
  })
  void resultsThatAreLostEndTheRunAsAFailure(String line, String cause, int status) {
    AtomicInteger writes = new AtomicInteger();
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            writes.incrementAndGet();
            throw new IOException(cause);
          }

          @Override
          public void write(byte[] bytes, int from, int count) throws IOException {
            write(0);
          }
        };
    StringWriter err = new StringWriter();
    assertThat(Main.run(shell.arguments(line), failing, new PrintWriter(err))).isEqualTo(status);
    assertThat(writes).hasValueLessThan(20);
    assertThat(err.toString().contains("weft: cannot write to stdout: " + cause))
        .isEqualTo(status == 1);
  }

  @Test
  void theIdsBesideAnArrayAreAnInputToo() throws IOException {
    shell.succeed("export @v.txt --out @a.npy");
    assertThat(shell.run("nearest @a.npy n1 --out @a.ids.txt").err().getLast())
        .contains("is an input");
    assertThat(Files.readAllLines(shell.folder().resolve("a.ids.txt"))).hasSize(300);
  }
}
