package weft.io;

import org.jspecify.annotations.Nullable;

/** Recognises files that would be misread as lines of edges or documents. */
final class OtherFormats {
  private static final String[][] START_AND_NAME = {
    {"<!doctype", "an HTML page"},
    {"<html", "an HTML page"},
    {"<?xml", "XML"},
    {"<graphml", "XML"},
    {"version https://git-lfs", "a Git LFS pointer"},
    {"*Vertices", "Pajek"},
    {"graph [", "GML"},
    {"[{", "a JSON array"},
    {"```", "Markdown"},
    {"PAR1\u0015", "Parquet in a pipe, in gzip or in place of a list"},
    {"PK\u0003\u0004", "a zip archive or an Excel workbook"},
    {"\0NUMPY", "a NumPy array  in a pipe, in gzip or in place of text"},
    {"\0\u0004\0", "a Python pickle"},
    {"\0\u0005\0", "a Python pickle"},
    {"MATLAB 5.0", "a MATLAB file (scipy.io.mmwrite saves its matrices as Matrix Market)"},
  };

  private OtherFormats() {}

  /** What a file with this first line is, or null if it may be plain text. */
  static @Nullable String recognise(String firstLine) {
    String line = firstLine.strip();
    for (String[] format : START_AND_NAME) {
      if (line.regionMatches(true, 0, format[0], 0, format[0].length())) {
        return format[1];
      }
    }
    return line.equals("[") || line.equals("{") ? "JSON that spans lines" : null;
  }
}
