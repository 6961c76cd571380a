package weft.compute;

/** A device and everything that it can compute. One thread at a time may use it. */
public interface Backend
    extends LinearAlgebra,
        TrainingOps,
        SkipGramOps,
        GaussianOps,
        ConvolutionOps,
        SoftmaxOps,
        RegressionOps,
        MutualOps,
        MapOps,
        AutoCloseable {
  /** Names the device for people, such as {@code cuda:0 (NVIDIA H100)}. */
  String description();

  Capacity capacity();

  /** Waits for the work queued so far. Only timing needs it: results wait by themselves. */
  void synchronize();

  /** Frees everything that this back end made. */
  @Override
  void close();
}
