package weft.io;

import java.util.Arrays;
import java.util.List;

/** Numbers the forms of words as they are met, and knows each one's stem. */
final class Vocabulary {
  static final int DROPPED = -1;

  private final Numbering forms = new Numbering();
  private final Numbering stems = new Numbering();
  private final IntList stemOfForm = new IntList();

  int formNumber(Analyser.Word word) {
    int form = forms.numberOf(word.form());
    if (form == stemOfForm.size()) {
      stemOfForm.add(stems.numberOf(word.stem()));
    }
    return form;
  }

  int forms() {
    return forms.size();
  }

  List<String> stems() {
    return stems.names();
  }

  int[] stemOfForm() {
    return stemOfForm.toArray();
  }

  /** For each form, the place of its stem among {@code kept}, or {@link #DROPPED}. */
  int[] placesOfForms(List<String> kept) {
    int[] placeOfStem = new int[stems.size()];
    Arrays.fill(placeOfStem, DROPPED);
    for (int place = 0; place < kept.size(); place++) {
      int stem = stems.find(kept.get(place));
      if (stem != StringIntMap.ABSENT) {
        placeOfStem[stem] = place;
      }
    }
    int[] places = new int[forms()];
    Arrays.setAll(places, form -> placeOfStem[stemOfForm.get(form)]);
    return places;
  }

  /** For each of some stems that were met, its commonest form; alphabetical among equals. */
  List<String> commonestForms(List<String> kept, int[] formCounts) {
    int[] places = placesOfForms(kept);
    List<String> names = forms.names();
    String[] best = new String[kept.size()];
    int[] most = new int[kept.size()];
    for (int form = 0; form < places.length; form++) {
      int place = places[form];
      if (place == DROPPED || formCounts[form] < most[place]) {
        continue;
      }
      String name = names.get(form);
      if (best[place] == null
          || formCounts[form] > most[place]
          || name.compareTo(best[place]) < 0) {
        best[place] = name;
        most[place] = formCounts[form];
      }
    }
    return List.of(best);
  }
}
