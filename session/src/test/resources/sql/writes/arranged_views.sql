-- modes: default, single, parallel

CREATE TABLE t (k int, n int);
INSERT INTO t VALUES (2, 5), (1, 9), (2, 1), (1, 3), (3, 4), (1, 7);
CREATE MATERIALIZED VIEW v DISTRIBUTED ON (k) SORTED ON (n) AS SELECT n, k FROM t;
-- differs: Hive fails at this
INSERT INTO t VALUES (1, 0), (2, 2);
ALTER MATERIALIZED VIEW v REBUILD;
SELECT k, count(DISTINCT input__file__name), count(*) FROM v GROUP BY k;
--> 1|1|4
--> 2|1|3
--> 3|1|1
SELECT count(*) FROM (
  SELECT n, lag(n) OVER (PARTITION BY input__file__name ORDER BY block__offset__inside__file) AS earlier FROM v) x
WHERE earlier > n;
--> 0
SHOW CREATE TABLE v;
-- contains: DISTRIBUTED ON (`k`) SORTED ON (`n`)

CREATE MATERIALIZED VIEW c PARTITIONED ON (k) CLUSTERED ON (n) AS SELECT n, k FROM t;
SHOW CREATE TABLE c;
-- contains: CLUSTERED ON (`n`)
SELECT count(*) FROM c;
--> 8
CREATE MATERIALIZED VIEW w CLUSTERED ON (m) AS SELECT n FROM t;
-- error: There is no column m
CREATE TABLE w (n int) CLUSTERED ON (n);
-- error: only for materialized views
