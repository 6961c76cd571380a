package weft.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OpeningsTest {
  @Test
  void cutsBetweenWordsAndNeverInsideACharacter() {
    assertThat(Openings.of(" short text\n")).isEqualTo("short text");
    assertThat(Openings.of("letter ".repeat(99))).isEqualTo("letter ".repeat(33) + "letter…");
    assertThat(Openings.of("a" + "😀".repeat(200))).isEqualTo("a" + "😀".repeat(119) + "…");
  }
}
