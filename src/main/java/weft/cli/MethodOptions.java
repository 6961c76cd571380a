package weft.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Settings;
import weft.method.catalog.Methods;

/** The option that picks a method. Those for its settings come from the recipes. */
final class MethodOptions {
  @Option(
      names = "--method",
      paramLabel = "NAME",
      description =
          "'weft methods' lists them, and 'weft methods NAME' one's settings, such as --dim.")
  String name = Methods.ALL.getFirst().name();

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

  Recipe recipe() {
    return Methods.named(name);
  }

  Settings settings(CommandSpec command) {
    Map<String, String> given = new LinkedHashMap<>();
    for (OptionSpec option : command.options()) {
      if (option.hidden() && option.getValue() instanceof String text) {
        given.put(option.longestName().substring("--".length()), text);
      }
    }
    return recipe().settings(given);
  }
}
