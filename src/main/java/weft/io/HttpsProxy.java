package weft.io;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proxy that the environment names, which Java does not look for. */
record HttpsProxy(String address, String exceptions) {
  static HttpsProxy of(Map<String, String> environment) {
    return new HttpsProxy(value(environment, "https_proxy"), value(environment, "no_proxy"));
  }

  /** Null leaves the choice to Java's own settings. */
  @Nullable Proxy toReach(URI target) throws IOException {
    if (address.isEmpty() || !"https".equals(target.getScheme()) || isExcepted(target.getHost())) {
      return null;
    }
    try {
      URI proxy = URI.create(address.contains("://") ? address : "http://" + address);
      if ("http".equals(proxy.getScheme()) && proxy.getHost() != null) {
        int port = proxy.getPort() < 0 ? 80 : proxy.getPort();
        return new Proxy(
            Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), port));
      }
    } catch (IllegalArgumentException _) {
      // Its message would show the address, which may hold a password.
    }
    throw new IOException("https_proxy must have the form http://HOST:PORT");
  }

  private boolean isExcepted(@Nullable String host) {
    return Stream.of(exceptions.split(",", -1))
        .map(name -> name.strip().replaceFirst("^\\*?\\.", ""))
        .anyMatch(name -> name.equals("*") || ("." + host).endsWith("." + name));
  }

  private static String value(Map<String, String> environment, String name) {
    return environment.getOrDefault(
        name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""));
  }
}
