package weft.io;

import dev.hardwood.InputFile;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.CompressionCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Checks a column's pages first, since the library allocates whatever their headers ask for. */
final class ParquetPages {
  private static final List<String> CODECS = List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD");

  /** Pages are usually a megabyte. Past these sizes, one must be large in the file too. */
  private static final long FREE_BYTES = 1 << 26;

  private static final long FREE_VALUES = 1 << 23;
  private static final long MOST_GROWTH = 1024;

  private ParquetPages() {}

  static void check(InputFile file, ColumnChunk chunk) throws IOException {
    CompressionCodec codec = chunk.metaData().codec();
    if (!CODECS.contains(codec.name())) {
      throw new IOException("it uses " + codec + "; save it with Snappy, gzip or Zstandard");
    }
    if (chunk.metaData().numValues() == 0) {
      return;
    }
    int length = Math.toIntExact(chunk.metaData().totalCompressedSize());
    ByteBuffer pages = file.readRange(chunk.chunkStartOffset(), length);
    for (long at = 0; at < length; ) {
      ThriftCompactReader reader = new ThriftCompactReader(pages, (int) at);
      PageHeader page = PageHeaderReader.read(reader);
      long stored = page.compressedPageSize();
      if (stored < 0
          || stored > length - at
          || page.uncompressedPageSize() > FREE_BYTES + MOST_GROWTH * stored
          || values(page) > FREE_VALUES + MOST_GROWTH * stored) {
        throw new IOException(
            "the page at byte " + (chunk.chunkStartOffset() + at) + " claims more than it holds");
      }
      at += reader.getBytesRead() + stored;
    }
  }

  private static int values(PageHeader page) {
    if (page.dataPageHeader() != null) {
      return page.dataPageHeader().numValues();
    }
    if (page.dataPageHeaderV2() != null) {
      return page.dataPageHeaderV2().numValues();
    }
    return page.dictionaryPageHeader() == null ? 0 : page.dictionaryPageHeader().numValues();
  }
}
