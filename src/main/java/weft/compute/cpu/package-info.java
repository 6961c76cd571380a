/**
 * The CPU back end, on the Vector API. Its few vector loops are in {@code DenseTile} and the
 * classes named {@code *Loops}; everything else arranges calls to them. They follow three rules,
 * for the JIT's sake:
 *
 * <ul>
 *   <li>No vector crosses a call, not even to a helper: where inlining stops, it becomes an object.
 *   <li>No loop has modes: a branch first taken late sends the loop back to the interpreter.
 *   <li>No {@code reduceLanes}, {@code EXP} or {@code LOG}: they round differently before and after
 *       compilation, which would break "same seed, same bytes".
 * </ul>
 */
package weft.compute.cpu;
