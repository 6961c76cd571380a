package weft.method;

/** Hears how a fit is going, on the thread that runs it. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /**
   * The state of a run of gradient steps.
   *
   * @param lastStep where the run ends; a run that stops by itself moves it on while it improves
   * @param unit what the run trains on, in the plural
   * @param loss per unit
   */
  record Report(
      int step, int lastStep, String unit, double perSecond, double loss, double secondsLeft) {}

  default void stage(String name) {}

  /** One of many rounds within a stage. A listener may skip them. */
  default void round(String name) {}

  default void report(Report report) {}

  /** A point of the stage's loss curve. Unlike reports, these come at the same steps every run. */
  default void loss(int step, double value) {}

  /** Whether a step is such a point: all early ones are, and ever fewer later. */
  static boolean isOnCurve(int step) {
    return step % Math.max(1, Integer.highestOneBit(step) / 16) == 0;
  }
}
