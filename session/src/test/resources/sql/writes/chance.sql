-- modes: default, unoptimized

-- A condition or a source that differs from run to run is evaluated once for each row.
-- With one row a file, a second draw would leave 150 of these 200 rows; one draw leaves 100, give or take 7.
CREATE TABLE numbers AS SELECT pos AS n FROM (SELECT posexplode(split(space(199), ' ')) AS (pos, s)) x;
CREATE TABLE t (n int, a double, b double) PARTITIONED BY (p int);
INSERT INTO t SELECT n, 0, 0, n FROM numbers;
-- differs: Hive fails at this
DELETE FROM t WHERE rand() < 0.5;
SELECT count(*) BETWEEN 60 AND 135 FROM t;
--> true
RESTORE TABLE t;

-- All assignments go by the same draw.
UPDATE t SET a = 1, b = 1 WHERE rand() < 0.5;
SELECT count(*), sum(a) BETWEEN 65 AND 140, sum(abs(a - b)) FROM t;
--> 200|true|0.0

-- Each row of the source is either matched or inserted, once.
MERGE INTO t USING (SELECT n FROM (SELECT n + 100 AS n, rand() AS r FROM numbers ORDER BY r LIMIT 40) x) s ON t.n = s.n
WHEN MATCHED THEN UPDATE SET a = 2 WHEN NOT MATCHED THEN INSERT VALUES (s.n, 2, 0, 0);
SELECT count(*), count(DISTINCT n) FROM t WHERE a = 2;
--> 40|40
SELECT count(*) FROM t WHERE n < 200;
--> 200

MERGE INTO t USING (SELECT -1 - n AS n FROM numbers ORDER BY rand() LIMIT 3) s ON t.n = s.n
WHEN NOT MATCHED THEN INSERT VALUES (s.n, 3, 0, 0);
SELECT count(*) FROM t WHERE n < 200;
--> 203

MERGE INTO t USING numbers s ON t.n = s.n AND rand() < 0.5
WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.n, 0, 0, 0);
-- error: must give the same answer each time
