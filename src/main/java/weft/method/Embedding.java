package weft.method;

import java.util.Map;
import weft.core.Table;

/**
 * What a method made of a network.
 *
 * @param vectors one row per node; the dot product of two is their link score
 * @param parts the other tables that the method learned, by name
 * @param training how each part that learns by steps went, by name
 */
public record Embedding(
    Table vectors, Map<String, Table> parts, Map<String, Trainer.Outcome> training) {}
