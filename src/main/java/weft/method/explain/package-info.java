/** What methods offer to {@code weft explain}. */
package weft.method.explain;
