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
}
