package weft.api;

/**
 * One row of an answer.
 *
 * @param query a node's id, a text, or a text's line number
 * @param rank its place in the list that it belongs to, from 1
 */
public record Match(String query, String node, float score, int rank) {}
