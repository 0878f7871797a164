-- modes: default

-- file: data/rows.txt
--| kept
CREATE EXTERNAL TABLE outside (s string) LOCATION '${dir}/data';
TRUNCATE TABLE outside;
-- error: is external
DROP TABLE outside;
CREATE EXTERNAL TABLE outside (s string) LOCATION '${dir}/data';

-- Dropping a managed table leaves the files that another table reads.
CREATE TABLE owner (s string) LOCATION '${dir}/data';
DROP TABLE owner PURGE;
-- warning: default.outside uses them
SELECT * FROM outside;
-- differs: Hive removes the shared files
--> kept

ALTER TABLE outside SET TBLPROPERTIES ('EXTERNAL'='FALSE');
DROP TABLE outside;
CREATE EXTERNAL TABLE outside (s string) LOCATION '${dir}/data';
SELECT * FROM outside;

CREATE TABLE t (a int) PARTITIONED BY (p int);
INSERT INTO t VALUES (1, 1), (2, 2);
TRUNCATE TABLE t PARTITION (p=1);
SELECT * FROM t;
--> 2|2
TRUNCATE TABLE t PARTITION (p=3);
-- error: has no partition (p=3)
TRUNCATE TABLE t PARTITION (p=2) COLUMNS (a);
-- differs: Hive fails at this
SELECT * FROM t;
--> NULL|2
TRUNCATE TABLE t;
SELECT * FROM t;
SHOW PARTITIONS t;
--> p=1
--> p=2

DROP VIEW t;
-- error: Use DROP TABLE
DROP TABLE missing;
SET hive.exec.drop.ignorenonexistent=false;
DROP TABLE missing;
-- error: does not exist
