package weft.io;

import java.util.List;
import java.util.Map;
import weft.core.Table;

/**
 * What a model folder holds.
 *
 * @param description the top-level fields of {@code model.json} other than {@code format} and
 *     {@code files}: nested maps, lists, numbers, booleans and strings, written in their own order
 * @param tables each is stored as {@code NAME.npy}
 * @param lists each is stored as {@code NAME.txt}, one item a line
 * @param integers each is stored as {@code NAME.npy} too, under a name that no table has
 */
public record SavedModel(
    Map<String, Object> description,
    Map<String, Table> tables,
    Map<String, List<String>> lists,
    Map<String, int[]> integers) {
  public SavedModel(
      Map<String, Object> description, Map<String, Table> tables, Map<String, List<String>> lists) {
    this(description, tables, lists, Map.of());
  }
}
