package weft.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;
import weft.api.Weft;
import weft.core.OutOfMemory;
import weft.core.WeftException;

/** Starts a verb, and turns any failure that the user can act on into one line. */
@Command(
    name = "weft",
    description = "Embeds document networks: graphs whose nodes carry text.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = false,
    usageHelpWidth = 100,
    versionProvider = Main.Version.class)
public final class Main {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  private static final List<Class<?>> VERBS =
      List.of(
          ReportCommand.class,
          InspectCommand.class,
          TrainCommand.class,
          EmbedCommand.class,
          ExplainCommand.class,
          ClassifyCommand.class,
          CommunitiesCommand.class,
          NearestCommand.class,
          SuggestCommand.class,
          ScoreCommand.class,
          EvaluateCommand.class,
          CompareCommand.class,
          RunCommand.class,
          SplitCommand.class,
          ExportCommand.class,
          MethodsCommand.class,
          DatasetsCommand.class,
          GenerateCommand.class,
          DemoCommand.class,
          DevicesCommand.class,
          BenchCommand.class,
          ManualCommand.class,
          CompletionCommand.class,
          RehearseCommand.class);

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"weft " + Weft.version()};
    }
  }

  private Main() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    // Maps are drawn off screen; a DISPLAY that does not answer must not stop that.
    System.setProperty("java.awt.headless", "true");
    // Asking for the module with --add-modules would print a warning before every command. The
    // jar's manifest exports this package.
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    }
    System.exit(
        run(
            arguments,
            new FileOutputStream(FileDescriptor.out),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8)));
  }

  static int run(String[] arguments, OutputStream bytes, PrintWriter err) {
    StandardOutput out = new StandardOutput(bytes);
    return out.conclude(
        run(arguments, new PrintWriter(out, true, StandardCharsets.UTF_8), err), err);
  }

  /** Returns the exit status: 0, 1 for a failure, or 2 for a wrong command line. */
  static int run(String[] arguments, PrintWriter out, PrintWriter err) {
    CommandLine line =
        withVerbs(arguments)
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(
                (e, _) -> {
                  String verb = e.getCommandLine().getCommandSpec().qualifiedName();
                  err.println("weft: " + e.getMessage() + "; see " + verb + " --help");
                  return 2;
                })
            .setExecutionExceptionHandler(
                (e, _, _) -> {
                  if (!(e instanceof WeftException)) {
                    throw e;
                  }
                  err.println("weft: " + e.getMessage());
                  return 1;
                });
    try {
      return line.execute(arguments);
    } catch (OutOfMemoryError e) {
      err.println("weft: " + new OutOfMemory(e).getMessage());
      return 1;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Describing every verb would slow each start, so one that is named is described alone. */
  static CommandLine withVerbs(String... arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];
    List<Class<?>> named =
        VERBS.stream()
            .filter(verb -> verb.getAnnotation(Command.class).name().equals(first))
            .toList();
    CommandLine line = new CommandLine(new Main());
    (named.isEmpty() ? VERBS : named).forEach(verb -> line.addSubcommand(new CommandLine(verb)));
    return line;
  }
}
