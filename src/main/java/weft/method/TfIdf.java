package weft.method;

import java.util.function.Function;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Workers;
import weft.network.Corpus;

/**
 * Documents as rows of (1 + ln count) × idf at unit length.
 *
 * @param idf 1 + ln((1 + texts) / (1 + texts that hold the word)), never zero
 */
public record TfIdf(Csr rows, float[] idf) {
  public static TfIdf of(Corpus corpus, Workers workers) {
    return of(corpus, workers, TfIdf::idf);
  }

  static TfIdf of(Corpus corpus, Workers workers, Function<Csr, float[]> idfOfCounts) {
    Csr rows =
        CsrBuilder.build(
            corpus.documents(),
            corpus.words().size(),
            workers,
            () ->
                (document, entries) -> {
                  int end = corpus.offsets()[document + 1];
                  for (int token = corpus.offsets()[document]; token < end; token++) {
                    entries.add(corpus.tokens()[token], 1);
                  }
                });
    float[] idf = idfOfCounts.apply(rows);
    workers.forItems(rows.rows(), 1024, (row, _) -> weigh(rows, row, idf));
    return new TfIdf(rows, idf);
  }

  static float[] idf(Csr counts) {
    int[] holders = new int[counts.columns()];
    for (int word : counts.indices()) {
      holders[word]++;
    }
    int texts = counts.filledRows();
    float[] idf = new float[holders.length];
    for (int word = 0; word < idf.length; word++) {
      idf[word] = (float) (1 + StrictMath.log((1.0 + texts) / (1.0 + holders[word])));
    }
    return idf;
  }

  private static void weigh(Csr counts, int row, float[] idf) {
    float[] values = counts.values();
    double squares = 0;
    for (int entry = counts.start(row); entry < counts.end(row); entry++) {
      float frequency = values[entry] == 1 ? 1 : (float) (1 + StrictMath.log(values[entry]));
      values[entry] = frequency * idf[counts.indices()[entry]];
      squares += values[entry] * values[entry];
    }
    float scale = (float) (1 / Math.sqrt(squares));
    for (int entry = counts.start(row); entry < counts.end(row); entry++) {
      values[entry] *= scale;
    }
  }
}
