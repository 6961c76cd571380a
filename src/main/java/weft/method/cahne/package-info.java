/** CAHNE. Start at {@link weft.method.cahne.Cahne}; {@code docs/cahne.md} gives the formulas. */
package weft.method.cahne;
