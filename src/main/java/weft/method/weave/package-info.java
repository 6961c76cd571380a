/** weave, Weft's own method. Start at {@link weft.method.weave.Weave}. */
package weft.method.weave;
