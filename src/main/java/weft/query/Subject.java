package weft.query;

import java.util.List;
import weft.core.WeftException;
import weft.io.Messages;
import weft.method.Embedding;
import weft.method.Method;

/**
 * A trained model, as questions are put to it.
 *
 * @param name what messages call it, such as its folder
 * @param words the vocabulary as people spell it; empty if the model had no text
 */
public record Subject(
    String name, Method method, Embedding model, List<String> ids, List<String> words) {
  int node(String id) {
    int node = ids.indexOf(id);
    WeftException.require(node >= 0, "%s: has no node %s", name, Messages.quote(id));
    return node;
  }

  void requireText() {
    WeftException.require(
        !words.isEmpty(), "%s: was trained without --docs, so it has no words to show", name);
  }

  /** An array that a model keeps only to be explained. */
  int[] indices(String array) {
    int[] value = model.indices().get(array);
    if (value == null) {
      throw new WeftException(
          name
              + ": has no "
              + array
              + ".npy, which explain needs and an earlier Weft did not save; train it again");
    }
    return value;
  }
}
