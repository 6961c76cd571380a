/**
 * Files in and out. {@link weft.io.NetworkReader} loads edges, documents and features, {@link
 * weft.io.NewcomerReader} does so for a trained model, {@link weft.io.ModelFolder} saves and loads
 * models, and {@link weft.io.GeneratedFiles} writes generated networks. Bad input raises a {@link
 * weft.core.WeftException} that names file, line and cause.
 */
package weft.io;
