package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import weft.core.Workers;
import weft.network.Corpus;

/** Turns texts without ids into a model's words. */
public final class QueryTexts {
  private QueryTexts() {}

  public static Corpus of(List<String> texts, NewcomerReader.Known model, Workers workers) {
    Iterator<String> rest = texts.iterator();
    return tokenise(() -> rest.hasNext() ? rest.next() : null, model, workers);
  }

  /** Each line is a text, whatever it holds. */
  public static Corpus read(
      Path path, Charset charset, NewcomerReader.Known model, Workers workers) {
    try (Lines lines = new Lines(path, charset)) {
      Corpus texts = tokenise(lines::next, model, workers);
      if (texts.documents() == 0) {
        throw lines.holdsNo("texts");
      }
      return texts;
    }
  }

  private static Corpus tokenise(
      CorpusBuilder.Texts texts, NewcomerReader.Known model, Workers workers) {
    CorpusBuilder builder =
        new CorpusBuilder(new TextRules(model.language(), 1, Integer.MAX_VALUE), workers);
    builder.addAll(texts);
    return builder.build(model.vocabulary());
  }
}
