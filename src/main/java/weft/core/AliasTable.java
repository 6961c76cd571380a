package weft.core;

/**
 * Draws from fixed chances in constant time (Walker's method): pick a bucket evenly, then keep it
 * or take its alias.
 */
public record AliasTable(float[] keep, int[] alias) {
  /** The masses are not negative, and not all zero. One of zero is never drawn. */
  public static AliasTable of(double[] masses) {
    int count = masses.length;
    double total = 0;
    int heaviest = 0;
    for (int i = 0; i < count; i++) {
      total += masses[i];
      heaviest = masses[i] > masses[heaviest] ? i : heaviest;
    }
    double[] load = new double[count];
    // Buckets with room stack up from the front, overfull ones from the back.
    int[] waiting = new int[count];
    int light = 0;
    int heavy = count;
    for (int i = 0; i < count; i++) {
      load[i] = masses[i] / total * count;
      waiting[load[i] < 1 ? light++ : --heavy] = i;
    }
    AliasTable table = new AliasTable(new float[count], new int[count]);
    while (light > 0) {
      int bucket = waiting[--light];
      // Only rounding can leave a bucket with room and no donor.
      int donor = heavy < count ? waiting[heavy] : heaviest;
      table.keep[bucket] = (float) load[bucket];
      table.alias[bucket] = donor;
      load[donor] -= 1 - load[bucket];
      if (heavy < count && load[donor] < 1) {
        heavy++;
        waiting[light++] = donor;
      }
    }
    for (; heavy < count; heavy++) {
      table.keep[waiting[heavy]] = 1;
    }
    return table;
  }

  public int draw(Seed seed, long counter) {
    int bucket = seed.below(2 * counter, keep.length);
    // By the sign bit: a branch here would go either way at random.
    int kept = Float.floatToRawIntBits(seed.uniform(2 * counter + 1) - keep[bucket]) >> 31;
    return (bucket & kept) | (alias[bucket] & ~kept);
  }
}
