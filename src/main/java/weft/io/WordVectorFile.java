package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import weft.core.Table;
import weft.network.Content;
import weft.network.Network;

/** Reads a file of word vectors in one pass, and keeps only the vectors of a corpus's words. */
public final class WordVectorFile {
  /** The file's name among the hashes of the inputs. */
  public static final String ROLE = "wordVectors";

  private static final String FORMS =
      "; --word-vectors reads Parquet, .npy with a list of words, word2vec text or binary,"
          + " fastText .vec and GloVe text";

  private WordVectorFile() {}

  /**
   * The network with a vector for each word of its corpus: zeros where the file has none.
   *
   * @param widthCheck may refuse the vectors' length, before they are read
   */
  public static LoadedNetwork addTo(
      LoadedNetwork loaded,
      Path path,
      Charset charset,
      TextRules.Language language,
      IntConsumer widthCheck) {
    Network network = loaded.network();
    List<String> notes = new ArrayList<>(loaded.notes());
    Map<String, String> sha256 = new TreeMap<>(loaded.sha256());
    try (VectorRecords records =
        VectorForms.explained(FORMS, () -> VectorForms.open(path, charset, TextVectors::new))) {
      widthCheck.accept(records.width());
      WordMatch match = new WordMatch(network.corpus(), language, records);
      Table vectors = VectorForms.explained(FORMS, () -> match.read(path, notes));
      sha256.put(ROLE, records.sha256());
      Content content = new Content(network.corpus(), network.content().features(), vectors);
      return new LoadedNetwork(
          new Network(network.ids(), network.graph(), content),
          loaded.documents(),
          List.copyOf(notes),
          sha256,
          loaded.coverage());
    }
  }
}
