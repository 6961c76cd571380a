/**
 * The embedding methods and the steps that they share. A method is written once, against {@link
 * weft.compute.Backend}, and starts at {@link weft.method.Method}.
 */
package weft.method;
