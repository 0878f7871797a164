-- An overflow names what the user wrote, and no column that the planner made.

CREATE TABLE t (a int, b int);
INSERT INTO t VALUES (2000000000, 5), (2000000000, 5);

SELECT max(a) * max(b) FROM t;
-- error: Write CAST(max(a) AS bigint) * max(b)

SELECT (a + 1) * b, a + 1 FROM t;
-- error: Write CAST((a + 1) AS bigint) * b

SELECT (a + b) * 2 FROM t GROUP BY a + b;
-- error: Write CAST((a + b) AS bigint) * 2

SELECT (a + b) * 2 FROM t GROUP BY a + b WITH ROLLUP;
-- error: Write CAST((a + b) AS bigint) * 2

SELECT a * row_number() OVER (ORDER BY b) FROM t;
-- error: Write CAST(a AS bigint) * row_number() OVER (...)

SELECT a * (SELECT max(b) FROM t) FROM t;
-- error: Write CAST(a AS bigint) *

SELECT CAST(9223372036854775807 - b AS int) FROM t;
-- error: AS bigint)
