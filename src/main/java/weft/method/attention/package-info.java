/** Methods in which two texts weigh each other's words, so that a pair has a score of its own. */
package weft.method.attention;
