package weft.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import weft.compute.Backend;
import weft.compute.cuda.CudaBackend;
import weft.compute.cuda.Driver;
import weft.compute.cuda.Driver.Card;
import weft.core.WeftException;

/** The card for tests that are tagged {@code cuda}. */
public final class Cards {
  private Cards() {}

  /** Without a working card the test is skipped, or fails under {@code -Dweft.requireCuda=true}. */
  public static Card first() {
    try {
      Card card = Driver.cards().getFirst();
      // No start-up check here: wrong answers must fail the tests, not skip them.
      open(card).close();
      return card;
    } catch (WeftException e) {
      if (Boolean.getBoolean("weft.requireCuda")) {
        throw e;
      }
      return abort(e.getMessage());
    }
  }

  public static Backend open(Card card) {
    return new CudaBackend(card, CudaBackend.Tuning.of(card));
  }
}
