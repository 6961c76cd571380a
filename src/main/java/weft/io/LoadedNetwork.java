package weft.io;

import java.util.List;
import java.util.Map;
import weft.network.Network;

/**
 * A network and the account of reading it.
 *
 * @param documents how many of the first nodes come from documents or feature rows
 * @param notes short lines for the user on what was understood and what was dropped
 * @param sha256 the hash of each input's raw bytes, under "edges", "docs", "features", "featureIds"
 *     and "wordVectors", and under "featureNames" that of the features' names in a header
 */
public record LoadedNetwork(
    Network network,
    int documents,
    List<String> notes,
    Map<String, String> sha256,
    Coverage coverage) {}
