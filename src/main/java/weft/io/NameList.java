package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Packed names, each of which becomes a string only when it is asked for. Millions of them take
 * half the memory of strings, and none of the collector's time. Threads may share it.
 */
final class NameList extends AbstractList<String> implements RandomAccess {
  private final Keys keys;
  private final IntList positions;
  private final int size;

  NameList(Keys keys, IntList positions) {
    this.keys = keys;
    this.positions = positions;
    this.size = positions.size();
  }

  /** The lines of a file that Weft wrote. */
  static List<String> read(InputStream in) throws IOException {
    Keys keys = new Keys();
    IntList positions = new IntList();
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      positions.add(keys.add(line));
    }
    return new NameList(keys, positions);
  }

  @Override
  public String get(int index) {
    return keys.text(positions.get(Objects.checkIndex(index, size)));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int indexOf(@Nullable Object wanted) {
    if (wanted instanceof String name) {
      Keys asked = new Keys();
      int key = asked.add(name);
      for (int index = 0; index < size; index++) {
        if (keys.matches(positions.get(index), asked, key)) {
          return index;
        }
      }
    }
    return -1;
  }
}
