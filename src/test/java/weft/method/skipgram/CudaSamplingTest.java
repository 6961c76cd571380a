package weft.method.skipgram;

import org.junit.jupiter.api.Tag;
import weft.compute.Backend;
import weft.testing.Cards;

@Tag("cuda")
class CudaSamplingTest extends SamplingContract {
  @Override
  Backend open() {
    return Cards.open(Cards.first());
  }
}
