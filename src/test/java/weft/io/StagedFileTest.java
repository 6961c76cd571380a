package weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedFileTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    StagedFile.Content failing =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> StagedFile.claim(file, List.of()).write(failing))
        .hasMessage(file + ": cannot write: No space left on device");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void aPrivateFileStaysPrivate() throws IOException {
    var own = PosixFilePermissions.fromString("rw-------");
    Path file = Files.createFile(folder.resolve("out"), PosixFilePermissions.asFileAttribute(own));
    StagedFile.claim(file, List.of()).write(out -> out.write('x'));
    assertThat(file).hasContent("x");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(own);
  }

  @Test
  void refusesInputsUnderAnyNameAndAModelsFolder() throws IOException {
    Path edges = Files.writeString(folder.resolve("edges"), "a b");
    Path link = Files.createSymbolicLink(folder.resolve("link"), edges);
    assertThatThrownBy(() -> StagedFile.claim(link, List.of(edges)))
        .hasMessageContaining("is an input");
    assertThatThrownBy(() -> StagedFile.claim(edges, List.of(folder)))
        .hasMessageContaining("is an input");
    assertThatThrownBy(() -> StagedFile.claim(folder, List.of()))
        .hasMessageContaining("not a plain file");
    Files.createFile(folder.resolve("model.json"));
    Files.createFile(folder.resolve("vectors.npy"));
    assertThatThrownBy(() -> StagedFile.claim(folder.resolve("new"), List.of()))
        .hasMessageContaining("model's folder");
  }
}
