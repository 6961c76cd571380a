package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.WeftException;

class FolderDocumentsTest {
  @TempDir Path folder;

  @Test
  void eachFileIsATextNamedByItsPath() throws IOException {
    Inputs inputs = new Inputs(folder);
    inputs.write("b.txt", "\uFEFFblue\r\n\r\njay");
    inputs.write("2401.00001", "");
    inputs.write(".DS_Store", "\0");
    Files.createDirectory(folder.resolve("news"));
    Files.write(folder.resolve("news/a.md.gz"), Inputs.gzip("red fox".getBytes(UTF_8)));
    LoadedNetwork loaded = read();
    assertThat(Inputs.textsOf(loaded.network()))
        .containsExactly("2401.00001:", "b:blue jay", "news/a:red fox");
    Files.move(folder.resolve("b.txt"), folder.resolve("c.txt"));
    assertThat(read().sha256()).isNotEqualTo(loaded.sha256());
  }

  @Test
  void onlyNumberedPartsAreOneFile() throws IOException {
    Inputs inputs = new Inputs(folder);
    Path job = inputs.write("part-time.txt", "fox");
    Path other = inputs.write("remote.txt", "jay");
    assertThat(Inputs.textsOf(read().network())).containsExactly("part-time:fox", "remote:jay");
    Files.delete(job);
    inputs.write("part-00000", "a\tred fox\n");
    assertThatThrownBy(this::read).hasMessageContaining("holds 'remote.txt'");
    Files.move(other, folder.resolve("desktop.ini"));
    assertThat(Inputs.textsOf(read().network())).containsExactly("a:red fox");
  }

  @ParameterizedTest
  @CsvSource({
    "b.txt, one|café, b.txt:2: this is not UTF-8",
    "a.md, other, a.txt: the id 'a' has another text",
    "shard.jsonl, {}, shard.jsonl: is no plain text"
  })
  void aBadFileIsNamed(String name, String content, String message) throws IOException {
    Files.writeString(folder.resolve("a.txt"), "fox");
    Files.writeString(folder.resolve(name), content.replace('|', '\n'), ISO_8859_1);
    assertThatThrownBy(this::read).isInstanceOf(WeftException.class).hasMessageContaining(message);
  }

  private LoadedNetwork read() {
    return Inputs.read(NetworkFiles.of(null, folder));
  }
}
