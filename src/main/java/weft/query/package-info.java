/** Answers questions about a trained model, from its folder alone. */
package weft.query;
