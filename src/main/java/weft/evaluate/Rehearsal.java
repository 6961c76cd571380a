package weft.evaluate;

import weft.core.Table;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.network.Network;
import weft.network.NodeSplit;

/**
 * Shows how a method does on new nodes. Embedding its own nodes again would not: it has learned
 * their texts.
 */
public record Rehearsal(Method.Inductive method, Network network) {
  /** So that what is left to train on is still like the whole. */
  private static final int PARTS = 5;

  /** The most nodes that may be held out. */
  int mostHeld() {
    return network.nodes() / PARTS;
  }

  /** Every node's vector, when the held ones are left out of training and then embedded. */
  Table vectors(int[] held, Job job) {
    NodeSplit parts = NodeSplit.holdingOut(network, held);
    Embedding model = method.fit(parts.train(), job);
    Table vectors = Table.zeros(network.nodes(), model.vectors().columns());
    InductiveClassification.place(model.vectors(), parts.trainNodes(), vectors);
    InductiveClassification.place(
        method.embed(model, parts.test(), job), parts.testNodes(), vectors);
    return vectors;
  }
}
