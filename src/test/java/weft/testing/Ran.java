package weft.testing;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A finished program: its exit status, and its lines on stdout and stderr. */
public record Ran(int status, List<String> out, List<String> err) {
  /**
   * Runs a class in a fresh JVM with this one's options. Its output passes through {@code folder}.
   */
  public static Ran inChildJvm(
      Path folder, Map<String, String> environment, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    return inChildJvm(folder, new ProcessBuilder(), environment, main.getName(), arguments);
  }

  /** The same for a source file, with {@code folder} as the current one. */
  public static Ran inChildJvm(Path folder, String source)
      throws IOException, InterruptedException {
    return inChildJvm(folder, new ProcessBuilder().directory(folder.toFile()), Map.of(), source);
  }

  private static Ran inChildJvm(
      Path folder,
      ProcessBuilder builder,
      Map<String, String> environment,
      String main,
      String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main));
    command.addAll(List.of(arguments));
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    builder.command(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process child = builder.start();
    try {
      int status = child.waitFor();
      List<String> messages =
          Files.readAllLines(err).stream()
              .filter(line -> !line.startsWith("WARNING: Using incubator"))
              .toList();
      return new Ran(status, Files.readAllLines(out), messages);
    } finally {
      child.destroy();
    }
  }
}
