-- modes: default, unoptimized

-- Values spelled for a STRING are still found once their key is an INT.
CREATE TABLE t (n int) PARTITIONED BY (a string, b date);
INSERT INTO t VALUES (1, '1', '2024-01-01'), (2, '01', '2024-01-02'), (3, '10', '2024-01-01'), (4, 'x', NULL), (5, '-2', '2024-02-01');
ALTER TABLE t PARTITION COLUMN (a int);
-- differs: Hive fails at this
SELECT n FROM t WHERE a = 1;
--> 1
--> 2
SELECT n FROM t WHERE a = 1 AND b = '2024-01-02';
--> 2
SELECT n FROM t WHERE a IN (10, -2) OR b IS NULL;
--> 3
--> 4
--> 5
SELECT n FROM t WHERE a < 2 AND b > '2024-01-01';
--> 2
--> 5
ALTER TABLE t DROP PARTITION (a=1);
SELECT n FROM t WHERE a > 0;
--> 3

-- Directories are sifted level by level, and a condition on a later key rules out none above it.
-- file: found/a=01/b=x/rows
--| 1
-- file: found/a=2/b=y/rows
--| 2
-- file: found/a=3/b=x/rows
--| 3
CREATE EXTERNAL TABLE f (n int) PARTITIONED BY (a int, b string) LOCATION '${dir}/found' TBLPROPERTIES ('discover.partitions'='true');
ALTER TABLE f ADD PARTITION (a=3, b='x');
SELECT n FROM f WHERE a = 1;
--> 1
SELECT n FROM f WHERE (a = 1 AND b = 'y') OR (a > 1 AND b IN ('x', 'y'));
--> 2
--> 3
SELECT n FROM f WHERE b = 'x';
--> 1
--> 3

-- NULL is not "another number", so its partition is not dropped.
CREATE TABLE d (n int) PARTITIONED BY (p int);
INSERT INTO d VALUES (1, 1), (2, 2), (3, NULL);
ALTER TABLE d DROP PARTITION (p != 1);
SELECT n FROM d;
--> 1
--> 3
