package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Model;
import weft.api.Weft;
import weft.method.Topics;
import weft.query.Explanation;
import weft.query.Question;
import weft.query.Rendering;

@Command(
    name = "explain",
    description = "Shows a model's topics, a node's keywords or contexts, or the words of a pair.")
final class ExplainCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(index = "0", paramLabel = "MODEL", description = "A folder that train wrote.")
  Path modelFolder;

  @Parameters(
      index = "1..2",
      arity = "0..2",
      paramLabel = "ID",
      showDefaultValue = Visibility.NEVER,
      description = "None for the topics, one for a node, or two for a pair.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--words", paramLabel = "N", description = "The most words in a list.")
  int words = 10;

  @Option(
      names = "--topics",
      paramLabel = "N",
      description = "Topics to fit now; 0 takes the model's own, or else " + Topics.USUAL + ".")
  int topics;

  @Option(names = "--json", description = "Print one line of JSON.")
  boolean json;

  @Mixin DeviceOptions device;

  @Override
  public void run() {
    Question question = new Question(ids, words, topics);
    Model model = Model.open(modelFolder);
    try (Weft weft = device.open(err())) {
      Explanation answer = weft.explain(model, question);
      (json ? List.of(Rendering.json(answer)) : Rendering.text(answer))
          .forEach(line -> print("%s", line));
      if (answer instanceof Explanation.Keywords keywords && keywords.network() == null) {
        err()
            .println(
                "no network keywords: this model's vectors come from the text alone; these methods have them: "
                    + Question.methodsWithNetworkKeywords());
      }
    }
  }
}
