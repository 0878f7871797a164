package dev.skep.catalog;

/** What a user's file commands must not do to a path. */
public enum Protection {
    NONE,
    /** It is or holds a home, a system directory or the warehouse. Files may be put in it, but it stays where it is. */
    PRECIOUS,
    /** It is part of the metastore, its backups, the staging directories or the trash, which only Skep changes. */
    INTERNAL;

    /** Begins the names of the staging and trash directories that lie among a user's files. */
    public static final String WORKSPACE_PREFIX = ".skep-";
}
