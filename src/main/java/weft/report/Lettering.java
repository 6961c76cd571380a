package weft.report;

import java.awt.Font;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.InputStream;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/**
 * Outlines of text, from a font in the jar. Java's own text fails on a machine without fonts, so it
 * is asked only for scripts that this font lacks.
 */
final class Lettering {
  private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

  private final TrueTypeFont font;
  private final CmapLookup glyphs;

  Lettering() throws IOException {
    try (InputStream in = Lettering.class.getResourceAsStream(FONT)) {
      font = new TTFParser().parse(new RandomAccessReadBuffer(in));
    }
    glyphs = font.getUnicodeCmapLookup();
  }

  /** It starts at the origin, on its baseline. */
  Shape outline(String text, int size) throws IOException {
    if (text.codePoints().anyMatch(c -> glyphs.getGlyphId(c) == 0 || isRightToLeft(c))) {
      try {
        FontRenderContext exact = new FontRenderContext(null, true, true);
        return new TextLayout(text, new Font(Font.SANS_SERIF, Font.PLAIN, size), exact)
            .getOutline(null);
      } catch (RuntimeException | LinkageError | InternalError _) {
        // The machine has no fonts: letters that this one lacks become boxes.
      }
    }
    double scale = (double) size / font.getUnitsPerEm();
    AffineTransform pen = AffineTransform.getScaleInstance(scale, -scale);
    Path2D outline = new Path2D.Float();
    for (int glyph : text.codePoints().map(glyphs::getGlyphId).toArray()) {
      GlyphData data = font.getGlyph().getGlyph(glyph);
      if (data != null) {
        outline.append(data.getPath().getPathIterator(pen), false);
      }
      pen.translate(font.getAdvanceWidth(glyph), 0);
    }
    return outline;
  }

  private static boolean isRightToLeft(int character) {
    return Character.getDirectionality(character) == Character.DIRECTIONALITY_RIGHT_TO_LEFT;
  }
}
