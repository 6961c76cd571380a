/**
 * The table of kernel cases. Describing a case once in {@link weft.compute.check.Case} earns it
 * parity with plain double-precision loops, finite-difference gradients and timing, on every back
 * end. It ships, so that users can run it on their own card.
 */
package weft.compute.check;
