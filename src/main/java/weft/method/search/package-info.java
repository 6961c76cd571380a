/** Exact searches among vectors, which queries and evaluations share. */
package weft.method.search;
