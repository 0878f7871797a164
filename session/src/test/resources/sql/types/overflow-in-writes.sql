CREATE TABLE t (i int, d decimal(4,2), f float) STORED AS ORC TBLPROPERTIES ('transactional'='true');
-- differs: Hive fails at this
INSERT INTO t VALUES (2147483647, 99.994, 1e38), (-2147483648.9, '-99.99', CAST('Infinity' AS double)), ('abc', '', NULL);

INSERT INTO t VALUES (1, 1, 1), (3000000000, 1, 1);
-- error: 3000000000 does not fit the column t.i of type int
INSERT INTO t SELECT i + 1L, d, f FROM t;
-- error: Change the column's type to bigint, or write CAST(CAST(
INSERT OVERWRITE TABLE t SELECT 3e9, 1, 1;
-- error: does not fit the column t.i
INSERT INTO t (i) VALUES ('3000000000');
-- error: '3000000000' does not fit the column t.i
INSERT INTO t (d) VALUES (99.995);
-- error: write CAST(99.995 AS decimal(4,2)) to store NULL
INSERT INTO t (d) VALUES (100);
-- error: does not fit the column t.d
INSERT INTO t (d) VALUES ('123.45');
-- error: does not fit the column t.d
INSERT INTO t (d) VALUES (CAST('NaN' AS double));
-- error: does not fit the column t.d
INSERT INTO t (f) VALUES (1e39);
-- error: does not fit the column t.f
UPDATE t SET d = d * 2;
-- error: does not fit the column t.d
MERGE INTO t USING (SELECT 3000000000 AS b) s ON t.i = s.b WHEN NOT MATCHED THEN INSERT VALUES (s.b, 1, 1);
-- error: does not fit the column t.i

SELECT * FROM t;
--> 2147483647|99.99|1.0E38
--> -2147483648|-99.99|Infinity
--> NULL|NULL|NULL

-- Rows that a statement leaves alone are not converted.
UPDATE t SET i = i + 1L WHERE i < 0;
MERGE INTO t USING (SELECT 2147483647 AS k, 3000000000 AS b UNION ALL SELECT 7, 7) s ON t.i = s.k
WHEN MATCHED AND s.b < 100 THEN UPDATE SET i = s.b
WHEN NOT MATCHED THEN INSERT VALUES (s.b, 1, 1);
INSERT INTO t (i, d) SELECT CAST(CAST(3000000000 AS string) AS int), CAST(100 AS decimal(4,2));
SELECT i FROM t;
--> 2147483647
--> -2147483647
--> 7
--> NULL
--> NULL

CREATE TABLE nested (a array<tinyint>, m map<string,struct<x:decimal(2,0)>>);
INSERT INTO nested (a) SELECT array(1, NULL, 300);
-- error: 300 does not fit the column nested.a
INSERT INTO nested (m) SELECT map('k', named_struct('x', 100));
-- error: 100 does not fit the column nested.m
INSERT INTO nested SELECT array(1, NULL), map('k', named_struct('x', 99));
SELECT * FROM nested;
--> [1,null]|{"k":{"x":99}}

CREATE TABLE defaults (k int, small tinyint DEFAULT 100 + 200);
INSERT INTO defaults (k) VALUES (1);
-- error: 300 does not fit the column defaults.small

CREATE TABLE parts (x int) PARTITIONED BY (p tinyint);
INSERT INTO parts PARTITION (p) VALUES (1, 300);
-- error: 300 does not fit the column parts.p
INSERT INTO parts PARTITION (p = 300) VALUES (1);
-- error: '300' is not a value of the partition key p

SET skep.overflow=hive;
INSERT OVERWRITE TABLE t VALUES (3000000000, 123.45, 1e39), ('3000000000', 1, 1);
SELECT * FROM t;
--> -1294967296|NULL|Infinity
--> NULL|1.00|1.0
