package weft.io;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import weft.core.WeftException;
import weft.io.KnownDataset.Part;

/**
 * Keeps the files of known datasets. A file is used only if it has its pinned hash, and it appears
 * by rename, so processes may share the folder.
 *
 * @param base the address under which each dataset's origin lies
 */
public record DatasetCache(Path folder, String base, int timeoutMillis, HttpsProxy proxy) {
  static final int MOST_BYTES = 1 << 25;

  private static final String GITHUB = "https://raw.githubusercontent.com";
  private static final int TIMEOUT_MILLIS = 30_000;

  /** As XDG_CACHE_HOME, HOME, WEFT_DATASET_MIRROR, https_proxy and no_proxy say. */
  public static DatasetCache of(Map<String, String> environment) {
    Path caches = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
    if (!caches.isAbsolute()) {
      caches = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache");
    }
    String mirror = environment.getOrDefault("WEFT_DATASET_MIRROR", "").replaceFirst("/+$", "");
    return new DatasetCache(
        caches.resolve("weft", "datasets"),
        mirror.isEmpty() ? GITHUB : mirror,
        TIMEOUT_MILLIS,
        HttpsProxy.of(environment));
  }

  public Path placeOf(KnownDataset dataset, Part part) {
    return folder.resolve(dataset.name()).resolve(Path.of(part.path()).getFileName());
  }

  /** Downloads each file that is missing or damaged. */
  public void fetch(KnownDataset dataset, Consumer<String> notes) {
    notes.accept(dataset.name() + ": " + dataset.credit() + "; licence: " + dataset.licence());
    for (Part part : dataset.parts()) {
      Path place = placeOf(dataset, part);
      if (isIntact(place, part)) {
        continue;
      }
      StagedFile file = StagedFile.claim(place, List.of());
      String address = base + "/" + dataset.origin() + "/" + part.path();
      // A mirror's address may hold a password.
      String shown = address.replaceFirst("//[^/]*@", "//");
      notes.accept((Files.exists(place) ? place + " is damaged; " : "") + "downloading " + shown);
      byte[] bytes;
      try {
        bytes = download(address, part);
      } catch (IOException e) {
        String cause = e instanceof UnknownHostException ? "no such host" : e.getMessage();
        throw new WeftException(
            "cannot download %s: %s. Fetch it some other way, and save it as %s"
                .formatted(shown, cause, place),
            e);
      }
      file.write(out -> out.write(bytes));
    }
  }

  private static boolean isIntact(Path place, Part part) {
    if (!Files.isRegularFile(place)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(place)) {
      return Sha256.of(in.readNBytes(MOST_BYTES + 1)).equals(part.sha256());
    } catch (IOException e) {
      throw Messages.cannot("read", place, e);
    }
  }

  private byte[] download(String address, Part part) throws IOException {
    HttpURLConnection connection = connect(address);
    try {
      connection.setConnectTimeout(timeoutMillis);
      connection.setReadTimeout(timeoutMillis);
      if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw new IOException("the server answered " + connection.getResponseCode());
      }
      byte[] bytes = connection.getInputStream().readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IOException("it is larger than " + (MOST_BYTES >> 20) + " MiB");
      }
      if (!Sha256.of(bytes).equals(part.sha256())) {
        throw new IOException("its SHA-256 is not " + part.sha256());
      }
      return bytes;
    } finally {
      connection.disconnect();
    }
  }

  private HttpURLConnection connect(String address) throws IOException {
    try {
      URI target = URI.create(address);
      Proxy through = proxy.toReach(target);
      URL url = target.toURL();
      if ((through == null ? url.openConnection() : url.openConnection(through))
          instanceof HttpURLConnection http) {
        return http;
      }
    } catch (IllegalArgumentException _) {
      // Not an address at all, which has the same remedy.
    }
    throw new IOException("WEFT_DATASET_MIRROR must be an http or https address");
  }
}
