/**
 * Finds what a file holds beyond the rows that its table reads, before UPDATE, DELETE, MERGE or CONCATENATE replaces the
 * file with those rows. {@link dev.skep.storage.rewrite.RewriteCheck} is the way in. Readers of files without types
 * report their own losses; a file that declares its types is read a second time in those, and the values are compared.
 */
@NullMarked
package dev.skep.storage.rewrite;

import org.jspecify.annotations.NullMarked;
