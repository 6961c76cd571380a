package weft.io;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;
import weft.core.Workers;
import weft.io.Documents.Document;
import weft.network.Corpus;

/** Reads documents into a corpus. The {@code i}-th distinct id becomes node {@code i}. */
final class DocumentReader {
  private final Origin lines;
  private final Documents documents;
  private final NodeIds ids;
  private final Consumer<String> onText;
  private final IntList lineOfNode = new IntList();

  /** Enough to tell a repeated document from a conflicting one without keeping the texts. */
  private final IntList hashOfNode = new IntList();

  private final Tally repeats = new Tally();

  DocumentReader(Origin lines, Documents documents, NodeIds ids, Consumer<String> onText) {
    this.onText = onText;
    this.lines = lines;
    this.documents = documents;
    this.ids = ids;
  }

  /** Keeps the words of {@code vocabulary}, or if that is null, those that {@code rules} choose. */
  Corpus read(
      TextRules rules, @Nullable List<String> vocabulary, Workers workers, List<String> notes) {
    CorpusBuilder builder = new CorpusBuilder(rules, workers);
    builder.addAll(this::nextText);
    if (ids.size() == 0) {
      throw lines.holdsNo("documents");
    }
    long tokens = builder.tokens();
    Corpus corpus = vocabulary == null ? builder.build() : builder.build(vocabulary);
    if (!corpus.hasText()) {
      throw new WeftException(
          lines.where(lineOfNode.get(0))
              + ": the vocabulary is empty: the texts hold no words, or only stop words"
              + " (see --language and --docs-columns)");
    }
    documents.report(notes);
    repeats.report(notes, lines, "skipped", "repeated document");
    String coverage =
        vocabulary == null
            ? "the vocabulary keeps "
                + corpus.words().size()
                + " of "
                + Messages.count(builder.distinctWords(), "word")
            : "the model knows "
                + corpus.tokens().length
                + " of their "
                + Messages.count(tokens, "word");
    notes.add(
        lines.path() + ": " + Messages.count(corpus.documents(), "document") + "; " + coverage);
    Tally empty = new Tally();
    for (int node = 0; node < corpus.documents(); node++) {
      if (corpus.length(node) == 0) {
        empty.add(lineOfNode.get(node));
      }
    }
    empty.report(notes, lines, "found no word of the vocabulary in", "document");
    return corpus;
  }

  private @Nullable String nextText() {
    while (documents.next() instanceof Document(int line, String id, String text)) {
      int node = ids.node(id, lines, line, text);
      if (node == lineOfNode.size()) {
        lineOfNode.add(line);
        hashOfNode.add(text.hashCode());
        onText.accept(text);
        return text;
      }
      if (hashOfNode.get(node) != text.hashCode()) {
        throw lines.error(
            line,
            "the id "
                + Messages.quote(id)
                + " has another text at "
                + lines.where(lineOfNode.get(node)));
      }
      repeats.add(line);
    }
    return null;
  }
}
