package weft.network;

import java.util.List;
import weft.core.Csr;

/**
 * New nodes for a trained model.
 *
 * @param content in the model's vocabulary and feature columns, other words being dropped
 * @param links row i lists, in rising order, the model's nodes that newcomer i is linked to in
 *     either direction, with weights that average 1
 */
public record Newcomers(List<String> ids, Content content, Csr links) {}
