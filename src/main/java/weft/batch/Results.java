package weft.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.batch.Outcome.Status;
import weft.batch.Plan.Run;
import weft.evaluate.Spread;
import weft.io.Sheet;

/** The outcomes of some runs, and their tables. Scores are in percent there. */
public record Results(List<Row> rows) {
  public static final List<String> SUMMARY_COLUMNS =
      List.of(
          "dataset",
          "method",
          "settings",
          "task",
          "options",
          "measure",
          "mean",
          "deviation",
          "seeds",
          "seconds");

  /** A run and how it went. */
  public record Row(Run run, Outcome outcome) {
    /** What it shares with the same run from other seeds. */
    List<String> cell() {
      return List.of(
          run.dataset(), run.method(), run.settings(), run.step().name(), run.step().options());
    }
  }

  public Results where(Predicate<Row> which) {
    return new Results(rows.stream().filter(which).toList());
  }

  public Results with(Status status) {
    return where(row -> row.outcome().status() == status);
  }

  /** Over the runs that have the score. */
  public Spread score(String measure) {
    return spread(outcome -> outcome.scores().getOrDefault(measure, Double.NaN));
  }

  public Spread seconds() {
    return spread(Outcome::seconds);
  }

  /** Those of {@link #write}: a run's own, and then one for every score that any run has. */
  public List<String> columns() {
    List<String> columns = new ArrayList<>(SUMMARY_COLUMNS.subList(0, 5));
    columns.addAll(List.of("seed", "status", "seconds", "device", "message"));
    columns.addAll(measures());
    return columns;
  }

  /** A row for each run. */
  public void write(Sheet sheet) {
    List<String> measures = measures();
    for (Row row : rows) {
      Outcome outcome = row.outcome();
      List<@Nullable Object> cells = new ArrayList<>(row.cell());
      cells.add(row.run().training().seed());
      cells.add(outcome.status().name().toLowerCase(Locale.ROOT));
      cells.add(Sheet.rounded(outcome.seconds(), 2));
      cells.add(outcome.device());
      cells.add(outcome.message());
      for (String measure : measures) {
        cells.add(Sheet.percent(outcome.scores().getOrDefault(measure, Double.NaN)));
      }
      sheet.row(cells.toArray());
    }
  }

  /** Each task's headline score over the seeds that are done. */
  public void summarise(Sheet sheet) {
    Map<List<String>, List<Row>> cells = new LinkedHashMap<>();
    for (Row row : with(Status.DONE).rows()) {
      cells.computeIfAbsent(row.cell(), _ -> new ArrayList<>()).add(row);
    }
    cells.forEach(
        (cell, runs) -> {
          Results seeds = new Results(runs);
          String headline = seeds.measures().stream().findFirst().orElse("");
          Spread score = seeds.score(headline);
          Object[] figures = {
            headline,
            Sheet.percent(score.mean()),
            Sheet.percent(score.deviation()),
            runs.size(),
            Sheet.rounded(seeds.seconds().mean(), 1)
          };
          sheet.row(Stream.concat(cell.stream(), Arrays.stream(figures)).toArray());
        });
  }

  private List<String> measures() {
    return rows.stream()
        .flatMap(row -> row.outcome().scores().keySet().stream())
        .distinct()
        .toList();
  }

  private Spread spread(ToDoubleFunction<Outcome> value) {
    return Spread.of(rows.stream().map(Row::outcome).mapToDouble(value).toArray());
  }
}
