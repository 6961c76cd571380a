package weft.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import weft.core.Csr;
import weft.network.Labels;

class PictureTest {
  private static final NodeMap MAP = Hostile.map(40, 30);

  @Test
  void theSvgIsWellFormedWhateverTheLabelsHold() throws Exception {
    Document svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(of(Picture.SVG));
    assertThat(svg.getElementsByTagName("circle").getLength()).isEqualTo(30 + 2);
    assertThat(svg.getDocumentElement().getTextContent())
        .contains("A sample of 30 of 40 nodes", "</script><!--]]>&amp;", "论");
  }

  @Test
  void thePngHasItsLegendsColoursAndLetters() throws IOException {
    BufferedImage png = ImageIO.read(of(Picture.PNG));
    int width = png.getWidth() - png.getHeight();
    int[] legend = png.getRGB(png.getHeight(), 0, width, 200, null, 0, width);
    List<Colouring.Group> groups = MAP.colourings.getFirst().groups();
    assertThat(Arrays.stream(legend).map(argb -> argb & 0xffffff).distinct())
        .contains(Canvas.INK, groups.get(0).rgb(), groups.get(1).rgb());
  }

  @Test
  void aNodeTakesItsRarestLabelAndOneWithoutComesLast() {
    Csr ofNode =
        new Csr(2, new int[] {0, 0, 2, 3, 4}, new int[] {0, 1, 1, 1}, new float[] {1, 1, 1, 1});
    Colouring colouring = Colouring.of(new Labels(List.of("rare", "usual"), ofNode));
    assertThat(colouring.groups())
        .map(Colouring.Group::name)
        .containsExactly("usual", "rare", "no label");
    assertThat(colouring.ofPoint()).containsExactly(2, 1, 0, 0);
  }

  private static InputStream of(Picture kind) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    kind.write(MAP, out);
    return new ByteArrayInputStream(out.toByteArray());
  }
}
