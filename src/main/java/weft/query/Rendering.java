package weft.query;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import weft.io.Messages;
import weft.query.Explanation.Context;
import weft.query.Explanation.Keyword;
import weft.query.Explanation.Side;
import weft.query.Explanation.Term;
import weft.query.Explanation.Tie;
import weft.query.Explanation.Topic;

/** Explanations as output. Words and ids come from documents, so none may steer a terminal. */
public final class Rendering {
  private final List<String> lines = new ArrayList<>();

  private Rendering() {}

  /** One line. */
  public static String json(Explanation explanation) {
    try {
      return Messages.escaped(
          JSON.std
              .with(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
              .asString(explanation));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> text(Explanation explanation) {
    Rendering page = new Rendering();
    switch (explanation) {
      case Explanation.Keywords keywords -> page.add(keywords);
      case Explanation.TopicList list -> page.add(list);
      case Explanation.Pair pair -> page.add(pair);
      case Explanation.Node node -> page.add(node);
    }
    return page.lines;
  }

  private void add(Explanation.Keywords keywords) {
    line("Content keywords of %s (+ not in its text)", keywords.id());
    add(keywords.content());
    if (keywords.network() != null) {
      line("Network keywords of %s", keywords.id());
      add(keywords.network());
    }
  }

  private void add(List<Keyword> keywords) {
    for (Keyword keyword : keywords) {
      line("  %.3f %s %s", keyword.score(), keyword.inText() ? " " : "+", keyword.word());
    }
    sayIfEmpty(keywords);
  }

  private void add(Explanation.TopicList list) {
    line("Topics, with their shares of the documents");
    for (Topic topic : list.topics()) {
      List<String> words = topic.words().stream().map(Term::word).toList();
      line("  %5.1f%%  %s", 100 * topic.share(), String.join(", ", words));
    }
    sayIfEmpty(list.topics());
  }

  private void add(Explanation.Pair pair) {
    for (int i = 0; i < 2; i++) {
      Side side = pair.documents().get(i);
      line(
          "Words of %s that tie it to %s (= in both)", side.id(), pair.documents().get(1 - i).id());
      for (Tie tie : side.words()) {
        line("  %.3f %s %s", tie.weight(), tie.inBoth() ? "=" : " ", tie.word());
      }
      sayIfEmpty(side.words());
    }
  }

  private void add(Explanation.Node node) {
    line(
        "Importance of %s: %.4g, rank %d of %d",
        node.id(), node.importance(), node.rank(), node.nodes());
    List<Context> contexts = node.contexts();
    if (contexts == null) {
      return;
    }
    boolean attends = contexts.stream().anyMatch(context -> context.attention() != null);
    line("  weight%s  importance  context node", attends ? "  attention" : "");
    for (Context context : contexts) {
      String attention = attends ? String.format(Locale.ROOT, "%11.4f", context.attention()) : "";
      line("%8.4f%s%12.4g  %s", context.weight(), attention, context.importance(), context.id());
    }
    sayIfEmpty(contexts);
  }

  private void sayIfEmpty(List<?> items) {
    if (items.isEmpty()) {
      line("  (none)");
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... values) {
    lines.add(Messages.escaped(String.format(Locale.ROOT, format, values)));
  }
}
