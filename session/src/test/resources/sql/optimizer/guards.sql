-- formats: orc

-- Rows 3 and 4 make x * 1000 and xpath_int(doc, ...) fail. Each query has a guard that excludes them.
CREATE TABLE a (k int, kind string, ok boolean, x int, doc string, b bigint);
INSERT INTO a VALUES
  (1, 'p', true, 1, '<n>1</n>', 1), (2, 'q', true, 2, '<n>2</n>', 2),
  (3, 'bad', false, 2000000000, '<', 9223372036854775807), (4, 'bad', NULL, 2000000000, '<', 9223372036854775807);
CREATE TABLE good (k int, kind string, y int);
INSERT INTO good VALUES (1, 'p', 1000), (2, 'q', 2000);
CREATE TABLE c (y int);
INSERT INTO c VALUES (1000);

-- Without a guard, the errors are raised.
SELECT k FROM a WHERE x * 1000 > 0;
-- error: Overflow in x * 1000
SELECT a.k FROM a JOIN good ON a.k = good.k + 1 WHERE x * 1000 > 0;
-- error: Overflow in x * 1000
SELECT a.k FROM a JOIN good ON a.k = good.k + 1 AND x * 1000 = y;
-- error: Overflow in x * 1000
SELECT k FROM good WHERE EXISTS (SELECT 1 FROM a WHERE a.k = good.k + 1 AND x * 1000 > 5000);
-- error: Overflow in x * 1000
SELECT (SELECT sum(b) FROM a WHERE a.kind = g.kind) FROM (SELECT 'bad' AS kind) g;
-- error: Overflow in sum(b)

-- Branches and earlier conjuncts
SELECT k, if(ok, x * 1000, 0), CASE WHEN k > 2 THEN 0 ELSE x * 1000 END, coalesce(if(k > 2, 0, NULL), x * 1000),
    k > 2 OR x * 1000 > 1000, k < 3 AND x * 1000 > 1000
FROM a WHERE k IN (2, 4);
--> 2|2000|2000|2000|true|true
--> 4|0|0|0|true|false
SELECT sum(if(ok, x * 1000, NULL)), count(DISTINCT if(ok, x * 1000, NULL)) FROM a;
--> 3000|2
SELECT k FROM a WHERE length(kind) = 1 AND x * 1000 > 1000;
--> 2
SELECT k FROM a WHERE rand() + k < 3 AND x * 1000 > 1000;
--> 2
SELECT k FROM a WHERE (kind = 'p' AND x * 1000 > 1000) OR (kind = 'q' AND x * 1000 > 1000);
--> 2
SELECT k FROM a WHERE (kind = 'p' AND x * 1000 > 0 AND b * 2 = 2) OR (kind = 'q' AND x * 1000 > 0 AND b * 2 = 2);
--> 1
SELECT count(*) FROM a WHERE k = 1 OR k > 2 OR k IN (x * 1000, 2);
--> 4
SELECT count(*) FROM a WHERE if(nullif(doc, '<') <> '' AND xpath_int(doc, 'n') > 0, 1, k) = 1;
--> 2
SELECT count(*) FROM a WHERE k = 9 OR (nullif(doc, '<') <> '' AND xpath_int(doc, 'n') > 0);
--> 2

-- Constants in a branch that no row takes
SELECT count(*) FROM a
WHERE CASE WHEN k < 9 THEN true WHEN b = 2147483647 + 1 THEN k IN (2147483647 + 1, 2) ELSE CAST(300 AS tinyint) = 1 END;
--> 4

-- Repeated expressions, and the cut-off of a top-N
SELECT k + 1, x * 1000 FROM a WHERE k + 1 < 4 AND x * 1000 > 0 ORDER BY 2 DESC LIMIT 1;
--> 3|2000

-- The WHERE of a subquery
SELECT k FROM (SELECT * FROM a WHERE length(kind) = 1) s WHERE x * 1000 > 1000;
--> 2
SELECT x FROM (SELECT x, count(*) AS n FROM a GROUP BY x) s WHERE n = 1 AND x * 1000 > 1000;
--> 2
SELECT x FROM a GROUP BY x HAVING CASE WHEN count(*) = 1 THEN x * 1000 > 1000 END;
--> 2
SELECT k FROM (SELECT k, x, count(*) OVER (PARTITION BY x) AS n FROM a) s WHERE n = 1 AND x * 1000 > 1000;
--> 2
SELECT k FROM a LATERAL VIEW explode(if(ok, array(1), NULL)) e AS one WHERE x * 1000 > 1000;
--> 2

-- Joins that drop the row
SELECT a.k FROM a JOIN good ON a.k = good.k WHERE x * 1000 > 1000 AND xpath_int(doc, 'n') = 2;
--> 2
SELECT a.k FROM good LEFT JOIN a ON a.k = good.k AND CAST(b AS int) > 1;
--> NULL
--> 2
SELECT k FROM a LEFT SEMI JOIN good ON a.k = good.k WHERE x * 1000 > 1000;
--> 2
SELECT a.k FROM a LEFT JOIN good ON a.k = good.k WHERE good.k IS NOT NULL AND x * 1000 > 1000;
--> 2
SELECT a.k FROM c, a, good WHERE a.k = good.k AND x * 1000 = c.y;
--> 1
SELECT a.k FROM a JOIN good ON a.k = good.k JOIN c ON x * 1000 = c.y;
--> 1
SELECT a.k FROM a JOIN good ON a.kind = good.kind AND xpath_int(doc, 'n') = good.k;
--> 1
--> 2
SELECT a.k, y FROM a LEFT JOIN c ON ok AND x * 1000 = y WHERE k IN (1, 3);
--> 1|1000
--> 3|NULL
SELECT a.k FROM a JOIN good ON a.k = good.k AND y BETWEEN x * 999 AND x * 1001;
--> 1
--> 2
SELECT a.k FROM a JOIN (SELECT k FROM good WHERE k * 1000 > 1000) g ON a.x = g.k;
--> 2
SELECT good.kind, sum(x * 1000), sum(b) FROM a JOIN good ON a.k = good.k GROUP BY good.kind;
--> p|1000|1
--> q|2000|2

-- Subqueries as guards, and guards of subqueries
SELECT k FROM a WHERE CASE WHEN k IN (SELECT k FROM good) THEN xpath_int(doc, 'n') = 1 ELSE false END;
--> 1
SELECT k FROM a WHERE NOT EXISTS (SELECT 1 FROM c WHERE c.y < a.x) AND x * 1000 > 1000;
--> 2
SELECT k FROM a, c WHERE k IN (SELECT k FROM good) AND x * 1000 = y;
--> 1
SELECT k FROM a WHERE k IN (SELECT k FROM good) AND x * 1000 IN (SELECT y FROM c);
--> 1
SELECT k FROM a WHERE k > 2 OR x * 1000 IN (SELECT y FROM c);
--> 1
--> 3
--> 4
SELECT k, CASE WHEN ok THEN (SELECT other.k FROM a other WHERE other.x = a.x) END FROM a;
--> 1|1
--> 2|2
--> 3|NULL
--> 4|NULL

-- Correlated conditions
SELECT k FROM good WHERE EXISTS (SELECT 1 FROM a WHERE a.k = good.k AND x * 1000 > 1000);
--> 2
SELECT k FROM good WHERE y NOT IN (SELECT x * 1000 + 1 FROM a WHERE a.k = good.k);
--> 1
--> 2
SELECT (SELECT x * 1000 FROM a WHERE a.k = good.k), (SELECT max(x * 1000) FROM a WHERE a.k = good.k),
    (SELECT sum(b) FROM a WHERE a.kind = good.kind), (SELECT count(*) FROM a WHERE a.k = good.k AND x * 1000 = 1000),
    (SELECT sum(b) FROM a WHERE a.k = good.y)
FROM good;
--> 1000|1000|1|1|NULL
--> 2000|2000|2|0|NULL

-- Shared scans and shared subqueries
SELECT k FROM a WHERE kind = 'p' AND xpath_int(doc, 'n') > 0 UNION ALL SELECT k FROM a WHERE kind = 'q' AND xpath_int(doc, 'n') > 0;
--> 1
--> 2
WITH g AS (SELECT kind, x, count(*) AS n FROM a GROUP BY kind, x)
SELECT x FROM g WHERE n = 1 AND x * 1000 = 1000 UNION ALL SELECT x FROM g WHERE kind = 'q' AND x * 1000 = 2000;
--> 1
--> 2

-- A copy that cannot fail still prunes partitions below a join.
CREATE TABLE parts (k int) PARTITIONED BY (p int);
INSERT INTO parts VALUES (1, 1), (2, 2);
EXPLAIN SELECT 1 FROM parts JOIN good ON parts.k = good.k WHERE p + 1 = 2 AND y * 2 > 0;
-- contains: prefilter(((y * 2) > 0))
-- lacks: prefilter(((p + 1)
INSERT INTO parts VALUES (3, 2147483647);
SELECT parts.k FROM parts JOIN good ON parts.k = good.k WHERE p + 1 = 2;
--> 1
SELECT k FROM parts WHERE k < 3 AND p + 1 = 2;
--> 1

-- A guard that is NULL excludes its row wherever only truth counts.
SELECT k FROM a WHERE ((ok AND x * 1000 > 1000) IS TRUE) <> (k = 1);
--> 1
--> 2
CREATE TABLE changed STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT k, ok, x FROM a;
UPDATE changed SET x = x * 1000 WHERE ok AND x * 1000 > 1000;
DELETE FROM changed WHERE ok AND x * 1000 = 1000;
MERGE INTO changed USING a ON changed.k = a.k
WHEN MATCHED AND a.ok AND a.x * 1000 > 0 THEN UPDATE SET x = changed.x + a.x * 1000;
SELECT k, x FROM changed;
--> 2|4000
--> 3|2000000000
--> 4|2000000000

-- A column of a shared subquery, for rows that none of its readers wants. Only FilterSharedTrees drops those early.
SET skep.rules.off=;
CREATE TABLE first_out (y int);
CREATE TABLE second_out (y int);
FROM (SELECT ok, kind, x * 1000 AS y, xpath_int(doc, 'n') AS n FROM a) s
INSERT INTO first_out SELECT y WHERE ok AND n > 1
INSERT INTO second_out SELECT y WHERE kind = 'p' AND n > 0;
SELECT * FROM first_out UNION ALL SELECT * FROM second_out;
--> 2000
--> 1000
