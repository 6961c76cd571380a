/**
 * The CUDA back end: the host side of {@code kernels/}, through JCuda's binding of the driver API.
 * All work goes to one stream and is asynchronous; copies to and from the host wait for it.
 */
package weft.compute.cuda;
