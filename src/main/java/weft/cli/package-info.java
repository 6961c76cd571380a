/** The command line: one thin class per verb. Results go to stdout, and all else to stderr. */
package weft.cli;
