CREATE TABLE l (k int, a string);
CREATE TABLE r (k int, b string);
INSERT INTO l VALUES (1, 'l1'), (2, 'l2'), (NULL, 'ln');
INSERT INTO r VALUES (2, 'r2'), (3, 'r3'), (NULL, 'rn');

SELECT * FROM l JOIN r USING (k);
--> 2|l2|r2

SELECT *, l.k, r.k FROM l FULL JOIN r USING (k) WHERE k IS NOT NULL;
-- differs: Hive fails at this
--> 1|l1|NULL|1|NULL
--> 2|l2|r2|2|2
--> 3|NULL|r3|NULL|3

SELECT k, x.a FROM l RIGHT JOIN r USING (k) JOIN l x USING (k);
-- differs: Hive fails at this
--> 2|l2

SELECT /*+ MAPJOIN(r) */ a, b FROM l JOIN r ON l.k <=> r.k;
--> l2|r2
--> ln|rn

SELECT a, b FROM l LEFT JOIN r ON l.k + 1 < r.k;
--> l1|r3
--> l2|NULL
--> ln|NULL

SELECT * FROM l LEFT SEMI JOIN r ON l.k = r.k;
--> 2|l2

SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k;
-- differs: Hive fails at this
--> l1
--> ln

SELECT b FROM l LEFT SEMI JOIN r ON l.k = r.k;
-- error: There is no column b

SELECT count(*) FROM l, r CROSS JOIN l l2;
--> 27

SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND r.k IN (SELECT k + 1 FROM l) WHERE l.k > 0;
-- differs: Hive fails at this
--> l1|NULL
--> l2|r2

FROM UNIQUEJOIN PRESERVE l x (x.k), r y (y.k) SELECT x.a, y.b;
--> l1|NULL
--> l2|r2
--> ln|NULL

SELECT 1 FROM l JOIN l ON true;
-- error: Two tables of this join are called l

SET hive.mapred.mode=strict;
SELECT a FROM l JOIN r;
-- error: A join without a condition is refused in strict mode

SELECT a FROM l, r WHERE l.k = r.k;
--> l2
