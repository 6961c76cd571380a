package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.io.Messages;

/**
 * The report as one HTML file. Whatever came from the user lies in one block of JSON, which the
 * scripts put on the page as text; the page's policy lets it load nothing and run nothing else.
 */
public final class Page {
  private static final List<String> SCRIPTS =
      List.of("dom.js", "charts.js", "figures.js", "points.js", "view.js", "explorer.js");
  private static final String MARK = "<meta name=\"generator\" content=\"Weft report\">";
  private static final int HEAD_BYTES = 256;

  private static final JsonFactory IN_SCRIPT =
      new JsonFactoryBuilder()
          .characterEscapes(new NoTags())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  /** Without a {@code <}, no text can end the script element or open a comment in it. */
  private static final class NoTags extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes['<'] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return null;
    }
  }

  private Page() {}

  /** The data are what {@link PageData} makes. */
  public static void write(Map<String, Object> data, OutputStream out) throws IOException {
    StringBuilder scripts = new StringBuilder("'use strict';\n");
    for (String name : SCRIPTS) {
      scripts.append(resource(name));
    }
    String style = resource("page.css");
    String page =
        resource("page.html")
            .replace("{{style hash}}", hash(style))
            .replace("{{script hash}}", hash(scripts.toString()))
            .replace("{{style}}", style)
            .replace("{{script}}", scripts);
    String slot = "{{data}}";
    int at = page.indexOf(slot);
    out.write(page.substring(0, at).getBytes(UTF_8));
    JSON.builder(IN_SCRIPT).enable(JSON.Feature.WRITE_NULL_PROPERTIES).build().write(data, out);
    out.write(page.substring(at + slot.length()).getBytes(UTF_8));
  }

  /** Whether Weft wrote this file. */
  public static boolean isPage(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).contains(MARK);
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
  }

  /** Browsers hash a script after they have turned its line ends into LF. */
  private static String resource(String name) throws IOException {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String source) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every Java has SHA-256", e);
    }
  }
}
