/** A document network in memory: immutable, in primitive arrays, with nodes numbered from 0. */
package weft.network;
