/** Chooses and opens a back end. */
package weft.compute.device;
