package weft.cli;

import picocli.CommandLine.Command;

@Command(
    name = "evaluate",
    description = "Measures how good a method's vectors are.",
    subcommands = {
      LinksCommand.class,
      ReconstructionCommand.class,
      LabelsCommand.class,
      ClustersCommand.class
    })
final class EvaluateCommand {}
