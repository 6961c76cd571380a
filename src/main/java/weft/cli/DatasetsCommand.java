package weft.cli;

import picocli.CommandLine.Command;
import weft.io.DatasetCache;
import weft.io.KnownDataset;

@Command(name = "datasets", description = "Lists the public datasets that --dataset downloads.")
final class DatasetsCommand extends Verb {
  @Override
  public void run() {
    for (KnownDataset dataset : KnownDataset.ALL) {
      print("%s: %s", dataset.name(), dataset.contents());
      print("  credit   %s", dataset.credit());
      print("  licence  %s", dataset.licence());
      print("  origin   %s", dataset.origin());
      print("");
    }
    print("Downloads are kept in %s.", DatasetCache.of(System.getenv()).folder());
  }
}
