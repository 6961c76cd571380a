package weft.method;

/** Hears how a fit is going, on the thread that runs it. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /**
   * The state of a run of gradient steps.
   *
   * @param lastStep where the run ends; a run that stops by itself moves it on while it improves
   * @param loss per edge
   */
  record Report(int step, int lastStep, double edgesPerSecond, double loss, double secondsLeft) {}

  default void stage(String name) {}

  /** One of many rounds within a stage. A listener may skip them. */
  default void round(String name) {}

  default void report(Report report) {}
}
