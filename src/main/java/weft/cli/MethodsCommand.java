package weft.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.catalog.Methods;

@Command(name = "methods", description = "Lists the methods, or one method's settings.")
final class MethodsCommand extends Verb {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "A method.")
  @Nullable String name;

  @Override
  public void run() {
    if (name != null) {
      describe(Methods.named(name));
      return;
    }
    for (Recipe recipe : Methods.ALL) {
      describe(recipe);
      print("");
    }
    print("The default is %s.", Methods.ALL.getFirst().name());
  }

  private void describe(Recipe recipe) {
    print("%s: %s", recipe.name(), recipe.summary());
    print("  needs   %s", recipe.needs().description);
    print(
        "  offers  node vectors%s",
        recipe.isInductive() ? ", and new documents through weft embed" : "");
    for (Setting<?> setting : recipe.settings()) {
      print(
          "  %-24s %s",
          "--" + setting.name() + " " + Setting.plain(setting.fallback()), setting.description());
    }
  }
}
