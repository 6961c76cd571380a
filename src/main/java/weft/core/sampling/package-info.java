/**
 * What the skip-gram engine trains on. The CPU draws with these classes, and a card with their
 * twins in {@code kernels/samplers.cuh}, which give the same sequences.
 */
package weft.core.sampling;
