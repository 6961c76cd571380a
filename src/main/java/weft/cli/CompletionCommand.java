package weft.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Prints the completion script for bash and zsh: source <(weft completion)")
final class CompletionCommand extends Verb {
  @Override
  public void run() {
    print("%s", AutoComplete.bash("weft", Main.withVerbs()));
  }
}
