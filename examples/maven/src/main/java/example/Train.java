package example;

import java.nio.file.Path;
import weft.api.Input;
import weft.api.Model;
import weft.api.Training;
import weft.api.Weft;

/** Trains on a folder's edges.tsv and docs.tsv, and saves the model beside them. */
public final class Train {
  private Train() {}

  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    Input files = new Input().edges(folder.resolve("edges.tsv")).docs(folder.resolve("docs.tsv"));
    try (Weft weft = Weft.open()) {
      Model model = weft.train(weft.load(files), Training.of("weave").with("dim", 16));
      model.save(folder.resolve("model"));
      System.out.println(model.ids().size() + " vectors, trained on " + weft.device());
    }
  }
}
