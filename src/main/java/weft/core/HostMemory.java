package weft.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/** What Linux would still give this process. Page cache counts as free, and swap does not. */
public final class HostMemory {
  /** Where the system does not say. */
  public static final long UNKNOWN = Long.MAX_VALUE;

  /** The names of a memory controller's files, and what starts the names of its totals. */
  private record Controller(String mount, String limit, String usage, String total) {
    static final Controller V1 =
        new Controller(
            "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_");
    static final Controller V2 =
        new Controller("sys/fs/cgroup", "memory.max", "memory.current", "");

    /** A container may see its own group at the mount, under a path that exists only outside. */
    long free(Path root, String group) {
      Path top = root.resolve(mount);
      long free = UNKNOWN;
      for (Path at = Path.of(top.toString(), group).normalize();
          at != null && at.startsWith(top);
          at = at.getParent()) {
        OptionalLong most = number(at.resolve(limit), "");
        if (most.isPresent()) {
          Path stat = at.resolve("memory.stat");
          long cache =
              number(stat, total + "active_file ").orElse(0)
                  + number(stat, total + "inactive_file ").orElse(0);
          long used = Math.max(0, number(at.resolve(usage), "").orElse(0) - cache);
          free = Math.min(free, Math.max(0, most.getAsLong() - used));
        }
      }
      return free;
    }
  }

  private HostMemory() {}

  /** The least of what the machine and each of the process's control groups have left. */
  public static long free() {
    return free(Path.of("/"));
  }

  /** The same, but if that is less than is wanted, with what the heap can spare as well. */
  public static long freeFor(long wanted) {
    long free = free();
    if (free >= wanted) {
      return free;
    }
    System.gc();
    return free() + Runtime.getRuntime().freeMemory();
  }

  static long free(Path root) {
    OptionalLong kibibytes = number(root.resolve("proc/meminfo"), "MemAvailable:");
    long free = kibibytes.isPresent() ? 1024 * kibibytes.getAsLong() : UNKNOWN;
    for (String line : lines(root.resolve("proc/self/cgroup"))) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && (fields[1].isEmpty() || fields[1].contains("memory"))) {
        Controller controller = fields[1].isEmpty() ? Controller.V2 : Controller.V1;
        free = Math.min(free, controller.free(root, fields[2]));
      }
    }
    return free;
  }

  /** The number after {@code start} on a line, unless a word such as {@code max} stands there. */
  private static OptionalLong number(Path file, String start) {
    return lines(file).stream()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()).replace("kB", "").strip())
        .filter(text -> text.matches("[0-9]{1,18}"))
        .mapToLong(Long::parseLong)
        .findFirst();
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException _) {
      return List.of();
    }
  }
}
