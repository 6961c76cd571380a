/** The two trained baselines that CAHNE's paper compares with: the naive combination and ASNE. */
package weft.method.baselines;
