package weft.query;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import weft.compute.Nearest;
import weft.core.WeftException;
import weft.method.AmongWords;
import weft.method.Job;
import weft.method.Method;
import weft.method.PairWords;
import weft.method.Topics;
import weft.method.cahne.Cahne;
import weft.method.catalog.Methods;

/**
 * What {@code weft explain} asks of a model.
 *
 * @param ids none for the model's topics, one for a node, or two for a pair
 * @param words the most in any list
 * @param topics how many to fit; 0 takes the model's own, or a usual number
 */
public record Question(List<String> ids, int words, int topics) {
  public Question {
    WeftException.requireRange("--words", words, 1, Nearest.MOST);
    WeftException.requireRange("--topics", topics, 0, Topics.MOST);
    WeftException.require(ids.size() <= 2, "explain takes at most two ids");
    WeftException.require(
        topics == 0 || ids.isEmpty(), "--topics is for the whole model; give no id with it");
  }

  /** Refuses a method that has no answer, and names those that have one. */
  public void requireAnswerFrom(String methodName, Method method) {
    WeftException.require(
        answers(method),
        "%s cannot explain %s; these methods can: %s",
        methodName,
        List.of("topics", "a node", "a pair").get(ids.size()),
        methods(this::answers));
  }

  /** Whether a method's models need their words as people spell them. */
  public static boolean showsWords(Method method) {
    return method instanceof AmongWords || method instanceof PairWords;
  }

  public static String methodsWithNetworkKeywords() {
    return methods(method -> method instanceof AmongWords among && among.hasNetworkKeywords());
  }

  public Explanation answer(Subject subject, Job job) {
    int[] nodes = ids.stream().mapToInt(subject::node).toArray();
    if (nodes.length == 1 && subject.method() instanceof Cahne cahne) {
      return ContextQuery.of(subject, cahne, nodes[0]);
    }
    subject.requireText();
    if (nodes.length == 2 && subject.method() instanceof PairWords own) {
      return PairQuery.of(subject, own, nodes[0], nodes[1], words, job);
    }
    WordQuery query = new WordQuery(subject, (AmongWords) subject.method(), job);
    return switch (nodes.length) {
      case 0 -> TopicQuery.of(query, subject, topics, words, job);
      case 1 -> query.keywords(nodes[0], words);
      default ->
          PairQuery.of(
              subject,
              (_, node, other, _) -> query.contributions(node, other),
              nodes[0],
              nodes[1],
              words,
              job);
    };
  }

  private boolean answers(Method method) {
    return method instanceof AmongWords
        || (ids.size() == 1 && method instanceof Cahne)
        || (ids.size() == 2 && method instanceof PairWords);
  }

  private static String methods(Predicate<Method> which) {
    return Methods.names(recipe -> which.test(recipe.method(Map.of())));
  }
}
