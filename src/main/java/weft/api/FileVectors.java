package weft.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weft.core.Table;
import weft.io.ModelFolder;
import weft.io.NodeVectorFile;

/** Vectors from a file or folder that is not a model. */
final class FileVectors extends Vectors {
  private final Path path;
  private final NodeVectorFile file;

  FileVectors(Path path, NodeVectorFile file) {
    this.path = path;
    this.file = file;
  }

  @Override
  public List<String> ids() {
    return file.ids();
  }

  @Override
  public Table table() {
    return file.table();
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public List<String> notes() {
    return file.notes();
  }

  @Override
  List<Path> sources() {
    return file.sources();
  }

  @Override
  Map<String, Object> origin() {
    return ModelFolder.describeNewcomers(path);
  }
}
