-- modes: default

-- A write finds the partitions that a change of type has left in another spelling.
CREATE TABLE t (n int) PARTITIONED BY (m string);
INSERT INTO t VALUES (1, '1'), (2, '01'), (3, '02'), (4, '03'), (5, '04'), (6, '4');
ALTER TABLE t PARTITION COLUMN (m int);
INSERT OVERWRITE TABLE t PARTITION (m=1) VALUES (10);
INSERT OVERWRITE TABLE t PARTITION (m) VALUES (20, 2);
INSERT OVERWRITE TABLE t PARTITION (m=3) IF NOT EXISTS SELECT 30;
SELECT * FROM t;
-- differs: Hive takes each spelling for a partition of its own
--> 10|1
--> 20|2
--> 4|3
--> 5|4
--> 6|4
ALTER TABLE t ADD PARTITION (m=2);
-- error: already exists

-- Rewriting one of two such partitions in the table's new format leaves the other's rows.
ALTER TABLE t SET FILEFORMAT ORC;
UPDATE t SET n = 60 WHERE n = 6;
-- differs: Hive fails at this
UPDATE t SET n = 40 WHERE n = 4;
SELECT * FROM t WHERE m > 2;
--> 40|3
--> 5|4
--> 60|4
TRUNCATE TABLE t PARTITION (m=4);
SELECT count(*) FROM t;
--> 3

CREATE TABLE d (n int) PARTITIONED BY (p decimal(5,2));
INSERT INTO d VALUES (1, 1.5);
ALTER TABLE d PARTITION COLUMN (p decimal(6,3));
INSERT OVERWRITE TABLE d PARTITION (p=1.5) VALUES (2);
SELECT n FROM d;
--> 2

-- Two directories for one value are both partitions.
-- file: prices/p=1.50/a.txt
--| 1
-- file: prices/p=1.5/a.txt
--| 2
CREATE EXTERNAL TABLE prices (n int) PARTITIONED BY (p decimal(5,2)) LOCATION '${dir}/prices';
ALTER TABLE prices ADD PARTITION (p=1.5);
SELECT n FROM prices;
--> 1
-- warning: not read: p=1.5. Add them
MSCK REPAIR TABLE prices;
-- contains: Repair: Added partition to metastore prices:p=1.5
SELECT n FROM prices WHERE p = 1.5;
--> 1
--> 2
INSERT OVERWRITE TABLE prices PARTITION (p=1.5) VALUES (3);
SELECT n FROM prices;
--> 3
