package weft.cli;

import picocli.CommandLine.Command;

@Command(
    name = "bench",
    description = "Times Weft on this machine.",
    subcommands = KernelsCommand.class)
final class BenchCommand {}
