package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The documents of one file, in one of its forms. */
interface Documents {
  /** The usual names of the id column, the likeliest first. */
  List<String> ID_NAMES =
      List.of(
          "id",
          "nodeid",
          "docid",
          "documentid",
          "paperid",
          "articleid",
          "pageid",
          "pmid",
          "node",
          "doc",
          "paper",
          "key",
          "doi",
          "url",
          "name");

  /** The usual names of text columns, in the order in which they are joined. */
  List<String> TEXT_NAMES =
      List.of(
          "title",
          "headline",
          "subject",
          "abstract",
          "summary",
          "description",
          "text",
          "body",
          "content",
          "contents",
          "document");

  String TOO_LONG = "the text is longer than " + Lines.LONGEST_LINE + " characters";

  /** A document that starts on {@code line}. */
  record Document(int line, String id, String text) {}

  /** The next document, or null after the last. */
  @Nullable Document next();

  /** Says how the file was read, once it is. */
  void report(List<String> notes);
}
