package weft.io;

import java.nio.file.Path;
import java.util.function.Supplier;
import weft.core.WeftException;

/** An open input whose records are numbered from 1, such as the lines of a text file. */
interface Origin extends Places, AutoCloseable {
  Path path();

  /** The hash of all raw bytes, once the last record is read. */
  String sha256();

  @Override
  void close();

  /** Gives what will close this input from now on, or closes it if that cannot be made. */
  default <T> T handTo(Supplier<T> owner) {
    try {
      return owner.get();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The error for an input that ended without any of {@code what}. */
  default WeftException holdsNo(String what) {
    return new WeftException(path() + ": holds no " + what);
  }
}
