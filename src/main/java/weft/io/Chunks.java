package weft.io;

import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;
import weft.core.Workers;

/**
 * Reads lines on all threads. One thread at a time takes a chunk of whole lines, any number parse
 * theirs, and one at a time commits the results in the order of the file; the three overlap.
 *
 * <p>A chunk is parsed as if it were a whole file. If that fails, because of a bad row or a quoted
 * field that goes on in the next chunk, it and the later ones go back to the lines, and the caller
 * reads them one by one. So results and errors are those of reading on one thread.
 */
final class Chunks {
  /** More threads would only wait for the one that reads. */
  private static final int MOST_THREADS = 32;

  /** Reads one chunk after another, and holds the latest one's result. */
  interface Parser {
    /** Runs beside other parsers, so it changes only itself. The lines count from 1. */
    void parse(Lines chunk);

    /** Passes the result on, or gives false and changes nothing if it conflicts with others. */
    boolean commit(int linesBefore);
  }

  private static final class Chunk {
    final CharBuffer text;
    final Parser parser;
    int lines;
    boolean parsed;

    Chunk(int size, Parser parser) {
      this.text = CharBuffer.allocate(size);
      this.parser = parser;
    }
  }

  private final Lines lines;
  private final Workers workers;
  private final Supplier<Parser> parsers;
  private final int threads;
  private final Object reading = new Object();

  // This object's lock guards the rest.
  private final Queue<Chunk> taken = new ArrayDeque<>();
  private final Queue<Chunk> spare = new ArrayDeque<>();
  private boolean stopped;

  Chunks(Lines lines, Workers workers, Supplier<Parser> parsers) {
    this.lines = lines;
    this.workers = workers;
    this.parsers = parsers;
    this.threads = Math.min(workers.threads(), MOST_THREADS);
  }

  /** Reads as far as chunks can. Call it between rows, when the lines offer chunks. */
  void readOn() {
    stopped = false;
    workers.forEach(threads, (_, _) -> work());
    lines.text().giveBack(taken.stream().map(chunk -> chunk.text).toList());
    spare.addAll(taken);
    taken.clear();
  }

  private void work() {
    try {
      for (Chunk chunk; (chunk = take()) != null && parse(chunk); ) {
        for (Chunk next = finish(chunk); next != null && commit(next); ) {
          next = release();
        }
      }
    } finally {
      stop();
    }
  }

  private @Nullable Chunk take() {
    workers.stopIfCancelled();
    synchronized (reading) {
      Chunk chunk = awaitSpare();
      if (chunk == null || !lines.text().take(chunk.text)) {
        return null;
      }
      synchronized (this) {
        chunk.parsed = false;
        taken.add(chunk);
      }
      return chunk;
    }
  }

  /** Few chunks may wait behind a slow one, since each holds memory. */
  private synchronized @Nullable Chunk awaitSpare() {
    try {
      while (!stopped && taken.size() >= 2 * threads) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    if (stopped) {
      return null;
    }
    return spare.isEmpty() ? new Chunk(lines.chunkSize(), parsers.get()) : spare.remove();
  }

  private boolean parse(Chunk chunk) {
    Lines own = lines.of(chunk.text);
    try {
      chunk.parser.parse(own);
    } catch (WeftException _) {
      return false;
    }
    chunk.lines = own.number();
    return true;
  }

  /** Gives the oldest chunk if it falls to this thread to commit it. */
  private synchronized @Nullable Chunk finish(Chunk chunk) {
    chunk.parsed = true;
    return taken.element() == chunk ? chunk : null;
  }

  private boolean commit(Chunk chunk) {
    if (!chunk.parser.commit(lines.number())) {
      stop();
      return false;
    }
    lines.pass(chunk.lines);
    return true;
  }

  /** Frees the oldest chunk, and gives the next if that is waiting to be committed. */
  private synchronized @Nullable Chunk release() {
    spare.add(taken.remove());
    notifyAll();
    Chunk next = taken.peek();
    return next != null && next.parsed ? next : null;
  }

  private synchronized void stop() {
    stopped = true;
    notifyAll();
  }
}
