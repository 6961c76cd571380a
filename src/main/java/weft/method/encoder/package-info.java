/** Methods that encode a text as a weighted sum of word vectors, and train those on the links. */
package weft.method.encoder;
