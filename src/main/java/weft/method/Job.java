package weft.method;

import weft.compute.Backend;
import weft.core.Seed;
import weft.core.Workers;

/** What a fit runs on: a device, host threads to prepare its data, a seed and a listener. */
public record Job(Backend backend, Workers workers, Seed seed, Progress progress) {}
