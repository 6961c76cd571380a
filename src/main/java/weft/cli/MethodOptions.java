package weft.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.api.Training;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.catalog.Methods;

/** The option that picks a method. Those for its settings come from the recipes. */
final class MethodOptions {
  @Option(
      names = "--method",
      paramLabel = "NAME",
      description =
          "'weft methods' lists them, and 'weft methods NAME' one's settings, such as --dim.")
  String name = Methods.ALL.getFirst().name();

  @Option(
      names = "--neighbours",
      paramLabel = "N",
      description =
          "Without --edges, link each node to the N most like it: "
              + Training.USUAL_NEIGHBOURS
              + " unless given; 0 links none.")
  @Nullable Integer neighbours;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /** Gives a command one option for each setting that any method has. */
  static final class EverySetting implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      for (Recipe recipe : Methods.ALL) {
        for (Setting<?> setting : recipe.settings()) {
          String option = "--" + setting.name();
          if (command.findOption(option) == null) {
            command.addOption(
                OptionSpec.builder(option)
                    .type(String.class)
                    .paramLabel("VALUE")
                    .hidden(true)
                    .build());
          }
        }
      }
      return command;
    }
  }

  Training training(long seed) {
    Training training = Training.of(name).withSeed(seed);
    for (OptionSpec option : command.options()) {
      if (option.hidden() && option.getValue() instanceof String text) {
        training = training.with(option.longestName().substring("--".length()), text);
      }
    }
    return neighbours == null ? training : training.withNeighbours(neighbours);
  }

  /** Refuses these options where nothing is trained. */
  void requireNone(String because) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      String given = option.longestName();
      if (option.hidden() || given.equals("--method") || given.equals("--neighbours")) {
        throw new ParameterException(command.commandLine(), given + " has no use " + because);
      }
    }
  }
}
