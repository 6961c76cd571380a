package weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.evaluate.Scores.Curve;
import weft.network.Generator;

class WeftTest {
  private static final Generator NETWORK =
      new Generator(new Generator.Settings(100, 400, 20, 80, 3, 1));
  private static final Training CAHNE = Training.of("cahne-a").with("dim", 8);

  @TempDir Path folder;

  @Test
  void aSavedModelOpensAsItWasTrained() {
    try (Weft weft = Weft.open("cpu", 2, Listener.SILENT)) {
      Model trained = weft.train(weft.load(NETWORK), CAHNE.with("steps", 40).withSeed(7));
      trained.save(folder.resolve("model"));
      Model opened = Model.open(folder.resolve("model"));
      assertThat(opened.ids()).isEqualTo(trained.ids());
      assertThat(opened.table().toArray()).isEqualTo(trained.table().toArray());
      assertThat(opened.settings()).isEqualTo(trained.settings()).containsEntry("steps", "40");
      assertThat(opened.seed()).isEqualTo(7);
      assertThat(opened.lossCurves()).hasSize(2);
      for (Curve curve : opened.lossCurves()) {
        assertThat(curve.x()).startsWith(1, 2, 3).endsWith(38, 40);
        assertThat(curve.y()[curve.y().length - 1]).isLessThan(curve.y()[0]);
      }
    }
  }

  @Test
  void aModelThatIsReplacedAfterOpeningIsNotMixedUp() {
    try (Weft weft = Weft.open("cpu", 1, Listener.SILENT)) {
      Dataset data = weft.load(NETWORK);
      weft.train(data, Training.of("lsa").with("dim", 4)).save(folder.resolve("model"));
      Model opened = Model.open(folder.resolve("model"));
      weft.train(data, Training.of("tadw").with("dim", 4)).save(folder.resolve("model"));
      assertThatThrownBy(opened::table).hasMessageContaining("was replaced");
    }
  }

  @ParameterizedTest
  @CsvSource({"cahne-a, steps, 1000000", "deepwalk, walks, 1000", "tene, rounds, 10000"})
  void anotherThreadCanCancel(String method, String setting, int value)
      throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch cancelled = new CountDownLatch(1);
    List<String> heard = new ArrayList<>();
    Listener listener =
        new Listener() {
          @Override
          public void round(String name) {
            stage(name);
          }

          @Override
          public void stage(String name) {
            heard.add(name);
            started.countDown();
            try {
              cancelled.await();
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          }
        };
    try (Weft weft = Weft.open("cpu", 2, listener)) {
      Dataset data = weft.load(NETWORK);
      Training endless = Training.of(method).with(setting, value);
      var training = CompletableFuture.supplyAsync(() -> weft.train(data, endless));
      started.await();
      weft.cancel();
      cancelled.countDown();
      assertThatThrownBy(training::join).hasRootCauseInstanceOf(CancellationException.class);
      assertThat(heard).hasSize(1);
      assertThatThrownBy(() -> weft.load(NETWORK)).isInstanceOf(CancellationException.class);
    }
  }

  @Test
  void refusesWhatTheCommandLineRefuses() {
    assertThatThrownBy(() -> CAHNE.with("dim", 0)).hasMessageContaining("dim must");
    Weft weft = Weft.open("cpu", 1, Listener.SILENT);
    assertThatThrownBy(() -> weft.load(new Input())).hasMessageContaining("no input");
    weft.close();
    assertThatThrownBy(() -> weft.load(NETWORK)).isInstanceOf(IllegalStateException.class);
  }
}
