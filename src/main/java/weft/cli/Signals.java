package weft.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * While it is open, the first Ctrl-C, SIGTERM or hang-up asks for a stop, and the second exits. A
 * shutdown hook would not hear the second. Java's only other way is {@code sun.misc.Signal}, which
 * is reached by reflection since the compiler's warning about it cannot be turned off.
 */
final class Signals implements AutoCloseable {
  private static final Map<String, Integer> STATUSES = Map.of("HUP", 129, "INT", 130, "TERM", 143);

  private final AtomicInteger status = new AtomicInteger();
  private final Map<Object, Object> earlierHandlers = new HashMap<>();
  private @Nullable Method handle;

  Signals(Runnable stop) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?>[] handlerType = {Class.forName("sun.misc.SignalHandler")};
      handle = signalType.getMethod("handle", signalType, handlerType[0]);
      for (Map.Entry<String, Integer> entry : STATUSES.entrySet()) {
        InvocationHandler onSignal =
            (_, _, _) -> {
              if (!status.compareAndSet(0, entry.getValue())) {
                System.exit(entry.getValue());
              }
              stop.run();
              return null;
            };
        Object handler =
            Proxy.newProxyInstance(Signals.class.getClassLoader(), handlerType, onSignal);
        try {
          Object signal = signalType.getConstructor(String.class).newInstance(entry.getKey());
          earlierHandlers.put(signal, handle.invoke(null, signal, handler));
        } catch (InvocationTargetException _) {
          // This system has no such signal, or the JVM was told to leave it alone.
        }
      }
    } catch (ReflectiveOperationException _) {
      // Without the module jdk.unsupported a signal just exits, and the timer's checkpoint stands.
    }
  }

  /** What a shell expects of a program that the first signal ended. */
  int status() {
    return status.get();
  }

  @Override
  public void close() {
    if (handle == null) {
      return;
    }
    try {
      for (Map.Entry<Object, Object> entry : earlierHandlers.entrySet()) {
        handle.invoke(null, entry.getKey(), entry.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot restore the signals' handlers", e);
    }
  }
}
