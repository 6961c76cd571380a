package weft.io;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.io.Sheet.Format;

class SheetTest {
  @Test
  void aTableAlignsNumbersToTheRight() {
    assertThat(written(Format.TABLE, new Object[] {"a paper", 0.5f}, new Object[] {"b", null}))
        .containsExactly("id        score", "a paper  0.5000", "b             -");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", " =A1", "+cmd|x", "-2+3", "@SUM(A1)", "\"=1+1\"", "-x"})
  void whatASpreadsheetWouldComputeStaysText(String text) {
    assertThat(written(Format.TSV, new Object[] {text, -1.5}).getLast())
        .isEqualTo("'" + text + "\t-1.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "007", "@alice", "+4420", "a=b", "论文", "C:\\data"})
  void ordinaryIdsStayExact(String id) {
    assertThat(written(Format.TSV, new Object[] {id, Double.NaN}).getLast()).isEqualTo(id + "\t");
  }

  @Test
  void anyTextKeepsToItsCell() throws IOException {
    Random random = new Random(1);
    String alphabet = "a,\t\n\r\"\\=\u001b\u2028é ";
    for (int trial = 0; trial < 200; trial++) {
      StringBuilder text = new StringBuilder();
      random.ints(6, 0, alphabet.length()).forEach(at -> text.append(alphabet.charAt(at)));
      Object[] row = {text.toString(), List.of(text.toString())};
      assertThat(written(Format.TSV, row))
          .hasSize(2)
          .allMatch(line -> line.split("\t", -1).length == 2);
      try (var csv = CsvReader.builder().ofCsvRecord(written(Format.CSV, row).getLast())) {
        assertThat(String.join("\t", csv.iterator().next().getFields()))
            .isEqualTo(written(Format.TSV, row).getLast());
      }
      assertThat(written(Format.TABLE, row)).hasSize(2).noneMatch(line -> line.contains("\u001b"));
      assertThat(JSON.std.mapFrom(written(Format.JSON, row).getFirst()).values())
          .containsExactly(row);
    }
  }

  private static List<String> written(Format format, Object[]... rows) {
    StringWriter out = new StringWriter();
    try (Sheet sheet = new Sheet(out, format, List.of("id", "score"))) {
      for (Object[] row : rows) {
        sheet.row(row);
      }
    }
    return out.toString().lines().toList();
  }
}
