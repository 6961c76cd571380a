package weft.compute;

/** Closing a scope frees all that its back end made since it was opened. */
public interface Scope extends AutoCloseable {
  @Override
  void close();
}
