package dev.skep.storage.remote;

/** The size of a file system, and how much more can be written to it, in bytes. */
public record DiskSpace(long total, long free) {}
