package weft.io;

/** The start of a text, to show in place of it. */
public final class Openings {
  public static final int LONGEST = 240;

  private Openings() {}

  /** At most {@link #LONGEST} chars and an ellipsis, cut between words where there are any. */
  public static String of(String text) {
    String whole = text.strip();
    if (whole.length() <= LONGEST) {
      return whole;
    }
    int space = whole.lastIndexOf(' ', LONGEST);
    int end = space > LONGEST / 2 ? space : LONGEST;
    return whole.substring(0, Character.isLowSurrogate(whole.charAt(end)) ? end - 1 : end) + "…";
  }
}
