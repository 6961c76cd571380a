package weft.method;

import java.util.Map;
import weft.network.Network;

/** A way to embed a network, with all its settings. */
public interface Method {
  String name();

  boolean needsText();

  /** Every setting by name, as the model records it. */
  Map<String, Object> settings();

  Embedding fit(Network network, Job job);
}
