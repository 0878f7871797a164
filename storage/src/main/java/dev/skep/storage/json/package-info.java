/**
 * JsonSerDe: a JSON object is a row, and lies within one line. A line is only walked far enough to find where each member's value lies, and values
 * are decoded on demand like any other cells, which a general JSON parser cannot do.
 */
@NullMarked
package dev.skep.storage.json;

import org.jspecify.annotations.NullMarked;
