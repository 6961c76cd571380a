/** The methods that run on the lock-free skip-gram engine. */
package weft.method.skipgram;
