/** Runs a grid of datasets, methods, seeds and tasks on all the devices at hand. */
package weft.batch;
