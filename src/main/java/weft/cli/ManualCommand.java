package weft.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import weft.api.Weft;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.catalog.Methods;

/** Writes the man page in roff, from the same descriptions as {@code --help}. */
@Command(name = "manual", hidden = true, description = "Prints the man page.")
final class ManualCommand extends Verb {
  @Override
  public void run() {
    CommandLine weft = Main.withVerbs();
    print(".TH WEFT 1 \"\" \"Weft %s\"", Weft.version());
    print(".SH NAME%nweft \\- embed document networks");
    print(".SH SYNOPSIS%n.B weft%n.I VERB%n[\\fIOPTIONS\\fR]");
    print(".SH DESCRIPTION");
    describe(weft.getCommandSpec().usageMessage().description());
    describe("Results go to standard output, and progress and notes to standard error.");
    print(".SH VERBS");
    weft.getSubcommands().values().forEach(this::verb);
    print(".SH METHODS");
    describe("A method's settings are options of each verb that takes --method.");
    Methods.ALL.forEach(this::method);
    print(".SH ENVIRONMENT");
    item("WEFT_JAVA_OPTS", "More options for the JVM, split at spaces.");
    item("WEFT_DATASET_MIRROR", "Where --dataset downloads from, in place of the origin.");
    print(".SH EXIT STATUS");
    describe("0 on success, 1 on a failure, and 2 for a wrong command line.");
    print(".SH SEE ALSO");
    describe("The manual in share/doc/weft, which starts at README.md.");
  }

  private void verb(CommandLine line) {
    CommandSpec verb = line.getCommandSpec();
    if (verb.usageMessage().hidden()) {
      return;
    }
    print(".SS \"%s\"", escaped(line.getHelp().synopsis(0).strip()));
    describe(verb.usageMessage().description());
    verb.args().stream().filter(one -> !one.hidden() && !one.inherited()).forEach(this::argument);
    line.getSubcommands().values().forEach(this::verb);
  }

  private void argument(ArgSpec argument) {
    boolean isFlag = argument.arity().max() == 0;
    String name =
        argument instanceof OptionSpec option
            ? option.longestName() + (isFlag ? "" : " " + option.paramLabel())
            : argument.paramLabel();
    String text = String.join(" ", argument.description());
    boolean hasDefault = !isFlag && !argument.isMultiValue() && argument.initialValue() != null;
    // The machine that builds the page is not the one that will read it.
    boolean isShown = hasDefault && !name.startsWith("--threads");
    item(name, isShown ? text + " Default: " + argument.initialValue() : text);
  }

  private void method(Recipe recipe) {
    print(".SS %s", escaped(recipe.name()));
    describe(recipe.summary() + ". It needs " + recipe.needs().description + ".");
    for (Setting<?> setting : recipe.settings()) {
      item("--" + setting.name() + " " + Setting.plain(setting.fallback()), setting.description());
    }
  }

  private void item(String name, String text) {
    print(".TP%n\\fB%s\\fR", escaped(name));
    describe(text);
  }

  private void describe(String... lines) {
    print("\\&%s", escaped(String.join(" ", lines)));
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-");
  }
}
