package weft.cli;

import picocli.CommandLine.Option;

/** The options of a job that draws random numbers. */
final class RunOptions extends DeviceOptions {
  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same result.")
  long seed = 1;
}
