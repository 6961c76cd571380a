/** Measures how good a method's vectors are. */
package weft.evaluate;
