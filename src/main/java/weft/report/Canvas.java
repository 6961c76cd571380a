package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A white sheet to draw a {@link Picture} on. */
interface Canvas {
  int INK = 0x1c2330;

  void dot(double x, double y, double radius, int rgb, boolean solid);

  /** One line, which starts on its baseline at x and y. */
  void text(String text, double x, double y, int size) throws IOException;

  void writeTo(OutputStream out) throws IOException;

  /** Pixels. */
  final class Png implements Canvas {
    private static final int PIXELS_PER_UNIT = 2;
    private static final int SEE_THROUGH = 0xcc;

    private final Lettering lettering;
    private final BufferedImage image;
    private final Graphics2D pen;

    Png(int width, int height, Lettering lettering) {
      this.lettering = lettering;
      image =
          new BufferedImage(
              PIXELS_PER_UNIT * width, PIXELS_PER_UNIT * height, BufferedImage.TYPE_INT_RGB);
      pen = image.createGraphics();
      pen.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
      pen.fillRect(0, 0, width, height);
      pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
      pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    @Override
    public void dot(double x, double y, double radius, int rgb, boolean solid) {
      pen.setColor(new Color(SEE_THROUGH << 24 | rgb, !solid));
      pen.fill(new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius));
    }

    @Override
    public void text(String text, double x, double y, int size) throws IOException {
      pen.setColor(new Color(INK));
      pen.fill(
          AffineTransform.getTranslateInstance(x, y)
              .createTransformedShape(lettering.outline(text, size)));
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      try (var stream = new MemoryCacheImageOutputStream(out)) {
        ImageIO.write(image, "png", stream);
      }
    }
  }

  /** Shapes, and text that can be selected and edited. */
  final class Svg implements Canvas {
    private final StringBuilder svg = new StringBuilder();

    Svg(int width, int height) {
      svg.append("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 " + width + " " + height)
          .append("\" font-family=\"Liberation Sans, Arial, Helvetica, sans-serif\"")
          .append(" fill-opacity=\".8\">\n")
          .append("<rect width=\"100%\" height=\"100%\" fill=\"#fff\" fill-opacity=\"1\"/>\n");
    }

    @Override
    public void dot(double x, double y, double radius, int rgb, boolean solid) {
      svg.append("<circle cx=\"" + rounded(x) + "\" cy=\"" + rounded(y))
          .append("\" r=\"" + rounded(radius) + "\"" + fill(rgb, solid) + "/>\n");
    }

    @Override
    public void text(String text, double x, double y, int size) {
      svg.append("<text x=\"" + rounded(x) + "\" y=\"" + rounded(y))
          .append("\" font-size=\"" + size + "\"" + fill(INK, true) + ">")
          .append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
          .append("</text>\n");
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      out.write((svg + "</svg>\n").getBytes(UTF_8));
    }

    private static String fill(int rgb, boolean solid) {
      String digits = Integer.toHexString(1 << 24 | rgb).substring(1);
      return " fill=\"#" + digits + (solid ? "\" fill-opacity=\"1\"" : "\"");
    }

    private static double rounded(double value) {
      return Math.rint(10 * value) / 10;
    }
  }
}
