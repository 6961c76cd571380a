package weft.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.core.WeftException;
import weft.method.Method;
import weft.method.Trainer;
import weft.method.cahne.Cahne;

/** The options that pick a method and its settings. */
final class MethodOptions {
  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "cahne, cahne-a or cahne-structure.")
  String name = Cahne.Variant.ATTENTION.methodName;

  @Option(names = "--dim", paramLabel = "N", description = "The length of a vector, up to 1,024.")
  int dim = Cahne.DEFAULT_DIM;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Steps over all edges; 0 stops by itself on held-out edges.")
  int steps = Trainer.AUTOMATIC;

  @Option(
      names = "--start",
      paramLabel = "NAME",
      description = "fitted to the graph, or random as in the paper.")
  Cahne.Start start = Cahne.Start.FITTED;

  @Option(
      names = "--learning-rate",
      paramLabel = "X",
      description = "Adam's; by default the one that suits the start.")
  @Nullable Double learningRate;

  @Option(names = "--negatives", paramLabel = "N", description = "Negative samples per edge.")
  int negatives = Cahne.DEFAULT_NEGATIVES;

  @Option(names = "--window", paramLabel = "N", description = "The convolution's width in words.")
  int window = Cahne.DEFAULT_WINDOW;

  @Option(names = "--hops", paramLabel = "N", description = "How far context nodes may lie.")
  int hops = Cahne.Context.DEFAULT.hops();

  @Option(names = "--contexts", paramLabel = "N", description = "Context nodes per node.")
  int contexts = Cahne.Context.DEFAULT.length();

  @Option(
      names = "--decay",
      paramLabel = "X",
      description = "A context node's weight over the previous one's.")
  double decay = Cahne.Context.DEFAULT.decay();

  Method method() {
    List<Cahne.Variant> variants = List.of(Cahne.Variant.values());
    List<String> names = variants.stream().map(variant -> variant.methodName).toList();
    WeftException.require(
        names.contains(name),
        "there is no method '%s'; choose from %s",
        name,
        String.join(", ", names));
    return new Cahne(
        variants.get(names.indexOf(name)),
        dim,
        new Cahne.Context(hops, contexts, decay),
        window,
        negatives,
        start,
        learningRate == null ? start.learningRate : learningRate,
        steps);
  }
}
