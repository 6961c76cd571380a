package weft.method;

import weft.core.Table;
import weft.network.Network;
import weft.network.Newcomers;

/** A way to embed a network, with its settings fixed. {@link Recipe} describes and makes one. */
public interface Method {
  /** The network has what the method's recipe needs. */
  Embedding fit(Network network, Job job);

  /** A method that can place new nodes among those that it was fitted to, without moving them. */
  interface Inductive extends Method {
    /** One row for each newcomer, comparable with the model's vectors. */
    Table embed(Embedding model, Newcomers newcomers, Job job);
  }
}
