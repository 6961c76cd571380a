package weft.api;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import weft.io.SavedModel;
import weft.method.Checkpoints;
import weft.method.Embedding;
import weft.method.Finite;
import weft.method.Job;
import weft.method.Method;
import weft.method.WarmStart;

/** One training, from a dataset to a model. */
final class Fit {
  private static final int SHOWN_DIGITS = 16;

  final Dataset data;
  final Training training;
  final LossCurves losses = new LossCurves();

  private final Method method;
  private final @Nullable Alignment alignment;

  Fit(Dataset data, Training training, Method method) {
    this.data = data;
    this.training = training;
    this.method = method;
    Vectors old = training.warmStart();
    alignment = old == null ? null : new Alignment(old, data);
  }

  /** All that decides the result but the device, the plainest first. */
  Map<String, String> identity() {
    Map<String, String> run = new LinkedHashMap<>();
    run.put("version of Weft", Weft.version());
    run.put("--method", training.method());
    training
        .settingsFor(data.network())
        .values()
        .forEach((name, value) -> run.put("--" + name, value + ""));
    run.put("--seed", training.seed() + "");
    run.put("--neighbours", training.neighboursToLink(data) + "");
    run.put("number of nodes", data.ids().size() + "");
    run.put("input, or way to read it", data.fingerprint().substring(0, SHOWN_DIGITS));
    run.put("--warm-start", alignment == null ? "none" : alignment.fingerprint());
    return run;
  }

  Model run(Job job, Checkpoints checkpoints) {
    WarmStart start = alignment == null ? WarmStart.NONE : alignment.start(training, data);
    try {
      Embedding own = Finite.trained(method.fit(data.network(), job.with(checkpoints, start)));
      Embedding turned = alignment == null ? own : alignment.turn(own, job);
      Embedding embedding = Untrained.marked(turned, data, training);
      SavedModel parts = ModelParts.of(data, training, embedding, job);
      if (alignment != null) {
        parts.description().put(Alignment.FIELD, alignment.fingerprint());
      }
      losses.saveIn(parts);
      return new Model(parts, embedding);
    } catch (CancellationException e) {
      checkpoints.saveStages();
      throw e;
    }
  }
}
