package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One text per line. Its id is its line number from 0, and a blank line takes a number too. */
record LineDocuments(Lines lines) implements Documents {
  @Override
  public @Nullable Document next() {
    String text = lines.next();
    return text == null
        ? null
        : new Document(lines.number(), Integer.toString(lines.number() - 1), text);
  }

  @Override
  public void report(List<String> notes) {
    notes.add(lines.path() + ": one text per line; the ids are line numbers from 0");
  }
}
