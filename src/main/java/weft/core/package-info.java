/** Plain building blocks that every layer shares. Nothing here imports another part of Weft. */
package weft.core;
