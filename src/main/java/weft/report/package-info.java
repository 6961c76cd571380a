/** The map of a network's vectors, its pictures, and the page that shows it with the results. */
package weft.report;
