package weft.io;

import java.util.List;
import weft.network.Labels;

/**
 * Labels and the account of reading them.
 *
 * @param notes short lines for the user on what was understood and what was left out
 * @param sha256 the hash of the file's raw bytes
 */
public record LoadedLabels(Labels labels, List<String> notes, String sha256) {}
