/**
 * Weft for Java programs, and for its own command line. Start at {@link weft.api.Weft}. Whatever a
 * user can put right is thrown as a {@link weft.core.WeftException} with a message of one line.
 */
package weft.api;
