package weft.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostMemoryTest {
  private static final String MEMINFO = "MemFree:   10 kB\nMemAvailable:   1000 kB\n";

  @TempDir Path root;

  @Test
  void withoutLimitsItIsWhatTheKernelCallsAvailable() throws IOException {
    assertThat(HostMemory.free(root)).isEqualTo(HostMemory.UNKNOWN);
    write("proc/meminfo", MEMINFO);
    write("proc/self/cgroup", "0::/job\n");
    write("sys/fs/cgroup/job/memory.max", "max\n");
    assertThat(HostMemory.free(root)).isEqualTo(1_024_000);
  }

  @Test
  void theTightestGroupCountsAndItsCacheIsFree() throws IOException {
    write("proc/meminfo", MEMINFO);
    write("proc/self/cgroup", "0::/job/step\n");
    write("sys/fs/cgroup/job/step/memory.max", "9000\n");
    write("sys/fs/cgroup/job/memory.max", "5000\n");
    write("sys/fs/cgroup/job/memory.current", "4900\n");
    write("sys/fs/cgroup/job/memory.stat", "anon 1900\ninactive_file 1000\nactive_file 2000\n");
    assertThat(HostMemory.free(root)).isEqualTo(3100);
  }

  @Test
  void aContainerOfVersionOneFindsItsGroupAtTheMount() throws IOException {
    write("proc/meminfo", MEMINFO);
    write("proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    write("sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n");
    write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n");
    assertThat(HostMemory.free(root)).isEqualTo(2500);
  }

  @Test
  void sizesReadAsTheyAreWritten() {
    assertThat(Bytes.parse("--size", Bytes.text(3L << 29))).isEqualTo(3L << 29);
    assertThat(Bytes.parse("--size", "500m")).isEqualTo(500L << 20);
    assertThatThrownBy(() -> Bytes.parse("--size", "8")).hasMessageContaining("such as 8G");
  }

  @Test
  void aTableThatNoMachineHoldsFailsInOneLine() {
    assertThatThrownBy(() -> Table.zeros(1 << 30, 1 << 20))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith("the host is out of memory: 4096.0 TiB more");
  }

  private void write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
