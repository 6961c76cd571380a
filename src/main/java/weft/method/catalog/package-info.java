/** The list of methods. It stands apart so that the shared steps need not know them. */
package weft.method.catalog;
