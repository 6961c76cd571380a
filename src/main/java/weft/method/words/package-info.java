/** Methods that place documents among word vectors, which are read from a file or trained first. */
package weft.method.words;
