/**
 * The operations that every method is built from. Start at {@link weft.compute.Backend}; one call
 * covers a whole batch, and nothing here knows a method's name.
 *
 * <p>Every output row has one owner, which gathers its terms in a fixed order, so results repeat
 * bit for bit on a given device. A new operation brings both back ends and a case in {@code
 * weft.compute.check}.
 */
package weft.compute;
