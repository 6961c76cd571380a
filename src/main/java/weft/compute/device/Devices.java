package weft.compute.device;

import java.util.List;
import java.util.Optional;
import weft.compute.Backend;
import weft.compute.check.Case;
import weft.compute.check.Size;
import weft.compute.cpu.CpuBackend;
import weft.compute.cuda.CudaBackend;
import weft.compute.cuda.Driver;
import weft.compute.cuda.Driver.Card;
import weft.core.Seed;
import weft.core.WeftException;
import weft.core.Workers;

/** Opens the device that was asked for. Only {@code auto} ever settles for another. */
public final class Devices {
  /** An open back end, and why it is this one. */
  public record Chosen(Backend backend, String reason) {}

  private Devices() {}

  public static Chosen open(DeviceChoice choice, Workers workers) {
    if (choice.kind() == DeviceChoice.Kind.CPU) {
      return new Chosen(new CpuBackend(workers), "as asked");
    }
    try {
      return new Chosen(firstWorking(cards(choice), workers), "which passed its start-up check");
    } catch (WeftException e) {
      if (choice.kind() == DeviceChoice.Kind.CUDA) {
        throw new WeftException("cannot use the GPU: " + e.getMessage(), e);
      }
      return new Chosen(new CpuBackend(workers), "because " + e.getMessage());
    }
  }

  /** The cards that the choice allows, at least one; otherwise throws with the cause. */
  public static List<Card> cards(DeviceChoice choice) {
    List<Card> cards = Driver.cards();
    if (choice.card().isEmpty()) {
      return cards;
    }
    int index = choice.card().getAsInt();
    WeftException.require(
        index < cards.size(),
        "there is no cuda:%d; the last card is cuda:%d",
        index,
        cards.size() - 1);
    return List.of(cards.get(index));
  }

  /** The names of the cards that work, if the choice allows more than one card. */
  public static List<String> workingAmongSeveral(DeviceChoice choice) {
    try {
      List<Card> cards = choice.kind() == DeviceChoice.Kind.CPU ? List.of() : cards(choice);
      return cards.stream()
          .filter(card -> cards.size() > 1 && fault(card).isEmpty())
          .map(card -> "cuda:" + card.index())
          .toList();
    } catch (WeftException _) {
      // There is no card, and opening the choice will say why.
      return List.of();
    }
  }

  /** Why a card cannot be used, unless it can. */
  public static Optional<String> fault(Card card) {
    try (Backend _ = openChecked(card, new Workers(1))) {
      return Optional.empty();
    } catch (WeftException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  /** Opens a card once it has given the right answers on a tiny case of every operation. */
  public static Backend openChecked(Card card, Workers workers) {
    Backend backend = new CudaBackend(card, CudaBackend.Tuning.of(card), workers);
    try {
      for (Case operation : Case.values()) {
        WeftException.require(
            operation.agrees(backend, Size.TINY, Seed.of(0)),
            "%s gives wrong answers for %s",
            backend.description(),
            operation.label());
      }
      return backend;
    } catch (RuntimeException e) {
      backend.close();
      throw e;
    }
  }

  private static Backend firstWorking(List<Card> cards, Workers workers) {
    try {
      return openChecked(cards.getFirst(), workers);
    } catch (WeftException e) {
      if (cards.size() == 1) {
        throw e;
      }
      return firstWorking(cards.subList(1, cards.size()), workers);
    }
  }
}
