package weft.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Scope;
import weft.compute.device.DeviceChoice;
import weft.compute.device.Devices;
import weft.core.HostMemory;
import weft.core.OutOfMemory;
import weft.core.Seed;
import weft.core.WeftException;
import weft.core.Workers;
import weft.evaluate.Scores;
import weft.evaluate.Task;
import weft.method.Checkpoints;
import weft.method.ContentGraph;
import weft.method.Finite;
import weft.method.Job;
import weft.method.Method;
import weft.method.search.Similarity;
import weft.network.Generator;
import weft.query.Communities;
import weft.query.Explanation;
import weft.query.Guesses;
import weft.query.Question;

/**
 * One device and some host threads, and all that they can do. Calls run one at a time; any thread
 * may {@link #cancel}. What a call returns lives on the host, and outlasts this object.
 */
public final class Weft implements AutoCloseable {
  private final Backend backend;
  private final Workers workers;
  private final Listener listener;
  private final MemoryCheck memory;
  private boolean closed;
  private volatile boolean cancelled;
  private volatile @Nullable Checkpoints resumable;

  private Weft(Backend backend, Workers workers, Listener listener) {
    this.backend = backend;
    this.workers = workers;
    this.listener = listener;
    memory = new MemoryCheck(backend.capacity(), listener, HostMemory::freeFor);
  }

  /** Opens a GPU if one works, or else the CPU, with all cores and no listener. */
  public static Weft open() {
    return open("auto", Runtime.getRuntime().availableProcessors(), Listener.SILENT);
  }

  /**
   * Opens the device that is asked for, or fails.
   *
   * @param device {@code auto}, {@code cpu}, {@code cuda} or {@code cuda:N}
   */
  public static Weft open(String device, int threads, Listener listener) {
    requireVectorModule();
    DeviceChoice choice = DeviceChoice.parse(device);
    Workers workers = new Workers(threads);
    try {
      Devices.Chosen chosen = Devices.open(choice, workers);
      listener.note("device: " + chosen.backend().description() + ", " + chosen.reason());
      return new Weft(chosen.backend(), workers, listener);
    } catch (RuntimeException e) {
      workers.close();
      throw e;
    }
  }

  /**
   * The names to {@link #open} so as to use all that {@code device} allows: one for each card that
   * works where it allows several, or else itself.
   */
  public static List<String> devices(String device) {
    List<String> cards = Devices.workingAmongSeveral(DeviceChoice.parse(device));
    return cards.isEmpty() ? List.of(device) : cards;
  }

  public static String version() {
    try (InputStream in = Weft.class.getResourceAsStream("version.txt")) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Names the device for people, such as {@code cuda:0 (NVIDIA H100)}. */
  public String device() {
    return backend.description();
  }

  /** Holds no more than this on a GPU; a job that needs more is streamed, or else refused. */
  public synchronized Weft limitGpuMemory(long bytes) {
    memory.limitCard(bytes);
    return this;
  }

  /** Starts a job even if its {@link #estimate} does not fit. */
  public synchronized Weft skipMemoryCheck() {
    memory.skip();
    return this;
  }

  /** What {@link #train} would need beyond what is held now, and what is free. */
  public MemoryEstimate estimate(Dataset data, Training training) {
    training.check(data);
    return run(0, _ -> memory.estimate(data, training));
  }

  /** Reads each file once, so any may be a pipe. */
  public Dataset load(Input input) {
    return run(0, _ -> Dataset.read(input, List.of(), workers, listener));
  }

  /**
   * Loads what is known about the nodes of ready vectors. Each of those becomes a node, so labels
   * alone are enough.
   */
  public Dataset load(Input input, Vectors vectors) {
    vectors.tell(listener);
    return run(0, _ -> Dataset.read(input, vectors.ids(), workers, listener));
  }

  /** Reads the files, and says what was understood of them and what was dropped. */
  public Inspection inspect(Input input) {
    return run(0, _ -> Inspector.inspect(input, workers, listener));
  }

  /** The network that the generator's files would give. */
  public Dataset load(Generator generated) {
    return run(0, _ -> Dataset.of(generated, workers));
  }

  /** Trains in memory, with no checkpoint. */
  public Model train(Dataset data, Training training) {
    return run(new Fit(data, training, method(data, training)), Checkpoints.none());
  }

  /**
   * Trains with checkpoints, and saves the model. If an earlier call with the same data and
   * training left a checkpoint, it goes on from there; any other is refused.
   */
  public synchronized Model train(Dataset data, Training training, Destination to) {
    Fit fit = new Fit(data, training, method(data, training));
    try (var store = new CheckpointStore(to, fit.identity(), device(), fit.losses, listener)) {
      Checkpoints checkpoints = new Checkpoints(store);
      resumable = checkpoints;
      Model model = run(fit, checkpoints);
      model.save(to);
      store.discard();
      return model;
    } finally {
      resumable = null;
      if (cancelled) {
        workers.cancel();
      }
    }
  }

  /** Gives new nodes vectors among the model's, which stay put. */
  public NewVectors embed(Model model, Input input) {
    input.fetch(listener);
    return run(model.seed(), job -> Embedder.embed(model, input, job, listener));
  }

  /** Scores ready vectors. The seed draws the task's splits. */
  public Scores evaluate(Vectors vectors, Dataset data, Task.OnVectors task, long seed) {
    task.check(data.network(), data.labels());
    return run(
        seed,
        job -> task.score(vectors.alignedTo(data, listener), data.network(), data.labels(), job));
  }

  /** Trains on what the task does not hide, and scores the result. */
  public Scores evaluate(Training training, Dataset data, Task task) {
    training.check(data, task);
    Method method = method(data, training);
    return run(
        training.seed(),
        job -> {
          memory.admit(data, training);
          return switch (task) {
            case Task.HeldOut heldOut -> heldOut.score(method, data.network(), data.labels(), job);
            case Task.OnVectors whole ->
                whole.score(
                    Finite.trained(method.fit(data.network(), job)).vectors(),
                    data.network(),
                    data.labels(),
                    job);
          };
        });
  }

  /**
   * Learns from the dataset's labels, and labels its other nodes.
   *
   * @param top the labels for each node, or {@link Guesses#LIKELY}
   */
  public Guesses classify(Vectors vectors, Dataset data, int top, long seed) {
    return run(seed, job -> LabelQueries.classify(vectors, data, null, top, job, listener));
  }

  /**
   * Likewise labels other vectors of the same space, such as those that {@link #embed} gave. If it
   * gave them without edges, confidences take a second training, and are NaN unless the dataset is
   * the one that the model was trained on.
   */
  public Guesses classify(Vectors vectors, Dataset data, Vectors others, int top, long seed) {
    others.tell(listener);
    return run(seed, job -> LabelQueries.classify(vectors, data, others, top, job, listener));
  }

  /**
   * Groups the dataset's nodes, which the answer names by their places in {@link Dataset#ids}.
   *
   * @param count 0 to choose it
   */
  public Communities communities(Vectors vectors, Dataset data, int count, long seed) {
    return run(seed, job -> LabelQueries.communities(vectors, data, count, job, listener));
  }

  /** Nearest nodes, missing links and the scores of pairs. */
  public Searches search(Vectors vectors, Similarity by) {
    vectors.tell(listener);
    return new Searches(this, vectors, by);
  }

  /** Writes splits of the edges, and reads test pairs. */
  public LinkTests linkTests() {
    return new LinkTests(this);
  }

  /** Writes vectors for other programs, and gives the files. Each appears whole or not at all. */
  public List<Path> export(Vectors vectors, Export export) {
    vectors.tell(listener);
    return run(export.seed(), job -> export.write(vectors, job, listener));
  }

  /** A model's topics, a node's keywords or contexts, or the words that tie two nodes. */
  public Explanation explain(Model model, Question question) {
    question.requireAnswerFrom(model.method(), model.trainedMethod());
    return run(model.seed(), job -> question.answer(model.subject(), job));
  }

  /** Trains, runs the evaluations that the dataset allows, and maps the vectors. */
  public Report report(Dataset data, Training training) {
    return new Report(this, data, train(data, training), training, training.seed());
  }

  /** The same for ready vectors, but for link prediction: they may have seen every edge. */
  public Report report(Vectors vectors, Dataset data, long seed) {
    return new Report(this, data, vectors, null, seed);
  }

  /**
   * Makes the running call, and every later one, throw a {@link
   * java.util.concurrent.CancellationException}. It does not wait for that. A training with a
   * {@link Destination} first ends its step and saves a checkpoint, or its model if no step is
   * left.
   */
  public void cancel() {
    cancelled = true;
    Checkpoints checkpoints = resumable;
    if (checkpoints == null) {
      workers.cancel();
    } else {
      checkpoints.stop(workers::cancel);
    }
  }

  /** Waits for a running call, and frees the device and the threads. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      backend.close();
      workers.close();
    }
  }

  Listener listener() {
    return listener;
  }

  /** Runs one call, and frees what it made on the device. */
  <T> T run(long seed, Function<Job, T> call) {
    return run(seed, new LossCurves(), call);
  }

  private Model run(Fit fit, Checkpoints checkpoints) {
    return run(
        fit.training.seed(),
        fit.losses,
        job -> {
          memory.admit(fit.data, fit.training);
          return fit.run(job, checkpoints);
        });
  }

  private synchronized <T> T run(long seed, LossCurves losses, Function<Job, T> call) {
    if (closed) {
      throw new IllegalStateException("this Weft is closed");
    }
    workers.stopIfCancelled();
    try (Scope _ = backend.scope()) {
      Watch watch = new Watch(listener, workers, losses);
      return call.apply(new Job(backend, workers, Seed.of(seed), watch));
    } catch (OutOfMemoryError e) {
      throw new OutOfMemory(e);
    } finally {
      listener.idle();
    }
  }

  private static void requireVectorModule() {
    try {
      Class.forName("jdk.incubator.vector.FloatVector", false, Weft.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new WeftException("Weft needs the JVM option --add-modules=jdk.incubator.vector", e);
    }
  }

  private Method method(Dataset data, Training training) {
    training.check(data);
    Method method = training.methodFor(data.network());
    int neighbours = training.neighboursToLink(data);
    if (neighbours == 0) {
      return method;
    }
    listener.note(
        "no --edges: linking each node to the " + neighbours + " most like it (see --neighbours)");
    return ContentGraph.before(method, neighbours);
  }
}
