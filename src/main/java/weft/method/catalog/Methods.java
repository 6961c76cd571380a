package weft.method.catalog;

import java.util.List;
import java.util.function.Predicate;
import weft.core.WeftException;
import weft.method.GraRep;
import weft.method.Laplacian;
import weft.method.Lsa;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Tadw;
import weft.method.Tene;
import weft.method.attention.Cane;
import weft.method.attention.Matan;
import weft.method.baselines.Asne;
import weft.method.baselines.Naive;
import weft.method.cahne.Cahne;
import weft.method.encoder.GvnrT;
import weft.method.encoder.Idne;
import weft.method.skipgram.Gvnr;
import weft.method.skipgram.Line;
import weft.method.skipgram.NodeWalks;
import weft.method.weave.Weave;
import weft.method.words.Geld;
import weft.method.words.Rle;

/** Every method that Weft has, the default first. */
public final class Methods {
  public static final List<Recipe> ALL =
      List.of(
          Weave.RECIPE,
          Cahne.Variant.ATTENTION.recipe(),
          Cahne.Variant.PLAIN.recipe(),
          Cahne.Variant.STRUCTURE.recipe(),
          Cane.RECIPE,
          Matan.RECIPE,
          Lsa.RECIPE,
          Tadw.RECIPE,
          Tene.RECIPE,
          Asne.RECIPE,
          Naive.RECIPE,
          Rle.RECIPE,
          Geld.RECIPE,
          GvnrT.RECIPE,
          Idne.RECIPE,
          GraRep.RECIPE,
          Laplacian.RECIPE,
          NodeWalks.DEEPWALK,
          NodeWalks.NODE2VEC,
          Line.RECIPE,
          Gvnr.RECIPE);

  private Methods() {}

  public static Recipe named(String name) {
    return ALL.stream()
        .filter(recipe -> recipe.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new WeftException(
                    "there is no method '" + name + "'; choose from " + names(_ -> true)));
  }

  /** Refuses a method that cannot place new nodes. */
  public static Method.Inductive inductive(String name, Method method) {
    if (method instanceof Method.Inductive inductive) {
      return inductive;
    }
    throw new WeftException(
        name + " cannot embed new nodes; these methods can: " + names(Recipe::isInductive));
  }

  public static String names(Predicate<Recipe> which) {
    return String.join(", ", ALL.stream().filter(which).map(Recipe::name).toList());
  }
}
