package weft.compute.device;

import java.util.Locale;
import java.util.OptionalInt;
import weft.core.WeftException;

/** What the user asks for: {@code auto}, {@code cpu}, {@code cuda} or {@code cuda:N}. */
public record DeviceChoice(Kind kind, OptionalInt card) {
  public enum Kind {
    AUTO,
    CPU,
    CUDA
  }

  public static DeviceChoice parse(String text) {
    String name = text.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "auto" -> new DeviceChoice(Kind.AUTO, OptionalInt.empty());
      case "cpu" -> new DeviceChoice(Kind.CPU, OptionalInt.empty());
      case "cuda" -> new DeviceChoice(Kind.CUDA, OptionalInt.empty());
      default -> {
        WeftException.require(
            name.matches("cuda:[0-9]{1,4}"),
            "--device must be auto, cpu, cuda or cuda:N, not '%s'",
            text);
        yield new DeviceChoice(
            Kind.CUDA, OptionalInt.of(Integer.parseInt(name.substring("cuda:".length()))));
      }
    };
  }
}
