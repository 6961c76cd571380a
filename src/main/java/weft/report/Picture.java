package weft.report;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import weft.core.Seed;
import weft.core.WeftException;
import weft.report.Colouring.Group;

/** The map as an image, in its first colouring and with its legend. */
public enum Picture {
  PNG,
  SVG;

  private static final int SIDE = 900;
  private static final int MARGIN = 36;
  private static final int LINE = 20;
  private static final int TEXT_SIZE = 14;
  private static final int INDENT = 20;
  private static final int MOST_GROUPS = 39;
  private static final int LONGEST_NAME = 48;

  /** What XML forbids, and what would break or turn a line. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069\\ufffe\\uffff]");

  /** The kind that a file's name asks for. */
  public static Picture of(Path file) {
    String name = file.toString().toUpperCase(Locale.ROOT);
    for (Picture kind : values()) {
      if (name.endsWith("." + kind)) {
        return kind;
      }
    }
    throw new WeftException(file + ": a map's name must end in .png or .svg");
  }

  public void write(NodeMap map, OutputStream out) throws IOException {
    Colouring colouring = map.colourings.getFirst();
    List<Group> groups = colouring.groups();
    List<String> lines = legend(map, colouring);
    Lettering lettering = new Lettering();
    double widest = 0;
    for (String line : lines) {
      widest = Math.max(widest, lettering.outline(line, TEXT_SIZE).getBounds2D().getMaxX());
    }
    int width = SIDE + INDENT + (int) widest + MARGIN;
    Canvas canvas =
        this == PNG ? new Canvas.Png(width, SIDE, lettering) : new Canvas.Svg(width, SIDE);
    double radius = Math.clamp(150 / Math.sqrt(map.points()), 0.8, 6);
    // In random order, so that the last class of a sorted file does not cover the others.
    for (int point : Seed.of(0).permutation(map.points())) {
      canvas.dot(
          MARGIN + (SIDE - 2.0 * MARGIN) * map.places[2 * point],
          MARGIN + (SIDE - 2.0 * MARGIN) * map.places[2 * point + 1],
          radius,
          groups.get(colouring.ofPoint()[point]).rgb(),
          false);
    }
    canvas.text(lines.getFirst(), SIDE, MARGIN + 4, TEXT_SIZE);
    for (int row = 1; row < lines.size(); row++) {
      int y = MARGIN + 12 + row * LINE;
      if (row <= MOST_GROUPS) {
        canvas.dot(SIDE + 6, y - 5, 6, groups.get(row - 1).rgb(), true);
      }
      canvas.text(lines.get(row), SIDE + INDENT, y, TEXT_SIZE);
    }
    canvas.writeTo(out);
  }

  /** A heading, a line for each of the largest groups, and one for any others. */
  private static List<String> legend(NodeMap map, Colouring colouring) {
    List<String> lines = new ArrayList<>();
    int all = map.network.nodes();
    String sample = map.points() < all ? "A sample of " + count(map.points()) + " of " : "";
    lines.add(sample + count(all) + (all == 1 ? " node, by " : " nodes, by ") + colouring.by());
    for (Group group : colouring.groups().stream().limit(MOST_GROUPS).toList()) {
      lines.add(printable(group.name()) + " (" + count(group.size()) + ")");
    }
    if (colouring.groups().size() > MOST_GROUPS) {
      lines.add("and " + count(colouring.groups().size() - MOST_GROUPS) + " more");
    }
    return lines;
  }

  private static String printable(String name) {
    String clean = UNPRINTABLE.matcher(name).replaceAll(" ");
    return clean.codePointCount(0, clean.length()) <= LONGEST_NAME
        ? clean
        : clean.substring(0, clean.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…";
  }

  private static String count(int number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
