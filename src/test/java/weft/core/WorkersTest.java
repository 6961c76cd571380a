package weft.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void manyShortRoundsRunEachTaskOnceOnAWorkerOfItsOwn(int threads) {
    AtomicIntegerArray busy = new AtomicIntegerArray(threads);
    try (Workers workers = new Workers(threads)) {
      for (int round = 0; round < 3000; round++) {
        // Plain memory: a finished round must also have published its writes.
        int[] runs = new int[round % 23];
        workers.forEach(
            runs.length,
            (task, worker) -> {
              assertThat(busy.getAndSet(worker, 1)).isZero();
              runs[task]++;
              busy.set(worker, 0);
            });
        assertThat(Arrays.stream(runs).filter(count -> count != 1).count()).isZero();
      }
    }
  }

  @Test
  void tasksRunAtTheSameTime() {
    Phaser together = new Phaser(4);
    try (Workers workers = new Workers(4)) {
      workers.forEach(4, (_, _) -> together.arriveAndAwaitAdvance());
    }
    assertThat(together.getPhase()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"0, 5", "1, 5", "10, 5", "11, 5", "2147483647, 1000000000"})
  void rangesTileTheItems(int items, int grain) {
    Map<Integer, Integer> ranges = Collections.synchronizedMap(new TreeMap<>());
    try (Workers workers = new Workers(3)) {
      workers.forRanges(items, grain, (from, to, _) -> ranges.put(from, to));
    }
    int covered = 0;
    for (Map.Entry<Integer, Integer> range : ranges.entrySet()) {
      assertThat(range.getKey()).isEqualTo(covered);
      assertThat(range.getValue() - covered).isBetween(1, grain);
      covered = range.getValue();
    }
    assertThat(covered).isEqualTo(items);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aFailureSurfacesOnceNoTaskRunsAndSparesTheNextRound(int threads) {
    try (Workers workers = new Workers(threads)) {
      for (int failing = 0; failing < 40; failing++) {
        int culprit = failing;
        AtomicInteger running = new AtomicInteger();
        Workers.Task task =
            (number, _) -> {
              if (number == culprit) {
                if (number % 2 == 0) {
                  throw new OutOfMemoryError("task " + number);
                }
                throw new WeftException("task " + number);
              }
              running.incrementAndGet();
              int[] _ = Seed.of(number).permutation(2000);
              running.decrementAndGet();
            };
        assertThatThrownBy(() -> workers.forEach(40, task)).hasMessage("task " + culprit);
        assertThat(running).hasValue(0);
      }
    }
  }
}
