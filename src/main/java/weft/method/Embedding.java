package weft.method;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;

/**
 * What a method made of a network.
 *
 * @param vectors one row per node; the dot product of two is their link score
 * @param parts the other tables that the method learned, by name
 * @param facts numbers that the method chose or reached, by name; the model keeps them
 * @param rates how fast it trained, by unit; the model does not keep them
 * @param indices arrays of whole numbers by name, such as node numbers, which a table would round
 */
public record Embedding(
    Table vectors,
    Map<String, Table> parts,
    Map<String, Number> facts,
    Map<String, Double> rates,
    Map<String, int[]> indices) {
  public Embedding(
      Table vectors,
      Map<String, Table> parts,
      Map<String, Number> facts,
      Map<String, Double> rates) {
    this(vectors, parts, facts, rates, Map.of());
  }

  public Embedding(Table vectors, Map<String, Table> parts, Map<String, Number> facts) {
    this(vectors, parts, facts, Map.of());
  }

  public Table part(String name) {
    return present(parts.get(name), name + ".npy");
  }

  public int[] index(String name) {
    return present(indices.get(name), name + ".npy");
  }

  public Embedding withIndices(Map<String, int[]> arrays) {
    return new Embedding(vectors, parts, facts, rates, arrays);
  }

  public Embedding withFact(String name, Number value) {
    Map<String, Number> more = new LinkedHashMap<>(facts);
    more.put(name, value);
    return new Embedding(vectors, parts, more, rates, indices);
  }

  public Number fact(String name) {
    return present(facts.get(name), name);
  }

  private static <T> T present(@Nullable T value, String name) {
    if (value == null) {
      throw new WeftException("the model has no " + name);
    }
    return value;
  }
}
